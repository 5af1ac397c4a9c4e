"""From the rows of any table to records."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, count, islice
from typing import Any, NamedTuple

from titlegen.data.claims import Choice, records_from_claims, records_from_text
from titlegen.data.claims.numbers import leading_number
from titlegen.data.readers.cells import cell_text, cell_texts
from titlegen.data.readers.columns import (
    Columns,
    check_columns,
    find_columns,
    fold,
    is_bare_number,
)
from titlegen.data.readers.guessing import settle_claim_column
from titlegen.data.readers.options import ReadOptions
from titlegen.data.readers.parts import Parts, plain_text
from titlegen.data.readers.translations import english
from titlegen.data.record import Record, TableRow
from titlegen.errors import InputError, OptionError

TOP_ROWS = 50
"""How far down a table its columns are looked for."""

_DEFAULTS = ReadOptions()
_TRANSLATED = "the claims are in two languages, and the English was read"


class Row(NamedTuple):
    cells: Mapping[str, object] = {}
    """By the name of their column."""
    error: str | None = None
    """Why the cells couldn't be read."""
    warnings: tuple[str, ...] = ()
    written: TableRow | None = None
    """The row as the file has it, if that is more than `cells`."""


def table_records(
    name: str, rows: Iterable[Row], options: ReadOptions, numbers: Iterator[int] | None = None
) -> Iterator[Record]:
    """The records of each row. One without an id gets the table's name and its own number."""
    rows = iter(rows)
    top = list(islice(rows, TOP_ROWS))
    options, warnings = _settled(top, options)
    for row, number in zip(chain(top, rows), numbers or count(1), strict=False):
        yield from _records(f"{name}:{number}", row, options, warnings)


def lone_records(id: str, row: Row, options: ReadOptions) -> list[Record]:
    """The records of a row that is judged without its table."""
    return _records(id, row, *((options, ()) if row.error else _settled([row], options)))


def record_from_mapping(row: Any, options: ReadOptions = _DEFAULTS, id: str = "") -> Record:
    """The record of a dict or a DataFrame's row. `id` serves where the row has none.

    Keys that can't be used raise `InputError`; values that can't give a record with an `error`.
    """
    if not callable(getattr(row, "items", None)):
        raise InputError(f"a row is a mapping from names to text, not {type(row).__name__}")
    if options.claim == "all":
        raise OptionError("a row gives one result, so choose one claim instead of 'all'")
    cells = {str(name): cell for name, cell in row.items()}
    check_columns(cells, options)
    return _records(id, Row(cells), options, ())[0]


def _settled(top: list[Row], options: ReadOptions) -> tuple[ReadOptions, tuple[str, ...]]:
    cells = [row.cells for row in top if not row.error]
    if not any(cells):
        errors = (row.error for row in top if row.error)
        raise InputError(
            next(errors, "the table has no columns" if top else "the table has no rows")
        )
    options, warnings = settle_claim_column(cells, options)
    check_columns({name: None for row in cells for name in row}, options)
    return options, warnings


def _records(
    default_id: str, row: Row, options: ReadOptions, warnings: tuple[str, ...]
) -> list[Record]:
    if row.error:
        records = [Record(default_id, error=row.error)]
    else:
        columns = find_columns(tuple(row.cells), options)
        try:
            records = _filled_records(default_id, row.cells, columns, options.claim)
        except InputError:
            records = [Record(default_id, error="the row holds bytes that aren't text")]
    if warnings := row.warnings + warnings:
        records = [replace(each, warnings=warnings + each.warnings) for each in records]
    if options.keep_rows:
        written = row.written or TableRow(tuple(row.cells), tuple(row.cells.values()))
        records = [replace(record, row=written) for record in records]
    return records


def _filled_records(
    default_id: str, cells: Mapping[str, object], columns: Columns, choice: Choice
) -> list[Record]:
    def text(names: Iterable[str]) -> str:
        return next(filter(None, (cell_text(cells[name]) for name in names)), "")

    def claims(names: Iterable[str]) -> list[str]:
        found = (cell_texts(cells[name]) for name in names)
        return next((texts for texts in found if texts and not _is_count(texts)), [])

    id = text(columns.id) or default_id
    if id.isdecimal() and id == text(filter(is_bare_number, columns.id)) and columns.country:
        id = text(columns.country) + id + text(columns.kind)
    title = " ".join(plain_text(text(columns.title)).split()) or None
    parts = Parts.of(text(columns.abstract), text(columns.field), text(columns.description))
    claim, claim_set = claims(columns.claim), claims(columns.claim_set)
    if claim or claim_set:
        records = parts.beside(_claim_records(id, title, claim, claim_set, choice))
    elif counts := [name for name in columns.claim + columns.claim_set if text([name])]:
        lack = f"the column {counts[0]!r} holds a number"
        records = [parts.alone(id, title, lack, advice="; choose another with --claim-column")]
    else:
        records = [parts.alone(id, title, "there is no claim")]
    labels = {fold(name): label for name in columns.labels if (label := text([name]))}
    return [replace(record, labels=labels) for record in records]


def _claim_records(
    id: str, title: str | None, claim: list[str], claim_set: list[str], choice: Choice
) -> list[Record]:
    if not (claim and claim_set) or choice is not None:
        return _cell_records(id, claim_set or claim, title, choice)
    chosen, *_ = _cell_records(id, claim, title, None)
    first, *_ = _cell_records(id, claim_set, title, None)
    if chosen.error or first.error:
        return [chosen if first.error else first]
    is_same = chosen.claim_number is not None and chosen.claim_number == first.claim_number
    others = first.other_claims if is_same else (first.claim, *first.other_claims)
    letters = _letters(chosen.claim)
    others = tuple(other for other in others if _letters(other) != letters)
    return [replace(chosen, other_claims=others, claims=first.claims)]


def _is_count(texts: list[str]) -> bool:
    """Some exports have the number of claims under "Claims"."""
    return len(texts) == 1 and texts[0].isdecimal()


def _cell_records(id: str, written: list[str], title: str | None, choice: Choice) -> list[Record]:
    """A list in a cell holds claims, unless they are numbered: then it may as well hold lines."""
    texts = [*map(english, written)]
    if len(texts) > 1 and not any(map(leading_number, texts)):
        claims = [(None, plain_text(text)) for text in texts]
        records = records_from_claims(id, claims, title, choice)
    else:
        records = records_from_text(id, "\n".join(texts), title, choice)
    if texts != written:
        return [replace(each, warnings=(_TRANSLATED, *each.warnings)) for each in records]
    return records


def _letters(text: str) -> str:
    return "".join(text.lower().split())
