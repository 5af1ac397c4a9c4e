"""From the rows of any table to records."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from titlegen.data.claims import Choice, records_from_claims, records_from_text
from titlegen.data.readers.cells import cell_text, cell_texts
from titlegen.data.readers.columns import Columns, check_columns, find_columns
from titlegen.data.readers.options import ReadOptions
from titlegen.data.readers.parts import Parts
from titlegen.data.record import Record
from titlegen.errors import InputError, OptionError

Row = Mapping[str, object] | InputError
"""Cells by column, or why they couldn't be read."""

TOP_ROWS = 50
"""How far down a table its columns are looked for."""

_DEFAULTS = ReadOptions()


def table_records(name: str, rows: Iterable[Row], options: ReadOptions) -> Iterator[Record]:
    """The records of each row. One without an id gets the table's name and its own number."""
    rows = iter(rows)
    top = list(islice(rows, TOP_ROWS))
    header = {column: None for row in top if isinstance(row, Mapping) for column in row}
    errors = [row for row in top if isinstance(row, InputError)]
    if not header:
        raise errors[0] if errors else InputError("the table has no rows")
    check_columns(header, options)
    for number, row in enumerate(chain(top, rows), 1):
        yield from row_records(f"{name}:{number}", row, options)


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
    return row_records(id, cells, options)[0]


def row_records(default_id: str, row: Row, options: ReadOptions) -> list[Record]:
    if isinstance(row, InputError):
        return [Record(default_id, error=str(row))]
    columns = find_columns(tuple(row), options)
    try:
        return _filled_records(default_id, row, columns, options.claim)
    except InputError:
        return [Record(default_id, error="the row holds bytes that aren't text")]


def _filled_records(
    default_id: str, row: Mapping[str, object], columns: Columns, choice: Choice
) -> list[Record]:
    def text(*names: str | None) -> str:
        return next(filter(None, (cell_text(row[name]) for name in names if name is not None)), "")

    id, title = text(*columns.ids) or default_id, " ".join(text(columns.title).split()) or None
    labels = {label: value for label, column in columns.labels if (value := text(column))}
    parts = Parts.of(text(columns.abstract), text(columns.field), text(*columns.descriptions))
    written, written_set = (
        [] if column is None else cell_texts(row[column])
        for column in (columns.claim, columns.claim_set)
    )
    claim, claim_set = ([] if _is_count(texts) else texts for texts in (written, written_set))
    if claim or claim_set:
        records = parts.beside(_claim_records(id, title, claim, claim_set, choice))
    elif written or written_set:
        column = columns.claim if written else columns.claim_set
        lack = f"the column {column!r} holds a number"
        records = [parts.alone(id, title, lack, advice="; choose another with --claim-column")]
    else:
        records = [parts.alone(id, title, "there is no claim")]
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


def _cell_records(id: str, texts: list[str], title: str | None, choice: Choice) -> list[Record]:
    """A list in a cell holds claims, unless they are numbered: then it may as well hold lines."""
    if len(texts) > 1 and not any(text[0].isdigit() for text in texts):
        return records_from_claims(id, [(None, text) for text in texts], title, choice)
    return records_from_text(id, "\n".join(texts), title, choice)


def _letters(text: str) -> str:
    return "".join(text.lower().split())
