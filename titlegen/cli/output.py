"""Predictions as lines: of text, JSONL, CSV or TSV."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from titlegen.cli.safe_text import for_terminal
from titlegen.data.record import shown_name
from titlegen.runtime.results import Prediction, basis
from titlegen.runtime.tables import KeptTable
from titlegen.runtime.tables.cells import guarded
from titlegen.runtime.tables.lines import SEPARATORS, header_line, joined, row_line
from titlegen.runtime.tables.listed import COLUMNS, listed_cells
from titlegen.runtime.tables.own_rows import own_row

FORMATS = "text", "jsonl", "csv"
"""Those of `--format`."""


class Layout(NamedTuple):
    header: str | None
    text: Callable[[Prediction, int], str]
    """Of a prediction and its place in the run. Places only rise."""


def heading(prediction: Prediction) -> str:
    claim = f", claim {prediction.claim_number}" if prediction.claim_number is not None else ""
    return f"{shown_name(prediction.id)}{claim}"


def as_text(prediction: Prediction) -> Iterator[str]:
    remark = basis(prediction)
    lines = [heading(prediction) + f" ({remark})" * bool(remark)]
    for rank, title in enumerate(prediction, 1):
        marks = " [cut short]" * (not title.finished) + " [proved]" * title.proved
        lines.append(f"{rank:>3}. {title.score:6.2f}  {title}{marks}")
        lines += [f"{'':13}- {note}" for note in title.notes]
    if prediction.error:
        lines.append(f"  error: {prediction.error}")
    return map(for_terminal, lines)


def for_spreadsheet(text: str) -> str:
    """`text` as a one-line cell, behind an apostrophe if it would be read as a formula."""
    return guarded(for_terminal(text))


def layout_of(form: str, table: KeptTable | None, k: int) -> Layout:
    if table is None:
        return LAYOUTS[form]
    added, records = table.added(k, has_sheets=False), enumerate(table)
    columns = table.columns | added.columns

    def text(prediction: Prediction, place: int) -> str:
        own = next(own_row(record) for number, record in records if number == place)
        return row_line(form, columns, added.beside(own, prediction))

    return Layout(header_line(form, columns), text)


def _text(prediction: Prediction, place: int) -> str:
    return "\n" * bool(place) + "\n".join(as_text(prediction))


def _jsonl(prediction: Prediction, place: int) -> str:
    return json.dumps(prediction.to_dict())


def _delimited(separator: str, prediction: Prediction, place: int) -> str:
    rows = (map(_cell, cells.values()) for cells in listed_cells(prediction))
    return "\n".join(joined(row, separator) for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return for_spreadsheet(value) if isinstance(value, str) else value


LAYOUTS = {
    "text": Layout(None, _text),
    "jsonl": Layout(None, _jsonl),
    **{
        form: Layout(separator.join(COLUMNS), partial(_delimited, separator))
        for form, separator in SEPARATORS.items()
    },
}
