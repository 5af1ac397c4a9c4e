"""CSV, TSV and their kin."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from titlegen.data.patterns import lazy_pattern
from titlegen.data.readers.columns import header_score, names_claims
from titlegen.data.readers.delimited_lines import grid_lines, parse
from titlegen.data.readers.grid import Grid, header_rank
from titlegen.data.readers.guessing import reads_like_claim
from titlegen.data.readers.options import ReadOptions
from titlegen.data.readers.rows import TOP_ROWS, table_records
from titlegen.data.readers.source import Source
from titlegen.data.record import Record

_SUFFIXES = (".csv", ".tsv", ".tab")
_SEPARATORS = ",\t;|"
_MARKDOWN = lazy_pattern(r"```.*\s*|\|(?: *:?-{3,}:? *\|)+\s*")
"""A code fence, or the rule under a header."""
_CLAIM_LABEL = lazy_pattern(
    r"\W*(?:claim)?\W*(?:\d{1,4}|[a-z]|[ivx]+)?\W*(?:\(.*\)\W*)?", re.IGNORECASE
)
_COLUMN_WORD = lazy_pattern("text|first|main|_", re.IGNORECASE)
"""What tells a column's name from the heading "Claims"."""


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
    lines = grid_lines(unfenced, separator, max(1, len(headers[separator])), options.keep_rows)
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
    return list(islice(filter(any, parse(lines, separator)), TOP_ROWS)) or [[]]
