import json
import resource
import shutil
import subprocess
import sys
from functools import partial

import pandas as pd
import pytest

from tests.cli.test_commands import CLAIM_FILE, lines, run
from tests.conftest import ROOT
from titlegen.errors import InputError
from titlegen.files.locking import sole_writer
from titlegen.runtime.titler import Titler

CLAIMS = 11


@pytest.fixture(autouse=True)
def small_windows(monkeypatch):
    for module in "titlegen.runtime.titler", "titlegen.cli.results_file":
        monkeypatch.setattr(f"{module}.WINDOW", 4)


@pytest.fixture
def portfolio(tmp_path):
    """Ids repeat and hold line breaks, and the second row is bad."""
    claims = [f"A lamp comprising {n} bulbs and a shade." for n in range(CLAIMS)]
    claims[1] = ""
    rows = [{"id": f'"α",\n{n // 2}', "claim": claim} for n, claim in enumerate(claims)]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return tmp_path / "in.jsonl"


@pytest.fixture
def predict(portfolio):
    return partial(run, "predict", portfolio, "-k", 2, "--max-length", 4, "--threads", 1)


@pytest.fixture
def titled(monkeypatch):
    """The claims that reach the model."""
    records, work = [], Titler._predict_window
    monkeypatch.setattr(Titler, "_predict_window", lambda *a: records.extend(a[-1]) or work(*a))
    return records


@pytest.mark.parametrize("form", ["text", "jsonl", "csv"])
def test_a_file_cut_anywhere_is_resumed_to_the_unbroken_one(predict, tmp_path, titled, form):
    whole, out = predict("--format", form), tmp_path / "out"
    resume = partial(predict, "--format", form, "--out", out, "--resume")
    resume()
    size, last_line = len(whole.stdout_bytes), whole.stdout_bytes.rindex(b"\n", 0, -1) + 1
    for cut, again in (size, 0), (last_line, 3), (size // 2, 7), (3, CLAIMS):
        out.write_bytes(out.read_bytes()[:cut])
        titled.clear()
        result = resume()
        assert (out.read_bytes(), len(titled)) == (whole.stdout_bytes, again)
        assert (result.exit_code, result.stdout) == (1, "")
        assert result.stderr.splitlines()[-1] == whole.stderr.splitlines()[-1]
    assert {path.name for path in tmp_path.iterdir()} == {"in.jsonl", "out", ".out.progress"}


def test_results_are_never_mixed_or_lost(predict, portfolio, tmp_path):
    out, journal = tmp_path / "out.csv", tmp_path / ".out.csv.progress"
    predict("--out", out)
    whole = out.read_bytes()
    assert whole.startswith(b"id,claim,rank")

    def refused(content, cause, *arguments):
        out.write_bytes(content)
        result = predict("--out", out, *arguments)
        assert result.exit_code and cause in result.stderr
        assert out.read_bytes() == content

    half = whole[: len(whole) // 2]
    refused(half, "add --resume")
    refused(half, "attention", "--overwrite", "--model", "ludwig", "--coverage-penalty", 1)
    refused(half, "the model changed", "--resume", "--model", "ludwig")
    refused(half, "--format, --shard changed", "--resume", "--format", "text", "--shard", "1/2")
    refused(half, "--ban changed", "--resume", "--ban", "lamp")
    refused(half.replace(b"true", b"TRUE"), "edited", "--resume")
    refused(whole + b"a note\n", "holds more", "--resume")
    with sole_writer(out, InputError):
        refused(half, "another run", "--resume")
    claims = portfolio.read_text()
    portfolio.write_text(claims.replace("3 bulbs", "3 wicks"))
    refused(half, "claims or their ids changed", "--resume")

    portfolio.write_text(claims)
    journal.unlink()
    refused(half, "other results", "--resume", "--case", "upper")
    predict("--out", out, "--resume")
    assert out.read_bytes() == whole
    predict("--out", out, "--overwrite", "--shard", "1/99")
    assert out.read_bytes().splitlines()[0] == whole.splitlines()[0]
    assert len(out.read_bytes().splitlines()) == 3


@pytest.mark.parametrize("form", ["csv", "json", "parquet", "xlsx"])
def test_an_interrupted_table_is_resumed_to_the_unbroken_one(predict, tmp_path, titled, form):
    def content(path):
        return (
            pd.read_excel(path, engine="calamine").to_csv() if form == "xlsx" else path.read_bytes()
        )

    def stop_at_third_window(*arguments):
        if len(titled) == 8:
            raise KeyboardInterrupt
        return work(*arguments)

    whole, out, work = tmp_path / f"whole.{form}", tmp_path / f"out.{form}", Titler._predict_window
    keep = partial(predict, "--keep-columns", "--out")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Titler, "_predict_window", stop_at_third_window)
        assert keep(out).exit_code == 130
    assert out.exists() == (form == "csv")
    assert "add --resume" in keep(out).stderr
    assert "--keep-columns changed" in predict("--out", out, "--resume").stderr
    for _ in range(2):
        assert "11 rows, 1 error" in keep(out, "--resume").stderr
        assert len(titled) == CLAIMS
    keep(whole)
    assert content(out) == content(whole)


def test_a_finished_workbook_is_replaced_only_on_request(predict, portfolio, tmp_path):
    out = tmp_path / "out.xlsx"
    predict("--out", out)
    out.write_text("the user's own work")
    assert "finished already" in predict("--out", out, "--resume").stderr
    portfolio.write_text(portfolio.read_text() + '\n{"claim": "A rod."}')
    assert "can't resume" in predict("--out", out, "--resume").stderr
    assert out.read_text() == "the user's own work"
    predict("--out", out, "--overwrite")
    assert pd.read_excel(out, engine="calamine").id.iloc[-1].endswith(":12")


def test_a_changed_cell_is_not_resumed_with(portfolio, predict, tmp_path):
    keep = partial(predict, "--keep-columns", "--out", tmp_path / "out.csv", "--resume")
    portfolio.write_text('{"claim": "A rod.", "owner": "A"}')
    keep()
    portfolio.write_text('{"claim": "A rod.", "owner": "B"}')
    assert "changed" in keep().stderr


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        (["typo.csv"], "no such file"),
        (["in.jsonl", "typo.csv"], "no such file"),
        (["in.jsonl", "--claim-column", "typo"], "no column"),
    ],
)
def test_inputs_that_do_not_open_touch_no_output(portfolio, monkeypatch, name, inputs, cause):
    monkeypatch.chdir(portfolio.parent)
    assert cause in run("predict", *inputs, "--out", name).stderr
    assert list(portfolio.parent.iterdir()) == [portfolio]
    (out := portfolio.with_name(name)).write_text("earlier results")
    assert run("predict", *inputs, "--out", name, "--overwrite").exit_code == 1
    assert out.read_text() == "earlier results"


@pytest.mark.parametrize("option", ["--rerank", "--pool"])
def test_a_changed_second_bundle_is_not_resumed_with(predict, tmp_path, option):
    other = shutil.copytree(ROOT / "models/ludwig", tmp_path / "other")
    arguments = "--out", tmp_path / "out.csv", option, other, "--resume"
    predict(*arguments)
    assert "Resuming" in predict(*arguments).stderr
    shutil.copytree(ROOT / "models/chollet", other, dirs_exist_ok=True)
    assert f"the bundle {other} changed" in predict(*arguments).stderr


def test_a_full_disk_is_named_and_resumed_from(portfolio, tmp_path):
    out = tmp_path / "out.jsonl"
    command = [sys.executable, "-m", "titlegen", "predict", portfolio, "--out", out, "--resume"]
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (4000, 4000))
    (line,) = subprocess.run(command, capture_output=True, preexec_fn=limit).stderr.splitlines()
    assert b"can't write" in line and b"--resume" in line and out.stat().st_size == 4000
    run(*command[3:])
    assert out.read_text() == run("predict", portfolio, "--format", "jsonl").stdout


@pytest.mark.parametrize("numbers", [(1, 2, 3), (1, 2, 0)])
def test_shards_deal_out_the_claims_in_turn(predict, numbers):
    def rows(*arguments):
        found = lines(predict("--format", "jsonl", *arguments))
        return [(row["id"], [title["title"] for title in row["titles"]]) for row in found]

    whole = rows()
    assert [rows("--shard", f"{n}/3") for n in numbers] == [whole[n::3] for n in range(3)]


def test_a_shard_without_claims_succeeds_but_names_a_missing_file(tmp_path):
    command = "predict", CLAIM_FILE, "--shard", "3/3", "--format", "csv"
    to_file = "--out", tmp_path / "out", "--resume"
    printed, *written = (run(*command, *more) for more in (["nowhere.txt"], to_file, to_file))
    assert [result.exit_code for result in (printed, *written)] == [0, 0, 0]
    assert printed.stdout == (tmp_path / "out").read_text() and printed.stdout.count("\n") == 1
    assert "nowhere.txt" in printed.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        *((["--shard", shard], "I/N") for shard in ("4/3", "0/0", "2", "-1/2")),
        (["--resume"], "--out"),
        (["--out", "titles.ods"], ".xlsx"),
        (["--out", "titles.csv.gz", "--format", "csv"], ".xlsx"),
        (["--out", "titles.xlsx", "--format", "csv"], "plain text"),
        (["--out", "titles.txt", "--keep-columns"], "writes a table"),
        (["--keep-columns", "--claim", "all"], "one --claim"),
        (["--out", "in.jsonl", "--overwrite"], "an input"),
        ([".", "--out", "titles.csv"], "read as claims"),
    ],
)
def test_a_wrong_call_writes_nothing(predict, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    result = predict(*arguments)
    assert result.exit_code == 2 and cause in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["in.jsonl"]
