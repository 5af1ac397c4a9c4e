"""The sheets of a workbook: .xlsx streams through openpyxl, and calamine loads the others."""

import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

from titlegen.data import limits
from titlegen.data.readers.document import check_size
from titlegen.data.readers.grid import Line
from titlegen.data.readers.source import DAMAGED, Source, refusing
from titlegen.errors import InputError

_OLE = b"\xd0\xcf\x11\xe0"
_ODS = b"application/vnd.oasis.opendocument.spreadsheet"
_TOO_MANY_CELLS = f"a sheet spans over {limits.SHEET_CELLS:,} cells; save it as .xlsx"


class Sheet(NamedTuple):
    name: str
    is_visible: bool
    lines: Iterator[Line]


def is_workbook(source: Source) -> bool:
    if source.head.startswith(_OLE):
        is_word = "WordDocument".encode("utf-16-le") in source.head  # It may embed a workbook.
        return b"\x09\x08\x10\0\0\x06\x05\0" in source.head and not is_word
    if source.zip is None:
        return False
    names = source.zip.namelist()
    if "mimetype" in names:
        with refusing(DAMAGED), source.zip.open("mimetype") as mimetype:
            return mimetype.read(len(_ODS)) == _ODS
    return "xl/workbook.xml" in names or "xl/workbook.bin" in names


def sheets(source: Source, with_formats: bool) -> list[Sheet]:
    with refusing(DAMAGED):
        if source.zip and "xl/workbook.xml" in source.zip.namelist():
            return _streamed_sheets(source, with_formats)
        return _loaded_sheets(source)


def _streamed_sheets(source: Source, with_formats: bool) -> list[Sheet]:
    from openpyxl import load_workbook

    # They are about styles and extensions, which only matter to a program that saves the file.
    warnings.filterwarnings("ignore", module="openpyxl")
    return [
        Sheet(sheet.title, sheet.sheet_state == "visible", _streamed_lines(sheet, with_formats))
        for sheet in load_workbook(source.file, read_only=True, data_only=True).worksheets
    ]


def _streamed_lines(sheet: Any, with_formats: bool) -> Iterator[Line]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # Many exporters state them wrongly.
    with refusing(DAMAGED):
        for cells in sheet.iter_rows(values_only=not with_formats):
            formats = tuple(cell.number_format for cell in cells) if with_formats else ()
            values = [cell.value for cell in cells] if with_formats else cells
            yield Line([unescape(v) if isinstance(v, str) else v for v in values], None, formats)


def _loaded_sheets(source: Source) -> list[Sheet]:
    import python_calamine as calamine

    if source.zip:
        check_size(sum(info.file_size for info in source.zip.infolist()))
    else:
        check_size(source.file.seek(0, 2))
    source.file.seek(0)
    with refusing(f"{DAMAGED}, or {_TOO_MANY_CELLS}"):  # Calamine doesn't say which.
        try:
            book = calamine.CalamineWorkbook.from_filelike(source.file)
        except calamine.PasswordError as error:
            raise InputError("the file is protected by a password") from error
    return [
        Sheet(
            sheet.name,
            sheet.visible == calamine.SheetVisibleEnum.Visible,
            _loaded_lines(book.get_sheet_by_name(sheet.name)),
        )
        for sheet in book.sheets_metadata
        if sheet.typ == calamine.SheetTypeEnum.WorkSheet
    ]


def _loaded_lines(sheet: Any) -> Iterator[Line]:
    if sheet.height * sheet.width > limits.SHEET_CELLS:
        raise InputError(_TOO_MANY_CELLS)
    margin = [None] * (sheet.start[1] if sheet.start else 0)
    return (Line([*margin, *map(_loaded_cell, cells)]) for cells in sheet.iter_rows())


def _loaded_cell(cell: object) -> object:
    """Calamine gives "" for an empty cell, and 7.0 for 7."""
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15:
        return int(cell)
    return None if cell == "" else cell
