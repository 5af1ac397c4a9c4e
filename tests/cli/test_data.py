import gzip
import json

import click
import pytest
from click.testing import CliRunner
from matplotlib.image import imread

from tests.data.readers.offices.documents import LAMP, grant
from titlegen.cli import main
from titlegen.cli.data import data
from titlegen.data.importing import import_pairs
from titlegen.data.record import Record
from titlegen.data.stats import corpus_stats
from titlegen.errors import InputError

DESIGN = grant("The ornamental design for a lamp.", number="D0600001")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(data, list(map(str, arguments)), catch_exceptions=False)


def write_pairs(path, pairs):
    path.write_text("".join(json.dumps({"claim": c, "title": t}) + "\n" for c, t in pairs))


def test_import_writes_pairs_and_counts_what_it_skips(tmp_path):
    again = grant("1. A  lamp (10) comprising a bulb.", number="07000002")
    (tmp_path / "a").write_text(grant(LAMP) + DESIGN + DESIGN + grant(number="07000003"))
    (tmp_path / "b").write_text(again + grant("1. A torch.", number="07000004", title=""))
    result = run("import", "a", "b", "--out", "new/pairs.jsonl")
    assert (result.exit_code, result.stdout) == (0, "")
    assert json.loads((tmp_path / "new/pairs.jsonl").read_text()) == {
        "id": "US7000001B2",
        "title": "Lamp",
        "claim": "A lamp comprising a bulb.",
        "field": "This invention relates to lamps.",
    }
    assert result.stderr.splitlines() == [
        "wrote 1 pair to new/pairs.jsonl",
        "skipped 2: design patent (first: USD600001B2)",
        "skipped 1: the document holds no claims (first: US7000003B2)",
        "skipped 1: duplicate claim (first: US7000002B2)",
        "skipped 1: no title (first: US7000004B2)",
    ]


def test_imported_pairs_import_unchanged(tmp_path, shared):
    files = [path for path in sorted((shared / "formats").iterdir()) if path.suffix != ".tsv"]
    run("import", *files, "--out", "once.jsonl.gz")
    run("import", "once.jsonl.gz", "--out", "twice.jsonl")
    once = gzip.decompress((tmp_path / "once.jsonl.gz").read_bytes())
    assert once.count(b"\n") == 37
    assert once == (tmp_path / "twice.jsonl").read_bytes()


@pytest.mark.parametrize(
    ("text", "cause"),
    [(grant(LAMP) + grant(LAMP)[:-30], "cut short"), (DESIGN, "no pair.*skipped 1: design patent")],
    ids=["truncated", "designs"],
)
def test_a_failed_import_leaves_the_old_file_and_no_other(tmp_path, text, cause):
    (tmp_path / "week.xml").write_text(text)
    (tmp_path / "pairs.jsonl").write_text("precious")
    with pytest.raises(InputError, match=cause):
        run("import", "week.xml", "--out", "pairs.jsonl")
    assert (tmp_path / "pairs.jsonl").read_text() == "precious"
    assert {path.name for path in tmp_path.iterdir()} == {"week.xml", "pairs.jsonl"}


def test_import_does_not_overwrite_its_input(tmp_path):
    (tmp_path / "week.xml").write_text(grant(LAMP))
    assert run("import", "week.xml", "--out", tmp_path / "week.xml").exit_code == 2
    assert (tmp_path / "week.xml").read_text() == grant(LAMP)


def test_the_report_stays_short_however_many_reasons(tmp_path):
    flawed = [Record(str(n), error=f"reason {n}") for n in range(100)]
    tally = import_pairs([Record("b", "A lamp.", "Lamp"), *flawed], tmp_path / "out")
    assert (tally.written, tally.skipped.total(), len(tally.reasons())) == (1, 100, 21)


def test_import_keeps_every_part_and_rows_that_have_only_an_abstract(tmp_path):
    claims = ["A lamp.", "The lamp of claim 1, lit.", "3D printer comprising a lamp."]
    rows = [
        {"id": "1", "title": "Lamp", "claim": claims[0], "claims": claims, "field": "Lamps."},
        {"id": "2", "title": "Torch", "abstract": "A torch shines.", "field": "Torches."},
    ]
    (tmp_path / "rows.json").write_text(json.dumps(rows))
    run("import", "rows.json", "--out", "pairs.jsonl")
    assert [*map(json.loads, (tmp_path / "pairs.jsonl").read_text().splitlines())] == rows


def test_stats_agree_with_a_count_on_paper(tmp_path):
    pairs = [("A red lamp", "Red torch"), ("A  red lamp", "Lamp"), ("A lamp with a bulb", "Lamp")]
    write_pairs(tmp_path / "pairs.jsonl", [*pairs, ("", "Nothing")])
    result = run("stats", "pairs.jsonl", "--plot", "plots/corpus.png")
    table = {line[:26].strip(): line[26:].split() for line in result.stdout.splitlines()}
    assert table["count"] == ["3", "3"]
    assert table["duplicates"] == ["1", "1"]
    assert table["distinct words"] == ["5", "3"]
    assert table["length, median"] == ["3", "1"]
    assert table["length, longest"] == ["5", "2"]
    assert table["words found in own claim"] == ["75.0%"]
    assert table["records without a claim"] == ["1"]
    assert imread(tmp_path / "plots/corpus.png").std() > 0


def test_coverage_follows_the_order_of_the_vocabulary():
    stats = corpus_stats([Record("1", "a b b b", "a"), Record("2", "a b c", "a d")])
    assert stats.ranking == ["a", "b", "d", "c"]
    assert stats.coverage(stats.claims) * 7 == pytest.approx([2, 6, 6, 7])
    assert stats.coverage(stats.titles) * 3 == pytest.approx([2, 2, 3, 3])


def test_stats_of_claims_without_titles(tmp_path):
    (tmp_path / "claim.txt").write_text("A lamp comprising a bulb.")
    result = run("stats", "claim.txt", "--plot", "corpus.svg")
    assert result.stdout.split()[:3] == ["claims", "count", "1"]
    assert "<svg" in (tmp_path / "corpus.svg").read_text()


def test_stats_refuse_by_cause(tmp_path):
    (tmp_path / "week.xml").write_text(DESIGN)
    assert CliRunner().invoke(main, "data stats week.xml --plot corpus.doc").exit_code == 2
    with pytest.raises(InputError, match="no claim to count: design patent"):
        run("stats", "week.xml")


def commands(command, path=()):
    yield path
    if isinstance(command, click.Group):
        for name, below in command.commands.items():
            yield from commands(below, (*path, name))


@pytest.mark.parametrize("path", list(commands(data)), ids=" ".join)
def test_every_help_has_an_example(path):
    assert " ".join(["titlegen data", *path]) in run(*path, "--help").stdout.split("Example:")[1]
