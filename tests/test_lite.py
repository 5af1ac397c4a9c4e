"""titlegen-lite. `.ci/check-wheel` installs and runs it."""

import subprocess
import sys
import tomllib

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

import titlegen
from tests.conftest import ROOT

LITE = ROOT / "packaging/lite"
TRAINING = {"h5py", "keras", "onnx", "tensorflow", "tf2onnx"}


def requirements(folder):
    return set(WheelBuilder(str(folder)).metadata.core.dependencies)


def test_it_has_every_dependency_but_those_of_training_parquet_and_frames():
    full, lite = requirements(ROOT), requirements(LITE)
    assert lite < full
    assert {Requirement(line).name for line in full - lite} == TRAINING | {"pandas", "pyarrow"}


@pytest.mark.parametrize(
    ("platform", "machine", "can_train"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("win32", "AMD64", True),
        ("darwin", "x86_64", False),
        ("win32", "ARM64", False),
    ],
)
def test_the_full_install_asks_for_tensorflow_only_where_it_has_a_wheel(
    platform, machine, can_train
):
    lines = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    place = {"sys_platform": platform, "platform_machine": machine}
    asked = {r.name for r in map(Requirement, lines) if not r.marker or r.marker.evaluate(place)}
    assert asked & TRAINING == (TRAINING if can_train else set())


def run_without(packages, *arguments):
    hide = f"import sys; sys.modules.update(dict.fromkeys({sorted(packages)}))"
    program = f"{hide}; from titlegen.cli import main; main()"
    command = [sys.executable, "-c", program, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


def assert_says_what_to_install(done, what):
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert f"{what} needs the package" in done.stderr and "`pip install .`" in done.stderr


def test_training_says_what_to_install(tmp_path):
    arguments = "--config", "copy", "--data", ROOT / "data/sample.jsonl", "--out", tmp_path / "new"
    assert_says_what_to_install(run_without(TRAINING, "train", *arguments), "training")


def test_parquet_says_what_to_install(tmp_path):
    (path := tmp_path / "claims.parquet").write_bytes(b"PAR1\x15")
    assert_says_what_to_install(run_without({"pyarrow"}, "predict", path), "Parquet")


def test_a_frame_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    monkeypatch.delitem(sys.modules, "titlegen.runtime.frames", raising=False)
    with pytest.raises(titlegen.TitlegenError, match="a DataFrame needs the package pandas"):
        titlegen.Prediction("0").to_frame()
