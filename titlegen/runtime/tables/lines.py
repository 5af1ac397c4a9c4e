"""The formats that give each row a line: CSV, TSV and JSON."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping
from typing import IO

from titlegen.runtime.tables.cells import as_text, guarded, shown_value
from titlegen.runtime.tables.table import Column, Row, Table

SEPARATORS = {"csv": ",", "tsv": "\t"}
_HARMLESS = re.compile(r"-+|[-+][\d.,]+")
"""They open like a formula, and are none."""


def header_line(form: str, columns: Mapping[str, Column]) -> str | None:
    headings = Row({key: column.heading for key, column in columns.items()})
    return row_line(form, columns, headings) if form in SEPARATORS else None


def row_line(form: str, columns: Mapping[str, Column], row: Row) -> str:
    if form not in SEPARATORS:
        return json.dumps({key: shown_value(row, key) for key in row.cells}, default=as_text)
    cells = (_delimited(shown_value(row, key), column) for key, column in columns.items())
    return joined(cells, SEPARATORS[form])


def joined(cells: Iterable[object], separator: str) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=separator).writerow(cells)
    return line.getvalue().removesuffix("\r\n")


def write_lines(form: str, table: Table, file: IO[bytes]) -> None:
    if (header := header_line(form, table.columns)) is not None:
        file.write(f"{header}\n".encode())
    file.writelines(f"{row_line(form, table.columns, row)}\n".encode() for row in table.rows())


def write_json(table: Table, file: IO[bytes]) -> None:
    write_array((row_line("json", table.columns, row) for row in table.rows()), file)


def write_array(objects: Iterable[str], file: IO[bytes]) -> None:
    file.write(b"[")
    file.writelines(f"{',' * bool(place)}\n{text}".encode() for place, text in enumerate(objects))
    file.write(b"\n]\n")


def _delimited(value: object, column: Column) -> str:
    text = as_text(value)
    is_safe = column.is_verbatim or not isinstance(value, str | bytes) or _HARMLESS.fullmatch(text)
    return text if is_safe else guarded(text)
