"""Workbooks: which sheets hold patents, and their rows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, pairwise

from titlegen.data.readers.columns import names_abstract, names_claims
from titlegen.data.readers.grid import Grid
from titlegen.data.readers.options import ReadOptions
from titlegen.data.readers.rows import table_records
from titlegen.data.readers.sheets import is_workbook, sheets
from titlegen.data.readers.source import Source
from titlegen.data.record import Record
from titlegen.errors import InputError


def recognises(source: Source, options: ReadOptions) -> bool:
    return is_workbook(source)


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    visible: list[Grid] = []
    warnings: tuple[str, ...] = ()
    for sheet in sheets(source, options.keep_rows):
        grid = Grid(sheet.lines, options, sheet.name)
        if sheet.is_visible:
            visible.append(grid)
        elif grid.worded_positions:
            warnings += (f"the hidden sheet {sheet.name!r} holds claims, and wasn't read",)
    if not (grids := _tables(visible)):
        raise InputError("; ".join(["the table has no rows", *warnings]))
    warnings += tuple(
        f"the sheet {grid.sheet!r} was taken for notes, and wasn't read"
        for grid in visible
        if grid not in grids and grid.prose_names and grid.rank[1] > 1
    )
    for record in _records(source.name, grids, options):
        yield replace(record, warnings=record.warnings + warnings) if warnings else record
        warnings = ()


def _tables(grids: list[Grid]) -> list[Grid]:
    """The sheets of patents, or else the likeliest. The others are notes."""
    tables = [grid for grid in grids if grid.worded_positions or _has_full_header(grid)]
    if not tables:
        best = max((grid.rank for grid in grids), default=(0, 0))
        tables = [g for g in grids if g.rank == best or g.rank[0] == best[0] > 1]
    headers = {tuple(grid.header) for grid in tables}
    return [g for g in grids if g in tables or (g.has_rows and tuple(g.header) in headers)]


def _has_full_header(grid: Grid) -> bool:
    """A page of notes may well be headed "Claims", but names no second role beside it."""
    names = [str(cell) for cell in grid.header]
    score = grid.rank[0] if grid.has_rows else 0
    if names_claims(names, grid.options):
        return score > 2
    is_about_claims = any("claim" in name.lower() for name in grid.prose_names)
    return is_about_claims or (score > 1 and names_abstract(names, grid.options))


def _records(name: str, grids: list[Grid], options: ReadOptions) -> Iterator[Record]:
    """A sheet that can't be read gives an error in its place, unless none can."""
    numbers = count(1)
    failures: list[Record] = []
    errors = []
    for earlier, grid in pairwise(grids):
        grid.go_on_from(earlier)
    for grid in grids:
        try:
            for record in table_records(name, grid.rows(), options, numbers):
                yield from failures
                failures = []
                yield record
        except InputError as error:
            errors.append(error)
            failures.append(Record(f"{name}:{grid.sheet}", error=str(error)))
    if len(errors) == len(grids):
        raise errors[0]
    yield from failures
