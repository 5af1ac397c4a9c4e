"""CSV, TSV and their kin."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import islice

from titlegen.data import limits
from titlegen.data.patterns import lazy_pattern
from titlegen.data.readers.columns import header_score, names_claims
from titlegen.data.readers.grid import Grid, Line, header_rank
from titlegen.data.readers.guessing import reads_like_claim
from titlegen.data.readers.options import ReadOptions
from titlegen.data.readers.rows import TOP_ROWS, table_records
from titlegen.data.readers.source import Source
from titlegen.data.record import Record
from titlegen.errors import InputError

_SUFFIXES = (".csv", ".tsv", ".tab")
_SEPARATORS = ",\t;|"
_MARKDOWN = lazy_pattern(r"```.*\s*|\|(?: *:?-{3,}:? *\|)+\s*")
"""A code fence, or the rule under a header."""
_CLAIM_LABEL = lazy_pattern(
    r"\W*(?:claim)?\W*(?:\d{1,4}|[a-z]|[ivx]+)?\W*(?:\(.*\)\W*)?", re.IGNORECASE
)
_LIST_LABEL = lazy_pattern(r"\s*\(?\w{1,3}[.)]\t[^\t]*$")
_COLUMN_WORD = lazy_pattern("text|first|main|_", re.IGNORECASE)
"""What tells a column's name from the heading "Claims"."""
_NEVER_CLOSED = "a quote in the row is never closed, or the row is too long"


def recognises(source: Source, options: ReadOptions) -> bool:
    """Prose has commas too, so a file of another name must have an unmistakable header."""
    if source.suffix in _SUFFIXES:
        return bool(source.opening.strip())
    tops = {separator: _top(source, separator) for separator in _SEPARATORS}
    is_table = any(_is_table(top, options) for top in tops.values())
    return is_table or _lists_claims(tops["\t"], options)


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    tops = {separator: _top(source, separator) for separator in _SEPARATORS}
    headers = {
        separator: max(top, key=lambda cells: header_rank(cells, options))
        for separator, top in tops.items()
    }

    def evidence(separator: str) -> tuple[int, ...]:
        """Where no name tells them apart, the separator that gives most rows one width."""
        widths = Counter(len(row) for row in tops[separator] if len(row) > 1)
        return *header_rank(headers[separator], options), max(widths.values(), default=0)

    separator = max(_SEPARATORS, key=evidence)
    unfenced = (line for line in source.lines() if not _MARKDOWN.fullmatch(str(line)))
    lines = _lines(unfenced, separator, max(1, len(headers[separator])), options.keep_rows)
    return table_records(source.name, Grid(lines, options, separator=separator).rows(), options)


def _is_table(top: list[list[str]], options: ReadOptions) -> bool:
    for index, cells in enumerate(top[:10]):
        score, below = header_score(cells, options), top[index + 1 :]
        is_regular = 2 * sum(len(row) == len(cells) for row in below) >= len(below)
        # "Title<tab>Solar lamp" and "Claims, draft 3" head documents.
        is_terse = len(cells) > 1 and all(cell and " " not in cell for cell in cells[1:])
        if is_regular and (score > 2 or (score and is_terse and index == 0)):
            return True
    return False


def _lists_claims(top: list[list[str]], options: ReadOptions) -> bool:
    """Whether it is a sheet saved with tabs, unlike claims that have tabs after their numbers."""
    width = Counter(map(len, top)).most_common(1)[0][0]
    header, *rows = regular = [row for row in top if len(row) == width]
    if not rows or len(regular) < 0.8 * (len(top) - 1):  # The opening may end inside a row.
        return False
    is_named = names_claims(header, options) and not re.search(r"\d|\.$|:", "\t".join(header))
    if width == 1:
        is_column = is_named and _COLUMN_WORD.search(header[0])
        return bool(is_column) and all(map(reads_like_claim, rows[:-1] or rows))
    with_claims = [row for row in regular if any(map(reads_like_claim, row))]
    if is_named:
        return all(header) and header not in with_claims
    has_data = all(
        any(not reads_like_claim(cell) and not _CLAIM_LABEL.fullmatch(cell) for cell in row)
        for row in with_claims
    )
    return has_data and len(with_claims) >= max(2, len(regular) / 2)


def _top(source: Source, separator: str) -> list[list[str]]:
    lines = io.StringIO(source.opening)
    return list(islice(filter(any, _parse(lines, separator)), TOP_ROWS)) or [[]]


def _parse(lines: Iterable[str], separator: str, **dialect: bool) -> Iterator[list[str]]:
    csv.field_size_limit(limits.ROW_CHARACTERS)
    return csv.reader(lines, **{"delimiter": separator, "skipinitialspace": True, **dialect})


def _lines(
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

    while True:
        taken.clear()
        try:
            cells = next(_parse(feed(), separator), None)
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
        next(_parse(lines, separator, strict=True), None)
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
    spaced = next(_parse(lines, separator, skipinitialspace=False))
    return (
        spaced if [cell.lstrip(" ") for cell in spaced] == [c.lstrip(" ") for c in cells] else cells
    )


def _fit(cells: list[str], width: int, separator: str) -> Line:
    if not any(cell.strip() for cell in cells[width:]):
        return Line(cells)
    last = f"{separator} ".join(cell.lstrip(" ") for cell in cells[width - 1 :])
    error = f"the row has more cells than the header; quote text that has {separator!r}"
    return Line([*cells[: width - 1], last], error if width > 1 else None)
