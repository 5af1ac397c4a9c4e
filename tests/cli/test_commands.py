import csv
import io
import json
import os
import subprocess
import sys
from importlib import import_module

import pytest
from click.testing import CliRunner

import titlegen
from tests.conftest import ROOT
from titlegen.cli import main
from titlegen.cli.main import COMMANDS

CLAIM_FILE = str(ROOT / "data/claim.txt")
CLAIM = (ROOT / "data/claim.txt").read_text()


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)


def run_process(*arguments, cwd=None, **variables):
    command = [sys.executable, "-m", "titlegen", *arguments]
    return subprocess.run(command, capture_output=True, cwd=cwd, env=os.environ | variables)


def lines(result):
    return list(map(json.loads, result.stdout.splitlines()))


def test_a_fresh_process_gives_the_same_titles_and_imports_nothing_heavy(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "titlegen", "predict", "--format", "jsonl"]
    done = subprocess.run(command, input=CLAIM, capture_output=True, text=True, cwd=tmp_path)
    (line,) = lines(done)
    assert [title["title"] for title in line["titles"]] == [
        title.title for title in titlegen.load().predict(CLAIM)
    ]
    imported = {entry.rpartition("|")[2].strip() for entry in done.stderr.splitlines()}
    assert "onnxruntime" in imported
    assert not imported & {"keras", "tensorflow", "pandas", "h5py", "lxml", "requests", "tqdm"}


def test_the_three_formats_agree():
    (line,) = lines(run("predict", CLAIM_FILE, "--format", "jsonl", "-k", 3))
    titles = [title["title"] for title in line["titles"]]
    assert (line["id"], len(titles)) == (CLAIM_FILE, 3)
    assert line["titles"][0].keys() >= {"title", "score", "logprob", "finished"}
    table = run("predict", CLAIM_FILE, "--format", "csv", "-k", 3).stdout
    assert [row["title"] for row in csv.DictReader(io.StringIO(table))] == titles
    heading, *rows = run("predict", CLAIM_FILE, "-k", 3).stdout.splitlines()
    assert heading.endswith(f"claim 1 (read claim; confidence {line['confidence']:.2f})")
    assert [row.split(maxsplit=2)[2] for row in rows] == titles


def test_a_bad_row_or_file_keeps_its_line_and_stops_nothing(tmp_path):
    rows = [json.dumps({"id": id, "claim": claim}) for id, claim in [("a", CLAIM), ("b", "")]]
    (tmp_path / "rows.jsonl").write_text("\n".join([*rows, "{broken", rows[0]]))
    files = tmp_path / "rows.jsonl", tmp_path / "missing.txt", CLAIM_FILE
    result = run("predict", *files, "--format", "jsonl")
    assert [len(line["titles"]) for line in lines(result)] == [5, 0, 0, 5, 0, 5]
    assert all(("error" in line) != bool(line["titles"]) for line in lines(result))
    assert result.exit_code == 1
    assert "3 of 6 claims" in result.stderr.splitlines()[-1]


def test_users_text_stays_text(tmp_path):
    (tmp_path / "rows.jsonl").write_text(json.dumps({"id": "=1+1\x1b[2J", "claim": CLAIM}))
    for form in "text", "jsonl", "csv":
        printed = run("predict", tmp_path / "rows.jsonl", "--format", form).stdout
        assert "\x1b" not in printed and "2J" in printed
    assert next(csv.DictReader(io.StringIO(printed)))["id"].startswith("'=1+1")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["predict", "-"], 1, "empty"),
        (["predict", "nowhere.txt"], 1, "nowhere.txt"),
        (["predict", CLAIM_FILE, "--model", "nothing"], 1, "no model named"),
        (["predict", CLAIM_FILE, "--model", "~draft"], 1, "no model named"),
        (["predict", "A lamp comprising a bulb. " * 20], 1, "standard input"),
        (["predict", CLAIM_FILE, "--temperature", 2], 2, "--temperature"),
        (["predict", CLAIM_FILE, "--model", "ludwig", "--coverage-penalty", 1], 2, "attention"),
        (["predict", CLAIM_FILE, "--prefix", "lamp lamp"], 1, "--prefix"),
        (["score", CLAIM_FILE, "--title", " "], 1, "title"),
        (["evaluate", CLAIM_FILE], 1, "no titles"),
        (["evaluate", "-"], 1, "empty"),
        (["train", "--data", CLAIM_FILE, "--out", "unused"], 2, "--config"),
        (["train", "--config", "nowhere.toml", "--data", "a", "b", "--out", "x"], 1, "nowhere"),
    ],
)
def test_a_mistake_gets_one_line_and_its_status(arguments, status, cause):
    result = run(*arguments, stdin="")
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (status, "")
    assert cause in line


def test_training_shows_none_of_tensorflows_notices_whatever_backend_keras_has(tmp_path):
    arguments = "train", "--config", "nowhere.toml", "--data", "a", "--out", "b"
    done = run_process(*arguments, cwd=tmp_path, KERAS_BACKEND="torch", TF_ENABLE_ONEDNN_OPTS="1")
    (line,) = done.stderr.splitlines()
    assert line.startswith(b"Error: nowhere.toml")


@pytest.mark.parametrize(("out", "folder"), [("ludwig", "./ludwig"), ("models/a", "models/a")])
def test_training_says_how_to_name_the_new_bundle(monkeypatch, out, folder):
    monkeypatch.setattr("titlegen.training.train", lambda config, out, **_: out)
    result = run("train", "--config", "ludwig", "--data", "a", "--out", out)
    assert result.stderr.split()[-2:] == ["--model", folder]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["score", CLAIM_FILE, "--title", "α-Olefin", "--format", "csv"], "α-Olefin"),
        (["predict", "-h"], "√"),
    ],
)
def test_redirected_output_is_utf8_under_any_locale(arguments, expected):
    assert expected in run_process(*arguments, PYTHONIOENCODING="cp1252").stdout.decode("utf-8")


def test_the_main_module_can_be_imported():
    assert import_module("titlegen.__main__").main is main


def test_cut_claims_are_counted_in_one_line(tmp_path):
    (tmp_path / "long.txt").write_text("A lamp comprising " + "a bulb and " * 100 + "a shade.")
    (tmp_path / "short.txt").write_text(CLAIM)
    result = run("predict", tmp_path / "long.txt", tmp_path / "short.txt", tmp_path / "long.txt")
    line, _summary = result.stderr.splitlines()
    assert line.startswith("2 claims were cut")


def test_a_claim_that_is_none_gets_a_warning_beside_its_titles():
    result = run("predict", "--format", "jsonl", stdin="hello there world")
    assert result.exit_code == 0 and "Warning" in result.stderr
    assert lines(result)[0]["titles"] and lines(result)[0]["warnings"]


def test_score_checks_a_title_without_editing_it():
    arguments = "--title", "An improved RACQUET", "--office", "us", "--format", "jsonl"
    ((title,),) = (line["titles"] for line in lines(run("score", CLAIM_FILE, *arguments)))
    assert title["title"] == "An improved RACQUET"
    assert "MPEP 606" in title["notes"][0]


def test_score_goes_on_after_a_claim_of_nothing_but_a_drawing(tmp_path):
    rows = [json.dumps({"claim": claim}) for claim in ("1. ##STR1##", CLAIM)]
    (tmp_path / "rows.jsonl").write_text("\n".join(rows))
    result = run("score", tmp_path / "rows.jsonl", "--title", "Racquet", "--format", "jsonl")
    assert ([len(line["titles"]) for line in lines(result)], result.exit_code) == ([0, 1], 1)


def test_bad_rows_are_reported_and_leave_the_figures_alone(sample, tmp_path):
    good = list(map(json.dumps, sample[:4]))
    bad = ["{broken", json.dumps({"claim": "", "title": "Lamp"}), json.dumps({"claim": CLAIM})]
    (tmp_path / "clean.jsonl").write_text("\n".join(good))
    (tmp_path / "mixed.jsonl").write_text("\n".join(good + bad))
    clean, mixed = (run("evaluate", tmp_path / f"{name}.jsonl") for name in ("clean", "mixed"))
    assert mixed.stdout == clean.stdout
    assert (clean.exit_code, mixed.exit_code) == (0, 1)
    assert "Left out 3 of 7 rows" in mixed.stderr and "valid JSON" in mixed.stderr


def test_evaluate_agrees_with_the_referee(shared, sample, tmp_path):
    pairs, predictions = tmp_path / "pairs.jsonl", tmp_path / "predictions.jsonl"
    rows = [{**row, "slice": "ab"[place % 2]} for place, row in enumerate(sample[:40])]
    pairs.write_text("\n".join(map(json.dumps, rows)))
    predictions.write_text(run("predict", pairs, "--format", "jsonl").stdout)
    referee = [sys.executable, shared / "score.py", pairs]
    expected = {
        "copy": json.loads(subprocess.check_output([*referee, predictions])),
        "preamble rule": json.loads(subprocess.check_output(referee)),
    }
    table = lines(run("evaluate", pairs, "--format", "jsonl"))
    assert len(table) == 6
    for row in table:
        ours = [row[name] for name in ("rouge1", "rouge2", "rouge_l", "best_of_k")]
        theirs = expected[row["system"]][row["slice"]].values()
        assert ours == pytest.approx(list(theirs), abs=0.051)
    assert run("evaluate", pairs).stdout.count("predicted:") == 3


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(command):
    assert f"  titlegen {command} " in run(command, "--help").stdout


def test_help_lists_no_argument_among_the_options():
    assert run("predict", "--help").stdout.count("[FILE|-]") == 1
