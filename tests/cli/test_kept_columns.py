"""`predict --keep-columns`, and the formats of `--out`."""

import csv
import io
import json
from datetime import UTC, date, datetime
from decimal import Decimal

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from openpyxl.utils.escape import unescape

from tests.cli.test_commands import lines, run

LAMP = "1. A solar lamp comprising a panel,\n a battery and an LED."
PUMP = "1. A pump comprising a rotor and a housing."
ABSTRACT = "A garden hose reel has a drum that a crank turns."
ADDED = ["proposed_title", "proposed_title_2", "confidence", "warnings", "error"]
EXPORT = [
    ["No", "Note", "", "Note", "Abstract", "First Claim"],
    ["007", "=1+1", "x", '"α", β', "", LAMP],
    ["008", "-5", "", "\x1b[31m_x0041_", ABSTRACT, "-"],
    ["1e5", "#N/A", "", " 2020-01-02", "", ""],
    ["010", "", "", "", "", PUMP],
]


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with (tmp_path / "export.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(EXPORT)


def keep(source, out, *more):
    return run("predict", source, "--keep-columns", "-k", 2, "--out", out, *more)


def grid(path):
    """The header and the rows, as text, by another library's reading."""
    if path.suffix == ".xlsx":
        rows = openpyxl.load_workbook(path).active.values
        return [[unescape(str(cell or "")) for cell in row] for row in rows]
    if path.suffix in (".csv", ".tsv"):
        with path.open(newline="", encoding="utf-8") as file:
            return list(csv.reader(file, delimiter="," if path.suffix == ".csv" else "\t"))
    if path.suffix == ".parquet":
        rows = pq.read_table(path).to_pylist()
    else:
        text = path.read_text()
        rows = json.loads(text) if path.suffix == ".json" else [*map(json.loads, text.splitlines())]
    return [list(rows[0]), *([str(cell or "") for cell in row.values()] for row in rows)]


@pytest.mark.parametrize("form", ["csv", "tsv", "xlsx", "parquet", "json", "jsonl"])
def test_every_row_comes_back_unchanged_with_its_titles(tmp_path, form):
    result = keep("export.csv", f"titled.{form}")
    header, *rows = grid(tmp_path / f"titled.{form}")
    keyed = ["No", "Note", "column 3", "Note 2", "Abstract", "First Claim"]
    assert header == (EXPORT[0] if form in ("csv", "tsv", "xlsx") else keyed) + ADDED
    assert [row[:6] for row in rows] == EXPORT[1:]
    printed = lines(run("predict", "export.csv", "-k", 2, "--format", "jsonl"))
    for row, line in zip(rows, printed, strict=True):
        assert [*filter(None, row[6:8])] == [title["title"] for title in line["titles"]]
        assert float(row[8] or 0) == pytest.approx(line.get("confidence", 0), abs=1e-3)
    assert rows[1][6] and "abstract" in rows[1][9]
    assert [row[10] for row in rows] == ["", "", "there is no claim", ""]
    assert result.exit_code == 1 and "4 rows, 1 error" in result.stderr
    names = {path.name for path in tmp_path.iterdir()}
    assert names == {"export.csv", f"titled.{form}", f".titled.{form}.progress"}


def test_standard_input_and_output_carry_the_table(tmp_path):
    keep("export.csv", "titled.csv")
    piped = run("predict", "--keep-columns", "-k", 2, stdin=(tmp_path / "export.csv").read_bytes())
    assert piped.stdout_bytes == (tmp_path / "titled.csv").read_bytes()


@pytest.fixture
def workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "US grants"
    for row in ["No", "Filed", "Claim", "Note"], [123, date(2020, 5, 4), LAMP, "=A1"]:
        book.active.append(row)
    book.active["A2"].number_format, book.active["D2"].data_type = "00000", "s"
    more = book.create_sheet("EP")
    for row in ["No", "Claim", "error"], [4.5, PUMP, True]:
        more.append(row)
    book.save(tmp_path / "export.xlsx")
    return "export.xlsx"


def test_a_workbook_keeps_its_sheets_types_and_formats_and_opens_ready_to_read(workbook):
    assert keep(workbook, "titled.xlsx").exit_code == 0
    us, ep = openpyxl.load_workbook("titled.xlsx")
    assert (us.title, ep.title) == ("US grants", "EP")
    assert [cell.value for cell in us[2][:4]] == [123, datetime(2020, 5, 4), LAMP, "=A1"]
    assert [cell.number_format for cell in us[2][:2]] == ["00000", "yyyy-mm-dd"]
    assert us["D2"].data_type == "s"
    assert [cell.value for cell in ep[1]] == ["No", "Claim", "error", *ADDED[:-1], "titlegen_error"]
    assert [cell.value for cell in ep[2][:3]] == [4.5, PUMP, True]
    assert (us.freeze_panes, us.auto_filter.ref, us["A1"].font.b) == ("A2", "A1:I2", True)
    assert us.column_dimensions["E"].width > len(us["E2"].value)


def test_a_format_without_sheets_names_them_and_shows_what_the_workbook_showed(workbook, tmp_path):
    keep(workbook, "titled.csv")
    assert [row[:6] for row in grid(tmp_path / "titled.csv")] == [
        ["No", "Filed", "Claim", "Note", "error", "sheet"],
        ["00123", "2020-05-04", LAMP, "'=A1", "", "US grants"],
        ["4.5", "", PUMP, "", "true", "EP"],
    ]


def test_parquet_keeps_its_types_and_a_workbook_rounds_none_of_them():
    own = {
        "claim": pa.array([PUMP], pa.large_string()),
        "year": pa.array([None], pa.int16()),
        "family": [2**60 + 1],
        "granted": [date(1876, 3, 7)],
        "seen": [datetime(2020, 1, 2, tzinfo=UTC)],
        "fee": [Decimal("1.50")],
        "cpc": [["F04D", "F04B"]],
        "office": pa.array(["US"]).dictionary_encode(),
        "owner": [{"name": "Ä"}],
    }
    pq.write_table(pa.table(own), "export.parquet")
    for form in "parquet", "xlsx":
        keep("export.parquet", f"titled.{form}")
    assert pq.read_table("titled.parquet", columns=[*own]) == pq.read_table("export.parquet")
    _, row = openpyxl.load_workbook("titled.xlsx").active.values
    assert row[1:5] == (None, str(2**60 + 1), "1876-03-07", "2020-01-02T00:00:00+00:00")
    assert row[5:9] == (1.5, '["F04D", "F04B"]', "US", '{"name": "Ä"}')


def test_keys_and_types_that_come_late_are_kept(tmp_path):
    rows = [{"claim": PUMP, "n": 1, "m": 1}] * 60 + [{"claim": PUMP, "n": 0.5, "m": "x", "late": 7}]
    (tmp_path / "export.jsonl").write_text("\n".join(map(json.dumps, rows)))
    keep("export.jsonl", "titled.parquet", "--max-length", 2)
    found = pq.read_table("titled.parquet", columns=["n", "m", "late"]).to_pylist()
    assert found[-2:] == [{"n": 1, "m": "1", "late": None}, {"n": 0.5, "m": "x", "late": 7}]


def test_what_a_sheet_cannot_hold_goes_on_in_another_or_is_said(tmp_path, monkeypatch):
    monkeypatch.setattr("titlegen.runtime.tables.workbook.SHEET_ROWS", 3)
    pd.DataFrame({"claim": PUMP, "text 2": ["a", "b", "c" * 40_000]}).to_csv("long.csv")
    keep("long.csv", "titled.xlsx")
    first, second = pd.read_excel("titled.xlsx", engine="calamine", sheet_name=None).values()
    assert [*first["text 2"], *second["text 2"]] == ["a", "b", "c" * 32_767]
    assert first.warnings.isna().all() and second.warnings[0].endswith("a cell holds: text 2")


def test_a_document_stands_under_its_name(tmp_path):
    (tmp_path / "=pump.txt").write_text(PUMP)
    keep("=pump.txt", "titled.csv")
    assert [row[0] for row in grid(tmp_path / "titled.csv")] == ["id", "'=pump.txt"]


def test_without_kept_columns_every_format_holds_the_same_titles(tmp_path):
    def predict(*more):
        return run("predict", "export.csv", "-k", 2, *more)

    for form in "tsv", "xlsx", "parquet", "json", "txt":
        predict("--out", f"titles.{form}")
    table = pd.read_csv(io.StringIO(predict("--format", "csv").stdout))
    for found in (
        pd.read_csv("titles.tsv", sep="\t"),
        pd.read_excel("titles.xlsx", engine="calamine"),
        pd.read_parquet("titles.parquet"),
    ):
        assert list(found) == list(table)
        for name in "rank", "title", "score", "error":
            assert found[name].dropna().tolist() == table[name].dropna().tolist()
    assert json.loads((tmp_path / "titles.json").read_text()) == lines(predict("--format", "jsonl"))
    assert (tmp_path / "titles.txt").read_text() == predict().stdout
