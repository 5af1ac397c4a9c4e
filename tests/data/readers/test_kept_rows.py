"""A table's own rows, beside their records."""

import datetime
import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq

from tests.data.claims.examples import LAMP, METHOD
from tests.data.readers.reading import read


def kept(path, content=None):
    return read(path, content, keep_rows=True)


def test_delimited_rows_are_kept_whatever_is_wrong_with_them(tmp_path):
    content = 'Ref ,,claim,Ref \n007, x,A rod.,\n,,,\n\n2,,A nut.,a,b\n3,"y,A pin.\n,,,\n'
    records = kept(tmp_path / "t.csv", content)
    assert {record.row.header for record in records} == {("Ref ", "", "claim", "Ref ")}
    assert [record.row.cells for record in records] == [
        ("007", " x", "A rod.", ""),
        (None, None, None, None),
        ("2", "", "A nut.", "a, b"),
        ("3", '"y', "A pin.", None),
    ]
    assert [bool(record.error) for record in records] == [False, True, True, True]
    assert records[0].row.separator == ","
    assert [record.row for record in read(tmp_path / "t.csv")] == [None] * 3


def test_a_workbook_keeps_its_sheets_types_and_formats(tmp_path):
    book, filed = openpyxl.Workbook(), datetime.datetime(2020, 5, 4)
    for sheet, claim in (book.active, LAMP), (book.create_sheet("More"), METHOD):
        for row in [("No", "Filed", "Claim"), (123, filed, claim), (), (4, None, None, "note")]:
            sheet.append(row)
        sheet["A2"].number_format = "00000"
    book.save(tmp_path / "t.xlsx")
    rows = [record.row for record in kept(tmp_path / "t.xlsx")]
    assert [row.sheet for row in rows] == ["Sheet"] * 3 + ["More"] * 3
    assert rows[3].header == ("No", "Filed", "Claim", "")
    assert [row.cells for row in rows[3:]] == [
        (123, filed, METHOD, None),
        (None,) * 4,
        (4, None, None, "note"),
    ]
    assert rows[3].number_formats[0] == "00000"


def test_parquet_keeps_every_column_and_its_schema(tmp_path):
    table = pa.table({"year": pa.array([2020], pa.int16()), "claim": [LAMP]})
    pq.write_table(table, tmp_path / "t.parquet")
    [record] = kept(tmp_path / "t.parquet")
    assert (record.row.cells, record.row.schema) == ((2020, LAMP), table.schema)


def test_json_keeps_its_nesting(tmp_path):
    row = {"n": 1, "document": {"claims": LAMP}}
    [record] = kept(tmp_path / "t.json", json.dumps([row]))
    assert record.claim == LAMP
    assert dict(zip(record.row.header, record.row.cells, strict=True)) == row
