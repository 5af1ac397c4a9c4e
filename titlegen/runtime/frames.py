"""Predictions as a pandas DataFrame."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from titlegen.errors import InputError, needs_full_install
from titlegen.runtime.results import Prediction
from titlegen.runtime.tables.added import AddedColumns, title_count
from titlegen.runtime.tables.cells import encodable

with needs_full_install("a DataFrame"):
    import pandas as pd

if TYPE_CHECKING:
    from titlegen.runtime.titler import Titler

_COLUMNS = {
    "id": "string",
    "claim_number": "Int64",
    "rank": "Int64",
    "title": "string",
    "score": "float64",
    "logprob": "float64",
    "finished": "boolean",
    "proved": "boolean",
    "notes": "string",
    "warnings": "string",
    "error": "string",
}


def frame(predictions: Sequence[Prediction], index: pd.Index | None = None) -> pd.DataFrame:
    """A row for each title, or one for the error. `index` has a label for each prediction."""
    rows = [
        {name: encodable(value) if isinstance(value, str) else value for name, value in row.items()}
        for prediction in predictions
        for row in _rows(prediction)
    ]
    columns = dict.fromkeys([*_COLUMNS, *(name for row in rows for name in row)])
    table = pd.DataFrame(rows, columns=list(columns)).astype(_COLUMNS)
    row_counts = np.array([len(found) or 1 for found in predictions], dtype=int)
    if not all(calibrated := [found.is_calibrated for found in predictions]):
        table["is_calibrated"] = np.repeat(calibrated, row_counts)
    if index is not None:
        table.index = index.repeat(row_counts)
    return table


def titled_frame(titler: "Titler", own: object, options: Mapping[str, Any]) -> pd.DataFrame:
    if not isinstance(own, pd.DataFrame):
        raise InputError(f"title_table takes a pandas DataFrame, not {type(own).__name__}")
    added = AddedColumns(own.columns, title_count(titler, options))
    rows = [added.cells(prediction) for prediction in titler.stream(own, **options)]
    table = own.copy(deep=False)
    for name, column in added.columns.items():
        table[name] = pd.array([row[name] for row in rows], dtype=column.kind)
    return table


def _rows(prediction: Prediction) -> Iterator[dict[str, Any]]:
    shared = {
        "id": prediction.id,
        "claim_number": prediction.claim_number,
        "warnings": "; ".join(prediction.warnings) or None,
        "error": prediction.error,
    }
    if not prediction:
        yield shared
    for rank, title in enumerate(prediction, 1):
        own = {name: getattr(title, name) for name in _COLUMNS if name in vars(title)}
        if rank == 1 and prediction.confidence is not None:
            own["confidence"] = prediction.confidence
        terms = {f"score_{name}": cost for name, cost in title.breakdown.items()}
        yield shared | own | {"rank": rank, "notes": " ".join(title.notes) or None} | terms
