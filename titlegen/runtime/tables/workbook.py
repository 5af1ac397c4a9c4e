"""A table as an Excel workbook."""

import math
import re
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import islice
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from titlegen.runtime.tables.cells import as_text
from titlegen.runtime.tables.table import Row, Table

SHEET_ROWS = 1_048_576
CELL_CHARACTERS = 32_767
_DIGITS = 15
_MEASURED_ROWS = 200
_NARROWEST, _WIDEST = 9, 60
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
"""What XML can't hold, and what would be taken for its escape."""


def write_workbook(table: Table, file: IO[bytes]) -> None:
    book, widths = Workbook(write_only=True), _widths(table)
    sheets = {name: _Sheet(book, table, name, widths) for name in table.sheets}
    for row in table.rows():
        if sheets[row.sheet].length == SHEET_ROWS:
            sheets[row.sheet] = _Sheet(book, table, row.sheet, widths)
        sheets[row.sheet].append(row)
    book.save(file)


class _Sheet:
    """It has a bold header that stays in view and filters the rows."""

    def __init__(self, book: Workbook, table: Table, name: str, widths: dict[str, int]) -> None:
        self._table, self._keys = table, table.sheets[name]
        self._sheet = book.create_sheet(re.sub(r"[][\\*?:/]", "_", name) or "Titles")
        self._sheet.freeze_panes = "A2"
        for place, key in enumerate(self._keys, 1):
            self._sheet.column_dimensions[get_column_letter(place)].width = widths[key]
        header = [self._cell(table.columns[key].heading or None) for key in self._keys]
        for cell in header:
            cell.font = Font(name="Calibri", size=11, bold=True)
        self.length = 0
        self._write(header)

    def append(self, row: Row) -> None:
        values = {key: _storable(row.cells.get(key)) for key in self._keys}
        if long := [key for key, value in values.items() if len(str(value)) > CELL_CHARACTERS]:
            cut = f"cut to the {CELL_CHARACTERS:,} characters that a cell holds: {', '.join(long)}"
            remarks = as_text(values[self._table.warnings]), cut
            values[self._table.warnings] = "; ".join(filter(None, remarks))
        self._write(
            [self._cell(value, row.number_formats.get(key)) for key, value in values.items()]
        )

    def _cell(self, value: object, number_format: str | None = None) -> Any:
        if isinstance(value, str):
            text = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", as_text(value))
            cell = WriteOnlyCell(self._sheet, text)
            cell.data_type = "s"  # Or "=1+1" would be a formula, and "#N/A" an error.
        else:
            cell = WriteOnlyCell(self._sheet, value)
        if number_format:
            cell.number_format = number_format
        return cell

    def _write(self, cells: list[Any]) -> None:
        self._sheet.append(cells)
        self.length += 1
        self._sheet.auto_filter.ref = f"A1:{get_column_letter(len(cells))}{self.length}"


def _storable(value: object) -> object:
    """The value itself if Excel would keep it exactly, or else its text."""
    match value:
        case None | bool() | timedelta():
            return value
        case float() if not math.isfinite(value):
            return None if math.isnan(value) else str(value)
        case float():
            return value
        case int() | Decimal() if len(Decimal(value).as_tuple().digits) <= _DIGITS:
            return value
        case date() | time() if getattr(value, "year", 1900) >= 1900:
            return as_text(value) if getattr(value, "tzinfo", None) else value
    return as_text(value) or None


def _widths(table: Table) -> dict[str, int]:
    """A filter's button takes three characters of its heading."""
    longest = {key: len(column.heading) + 3 for key, column in table.columns.items()}
    for row in islice(table.rows(), _MEASURED_ROWS):
        for key, value in row.cells.items():
            longest[key] = max(longest[key], len(as_text(value)))
    return {key: min(max(length + 2, _NARROWEST), _WIDEST) for key, length in longest.items()}
