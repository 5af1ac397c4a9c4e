"""Find the header of a sheet or a delimited file."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from titlegen.data.readers.cells import cell_text
from titlegen.data.readers.columns import check_columns, find_columns, header_score, names_claims
from titlegen.data.readers.guessing import holds_claims, holds_prose, reads_like_claim
from titlegen.data.readers.options import ReadOptions
from titlegen.data.readers.rows import TOP_ROWS, Row
from titlegen.data.record import TableRow
from titlegen.errors import InputError


class Line(NamedTuple):
    """Cells by position."""

    cells: Sequence[object]
    error: str | None = None
    number_formats: tuple[str | None, ...] = ()
    empty_above: int = 0


class Grid:
    """The lines under a header, which may follow a title, notes and empty rows, or be missing."""

    def __init__(
        self,
        lines: Iterable[Line],
        options: ReadOptions,
        sheet: str | None = None,
        separator: str | None = None,
    ) -> None:
        self.options, self.sheet, self._separator = options, sheet, separator
        self._rest = _filled(lines)
        top = list(islice(self._rest, TOP_ROWS))
        self.header, self._top = _split(top, options)
        self.warnings: tuple[str, ...] = ()

    @property
    def rank(self) -> tuple[int, int]:
        return header_rank(self.header, self.options)

    @property
    def named_positions(self) -> set[int]:
        """The columns that are named for claims."""
        names = enumerate(_stripped(self.header))
        return {position for position, name in names if names_claims([name], self.options)}

    @property
    def worded_positions(self) -> set[int]:
        """The columns whose cells read like claims."""
        return {position for position, cells in self._columns() if holds_claims(cells)}

    @property
    def prose_names(self) -> list[str]:
        """The names of the columns that hold sentences."""
        names = dict(enumerate(_stripped(self.header)))
        return [
            names.get(position, "") for position, cells in self._columns() if holds_prose(cells)
        ]

    @property
    def has_rows(self) -> bool:
        return bool(self._top)

    def go_on_from(self, earlier: "Grid") -> None:
        """A sheet without a header takes the one before it, if its claims are in that place."""
        if self.header or not earlier.header:
            return
        if self.worded_positions & (earlier.named_positions or earlier.worded_positions):
            self.header = earlier.header
            self.warnings = (f"the sheet {self.sheet!r} has no header, so the one above was used",)

    def _columns(self) -> Iterator[tuple[int, tuple[object, ...]]]:
        return enumerate(zip_longest(*(line.cells for line in self._top)))

    def rows(self) -> Iterator[Row]:
        own = _stripped(self.header)
        width = max((_extent(line.cells) for line in self._top), default=0)
        padded = own + ("",) * (width - len(own))
        names = [name or f"column {number}" for number, name in enumerate(padded, 1)]
        # A row's mapping would hide a name that stands twice.
        if len({*names}) < len(names):
            find_columns(tuple(name for name in names if own.count(name) > 1), self.options)
        if self.header and not self._top:
            check_columns(own, self.options)
        header = tuple("" if cell is None else str(cell).lstrip("\ufeff") for cell in self.header)
        header += padded[len(header) :]

        def row(line: Line) -> Row:
            cells = (*line.cells, *[None] * (len(names) - len(line.cells)))
            if len(cells) > len(names):
                cells = cells[: max(len(names), _extent(cells))]
            formats = line.number_formats[: len(cells)]
            written = TableRow(header, cells, self.sheet, formats, separator=self._separator)
            return Row(dict(zip(names, cells, strict=False)), line.error, self.warnings, written)

        for line in chain(self._top, self._rest):
            if self.options.keep_rows:
                yield from (row(Line(())) for _ in range(line.empty_above))
            if line.error or _stripped(line.cells) != own:  # Joined files repeat their header.
                yield row(line)


def header_rank(cells: Sequence[object], options: ReadOptions) -> tuple[int, int]:
    """The row that names most roles is the header; among equals, the widest."""
    score = header_score(cells, options)
    return score, _width(cells) if score else min(_width(cells), 2)


def _split(top: list[Line], options: ReadOptions) -> tuple[Sequence[object], list[Line]]:
    """The header, which is empty if there is none, and the lines of data."""
    if not top:
        return (), []
    ranks = [(-1, 0) if line.error else header_rank(line.cells, options) for line in top]
    best = ranks.index(max(ranks))
    if error := top[best].error:
        raise InputError(error)
    if ranks[best][0] or (position := _first_claim(top)) is None:
        return top[best].cells, top[best + 1 :]
    # No name is known, so the header is the nearest line with a label above the claims.
    first, column = position
    above = [cell_text(line.cells[column : column + 1]) for line in top[:first]]
    for index, text in reversed([*enumerate(above)]):
        if text and text.count(" ") < 5 and not text.endswith("."):
            return top[index].cells, top[index + 1 :]
    return (), top[min(best, first) :]


def _first_claim(top: list[Line]) -> tuple[int, int] | None:
    for index, line in enumerate(top):
        for column, cell in enumerate(line.cells):
            if not line.error and reads_like_claim(cell):
                return index, column
    return None


def _filled(lines: Iterable[Line]) -> Iterator[Line]:
    empty = 0
    for line in lines:
        if line.error or _width(line.cells):
            yield line._replace(empty_above=empty)
            empty = 0
        else:
            empty += 1


def _stripped(cells: Sequence[object]) -> tuple[str, ...]:
    return tuple("" if cell is None else str(cell).strip(" \t\n\xa0\ufeff") for cell in cells)


def _extent(cells: Sequence[object]) -> int:
    """How many cells there are up to the last that is filled."""
    return max((number for number, text in enumerate(_stripped(cells), 1) if text), default=0)


def _width(cells: Sequence[object]) -> int:
    return sum(map(bool, _stripped(cells)))
