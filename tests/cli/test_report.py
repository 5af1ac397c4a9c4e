import io
import shlex
import subprocess
import sys

import pytest

from titlegen.cli.report import Tally, print_predictions, read_all
from titlegen.data.readers import ReadOptions
from titlegen.errors import InputError
from titlegen.runtime.results import Prediction


def test_titles_are_not_lost_to_a_closed_standard_output(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    with pytest.raises(InputError, match="standard output is closed"):
        print_predictions(iter([Prediction("claim.txt")]), "text", None, "200 words")


def test_a_records_error_leaves_the_name_to_its_heading(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
    [record] = read_all(["-"], ReadOptions())
    assert (record.id, record.error) == ("-", "the file is empty")


@pytest.mark.parametrize(("redirections", "status", "lines"), [("<&-", 1, 1), ("2>&-", 0, 30)])
def test_a_closed_stream_gives_no_traceback(redirections, status, lines):
    command = f"{shlex.quote(sys.executable)} -m titlegen predict --format jsonl {redirections}"
    claims = '{"claim": "A lamp comprising a foot."}\n' * 30
    done = subprocess.run(command, shell=True, input=claims, capture_output=True, text=True)
    assert (done.returncode, len(done.stdout.splitlines())) == (status, lines)
    assert "Traceback" not in done.stderr


def test_the_summary_counts_low_confidence_only_if_the_model_gives_any():
    tally = Tally()
    tally.add(Prediction("a", error="empty"))
    assert tally.summary() == "1 row, 1 error."
    for confidence in 0.0, 0.34, 0.35:
        tally.add(Prediction("b", confidence=confidence))
    assert tally.summary() == "4 rows, 1 error, 2 titles of low confidence (< 0.35)."
