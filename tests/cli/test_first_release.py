"""`--out` files that release 0.1.0 left unfinished, after two windows of two rows."""

import shutil

import pytest

from tests.cli.test_commands import run
from tests.conftest import ROOT


@pytest.fixture(autouse=True)
def unfinished(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "tests/stored/0.1.0/unfinished", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def resume(name, *more):
    return run("predict", "export.csv", "-k", 1, "--out", name, "--resume", *more)


@pytest.mark.parametrize(
    ("name", "form"), [("titles.csv", "csv"), ("titles.jsonl", "jsonl"), ("titles.tsv", "text")]
)
def test_its_rows_stay_and_the_rest_follow(tmp_path, name, form):
    begun = (tmp_path / name).read_text()
    header, *rows = (tmp_path / "export.csv").read_text().splitlines(keepends=True)
    rest = run("predict", "-k", 1, "--format", form, stdin="".join([header, *rows[4:]])).stdout
    rest = {"csv": rest.partition("\n")[2], "jsonl": rest, "text": f"\n{rest}"}[form]
    for done in 4, 6:
        result = resume(name)
        assert (tmp_path / name).read_text() == begun + rest
        assert f"Resuming at claim {done + 1}" in result.stderr
        assert "an earlier release" in result.stderr and "6 rows, 1 error" in result.stderr


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--model", "ludwig"], "the model"),
        (["-k", 2], "-k"),
        (["--beam-size", 3], "--beam-size"),
        (["--case", "upper"], "--case"),
        (["--keep-columns"], "--keep-columns"),
        (["--id-column", "Abstract"], "ids"),
    ],
)
def test_what_the_user_changed_is_still_refused(tmp_path, more, cause):
    begun = (tmp_path / "titles.csv").read_bytes()
    assert f"{cause} changed" in resume("titles.csv", *more).stderr
    assert (tmp_path / "titles.csv").read_bytes() == begun
