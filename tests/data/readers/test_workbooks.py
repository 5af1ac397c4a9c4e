import io
import zipfile

import openpyxl
import pytest
import xlwt

from tests.data.claims.examples import LAMP, METHOD
from tests.data.readers.reading import read, refusal

PUMP = "A pump comprising a rotor."
FIRST_SHEET = [("id", "claim"), (1, LAMP)]


def xlsx(*sheets, hidden=()):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"S{number}")
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def xls(*sheets):
    book, file = xlwt.Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.add_sheet(f"S{number}")
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                sheet.write(down, across, cell)
    book.save(file)
    return file.getvalue()


def ods(*sheets, last_row=""):
    def cell(value):
        typed = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
        text = f"<text:p>{value}</text:p>"
        return f"<table:table-cell office:value-type={typed}>{text}</table:table-cell>"

    tables = "".join(
        f'<table:table table:name="S{number}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + f"{last_row}</table:table>"
        for number, rows in enumerate(sheets)
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet>{tables}</office:spreadsheet>")
    return file.getvalue()


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_each_format_gives_the_same_rows(tmp_path, write):
    notes = [("Claims",), ("Exported in May, including all family members.",)]
    table = [("Search 7",), ("id", "Abstract", "claim"), (7, "A lamp shines.", LAMP)]
    [record] = read(tmp_path / "export", write(notes, table), keep_rows=True)
    assert (record.id, record.claim, record.abstract) == ("7", LAMP, "A lamp shines.")
    assert (record.row.sheet, repr(record.row.cells)) == ("S1", repr(table[2]))


@pytest.mark.parametrize("write", [xls, ods])
def test_a_workbook_cut_short(tmp_path, write):
    content = write(FIRST_SHEET)
    assert "damaged" in refusal(tmp_path / "t", content[: len(content) // 2])


def test_a_small_file_with_a_vast_sheet_is_refused(tmp_path):
    gap = '<table:table-row table:number-rows-repeated="1000000"><table:table-cell/>'
    far = '<table:table-cell table:number-columns-repeated="9000"/>'
    cell = '<table:table-cell office:value-type="float" office:value="1"/>'
    rows = f"{gap}</table:table-row><table:table-row>{far}{cell}</table:table-row>"
    assert "20,000,000 cells" in refusal(tmp_path / "t", ods(FIRST_SHEET, last_row=rows))


@pytest.mark.parametrize(
    ("sheet", "id", "warning"),
    [
        ([("id", "title", "claim"), (2, "Pump", PUMP)], "2", ""),
        ([("Claim",), (PUMP,)], "t:2", ""),
        ([(2, PUMP)], "2", "the sheet 'S1' has no header"),
        ([("Week 2",), (2, PUMP)], "2", "the sheet 'S1' has no header"),
        ([(PUMP, 2)], "t:2", "the claims were taken from 'column 1'"),
        (
            [("Made", "May"), ("Nr.", "Anspruch"), (2, PUMP)],
            "t:2",
            "the claims were taken from 'Ans",
        ),
    ],
)
def test_no_sheet_of_claims_is_dropped(tmp_path, sheet, id, warning):
    first, second = read(tmp_path / "t", xlsx(FIRST_SHEET, sheet))
    assert (first.claim, first.warnings, second.claim) == (LAMP, (), PUMP)
    assert second.id.removeprefix(f"{tmp_path}/") == id
    assert [text[: len(warning)] for text in second.warnings] == [warning] * bool(warning)


def test_a_sheet_without_the_chosen_column_keeps_its_place(tmp_path):
    content = xlsx(FIRST_SHEET, [("id", "text"), (2, METHOD)])
    first, second = read(tmp_path / "t", content, claim_column="text")
    assert first.id.endswith("t:S0") and "there is no column 'text'" in first.error
    assert second.claim == METHOD
    assert "there is no column 'txt'" in refusal(tmp_path / "t", claim_column="txt")


def test_claims_of_unusual_wording_are_read_or_mentioned(tmp_path):
    rod = "Rod with a knob at its end"
    sheets = FIRST_SHEET, [("No", "Claims (first)"), (2, rod)], [(3, rod), (4, rod)]
    first, second = read(tmp_path / "t", xlsx(*sheets))
    assert first.warnings == ("the sheet 'S2' was taken for notes, and wasn't read",)
    assert second.claim == rod


def test_a_hidden_sheet_of_claims_is_mentioned(tmp_path):
    [record] = read(tmp_path / "t", xlsx(FIRST_SHEET, [(2, PUMP)], hidden=[1]))
    assert record.warnings == ("the hidden sheet 'S1' holds claims, and wasn't read",)
