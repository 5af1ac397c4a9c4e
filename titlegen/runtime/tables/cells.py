"""A cell's value, for formats that have fewer types than the one that it came from."""

import json
import re
from datetime import date, datetime, time

from titlegen.runtime.tables.table import Row

_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_HAS_TIME = re.compile("[hs]", re.IGNORECASE)
_LITERALS = re.compile(r'"[^"]*"|\[\$[^]]*]')


def shown_value(row: Row, column: str) -> object:
    """The value without its workbook, which shows 123 as "00123" and a midnight as a day."""
    value, number_format = row.cells.get(column), row.number_formats.get(column, "")
    if type(value) is int and re.fullmatch("00+", number_format):
        return f"{value:0{len(number_format)}}"
    is_day = number_format and not _HAS_TIME.search(_LITERALS.sub("", number_format))
    if is_day and isinstance(value, datetime) and value.time() == time():
        return value.date()
    return None if isinstance(value, float) and value != value else value


def as_text(value: object) -> str:
    match value:
        case None:
            return ""
        case bytes():
            return value.decode(errors="backslashreplace")
        case date() | time():
            return value.isoformat()
        case bool() | list() | tuple() | dict():
            return encodable(json.dumps(value, ensure_ascii=False, default=as_text))
    return encodable(str(value))


def encodable(text: str) -> str:
    """Without the surrogates of a file name that isn't UTF-8."""
    return text.encode(errors="replace").decode()


def guarded(text: str) -> str:
    """`text`, behind an apostrophe if a spreadsheet would take it for a formula."""
    return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text
