"""The README's examples, run as they stand."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import ROOT

BLOCKS = re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / "README.md").read_text("utf-8"), re.M | re.S)
LINES = [line for kind, text in BLOCKS if kind == "sh" for line in text.splitlines()]


@pytest.fixture
def run(tmp_path):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def output_of(*command):
        environment = os.environ | {"PATH": path}
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return output_of


@pytest.mark.parametrize("line", [line for line in LINES if line.startswith("titlegen ")])
def test_a_command_prints_or_writes_something(line, run, tmp_path):
    printed = run("sh", "-c", line)
    written = [path for path in tmp_path.iterdir() if path.name != "data" and path.stat().st_size]
    assert printed or written


def test_the_other_commands_are_those_that_ci_runs():
    others = {line.partition("#")[0].strip() for line in LINES if not line.startswith("titlegen ")}
    assert others - {"make serve"} <= set((ROOT / ".ci/run").read_text().splitlines())
    recipe = subprocess.check_output(["make", "--dry-run", "serve"], cwd=ROOT, text=True)
    assert "titlegen serve\n" in recipe  # It never ends; tests/server runs it.


def test_the_output_shown_is_real(run):
    [shown] = [text for kind, text in BLOCKS if not kind]
    assert run("titlegen", "predict", "data/application.txt") == shown


def test_the_python_example_prints_its_titles(run):
    [program] = [text for kind, text in BLOCKS if kind == "python"]
    assert "lamp" in run(sys.executable, "-c", program).lower()
