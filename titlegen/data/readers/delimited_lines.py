"""Cut delimited text into cells, whatever stray quotes it has."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator

from titlegen.data import limits
from titlegen.data.patterns import lazy_pattern
from titlegen.data.readers.grid import Line
from titlegen.errors import InputError

_LIST_LABEL = lazy_pattern(r"\s*\(?\w{1,3}[.)]\t[^\t]*$")
_NEVER_CLOSED = "a quote in the row is never closed, or the row is too long"
_SWALLOWED_ROWS = 20
"""So many whole rows are no cell's text. Seeking their closing quote could take a file a row."""


def parse(
    lines: Iterable[str], separator: str, strict: bool = False, strips: bool = True
) -> Iterator[list[str]]:
    csv.field_size_limit(limits.ROW_CHARACTERS)
    return csv.reader(lines, delimiter=separator, skipinitialspace=strips, strict=strict)


def grid_lines(
    lines: Iterator[str | InputError], separator: str, width: int, keeps_spaces: bool
) -> Iterator[Line]:
    """A stray quote spoils at most its own line, and never the rows after it."""
    returned: deque[str | InputError] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while (line := returned.popleft() if returned else next(lines, None)) is not None:
            if isinstance(line, InputError):
                returned.appendleft(line)
                return
            taken.append(line)
            yield line
            is_long = len(taken) == _SWALLOWED_ROWS and separator == "\t"
            if is_long and all(_is_row(each, separator, width) for each in taken):
                return

    while True:
        taken.clear()
        try:
            cells = next(parse(feed(), separator), None)
            is_closed = not sum(line.count('"') for line in taken) % 2 or _is_well_quoted(
                taken, separator
            )
        except csv.Error:
            cells, is_closed = None, False
        if not taken:
            if not returned:
                return
            yield Line((), str(returned.popleft()))
        elif _has_stray_quote(taken, separator, width):
            returned.extendleft(reversed(taken[1:]))
            yield Line([*map(_unquoted, taken[0].rstrip("\n").split(separator))])
        elif not is_closed:
            returned.extendleft(reversed(taken[1:]))
            yield Line(taken[0].rstrip("\n").split(separator, width - 1), _NEVER_CLOSED)
        elif cells and (len(cells) > 1 or taken[0].strip()):
            yield _fit(
                _spaced(cells, taken, separator) if keeps_spaces else cells, width, separator
            )


def _is_well_quoted(lines: list[str], separator: str) -> bool:
    try:
        next(parse(lines, separator, strict=True), None)
    except csv.Error:
        return False
    return True


def _has_stray_quote(lines: list[str], separator: str, width: int) -> bool:
    """Whether the first line is a whole row, in which a quote is a ditto mark or plain text."""
    if '"' not in lines[0] or width < 2:
        return False
    cells = lines[0].rstrip("\n").split(separator)
    if len(cells) != width or (separator != "\t" and '"' not in cells):
        return False
    if not _is_well_quoted(lines, separator):
        return len(lines) == 1 or any(_is_row(line, separator, width) for line in lines[1:3])
    goes_on = len(lines) == 1 or cells[-1].rstrip().endswith((":", ";", ",", " and"))
    return not goes_on and _is_row(lines[-1], separator, width)


def _is_row(line: str, separator: str, width: int) -> bool:
    """A line of a claim has tabs too, but only as its indent or after its label."""
    is_text = separator not in line.lstrip(separator) or _LIST_LABEL.match(line)
    return line.count(separator) == width - 1 and not is_text


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*+"', cell) else cell


def _spaced(cells: list[str], lines: list[str], separator: str) -> list[str]:
    """The cells with their leading spaces, unless those stand before quotes."""
    spaced = next(parse(lines, separator, strips=False))
    return (
        spaced if [cell.lstrip(" ") for cell in spaced] == [c.lstrip(" ") for c in cells] else cells
    )


def _fit(cells: list[str], width: int, separator: str) -> Line:
    if not any(cell.strip() for cell in cells[width:]):
        return Line(cells)
    last = f"{separator} ".join(cell.lstrip(" ") for cell in cells[width - 1 :])
    error = f"the row has more cells than the header; quote text that has {separator!r}"
    return Line([*cells[: width - 1], last], error if width > 1 else None)
