"""Predictions as a table of their own, with a row for each title."""

from collections.abc import Iterator

from titlegen.runtime.results import Prediction
from titlegen.runtime.tables.table import Column, Passes, Row, Table

COLUMNS = {
    "id": "string",
    "claim": "int64",
    "rank": "int64",
    "title": "string",
    "score": "float64",
    "logprob": "float64",
    "finished": "bool",
    "notes": "string",
    "warnings": "string",
    "error": "string",
}


def listed_table(predictions: Passes) -> Table:
    def rows() -> Iterator[Row]:
        for prediction in predictions():
            yield from (Row(cells) for cells in listed_cells(prediction))

    columns = {name: Column(name, kind) for name, kind in COLUMNS.items()}
    return Table(columns, rows, {"": list(columns)})


def listed_cells(prediction: Prediction) -> Iterator[dict[str, object]]:
    """A row for each title, or one for the error."""
    shared: dict[str, object] = dict.fromkeys(COLUMNS) | {
        "id": prediction.id,
        "claim": prediction.claim_number,
        "warnings": "; ".join(prediction.warnings) or None,
        "error": prediction.error,
    }
    if not prediction:
        yield shared
    for rank, title in enumerate(prediction, 1):
        yield shared | {
            "rank": rank,
            "title": title.title,
            "score": round(title.score, 4),
            "logprob": round(title.logprob, 4),
            "finished": title.finished,
            "notes": " ".join(title.notes) or None,
        }
