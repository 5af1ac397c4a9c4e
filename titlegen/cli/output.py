"""Predictions as text, JSONL or CSV."""

import csv
import io
import json
from collections.abc import Callable, Iterator

from titlegen.cli.safe_text import for_spreadsheet, for_terminal
from titlegen.data.record import shown_name
from titlegen.runtime.results import Prediction, Title, basis

CSV_HEADER = "id,claim,rank,title,score,logprob,finished,notes,warnings,error"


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


def as_jsonl(prediction: Prediction) -> Iterator[str]:
    yield json.dumps(prediction.to_dict())


def as_csv(prediction: Prediction) -> Iterator[str]:
    """A row for each title, or one for the error."""
    titles: list[tuple[object, ...]] = [
        (rank, title.title, *_rounded(title), str(title.finished).lower(), " ".join(title.notes))
        for rank, title in enumerate(prediction, 1)
    ]
    problems = "; ".join(prediction.warnings), prediction.error
    for title in titles or [("",) * 6]:
        cells = (prediction.id, prediction.claim_number, *title, *problems)
        line = io.StringIO()
        safe = (for_spreadsheet(cell) if isinstance(cell, str) else cell for cell in cells)
        csv.writer(line, lineterminator="").writerow(safe)
        yield line.getvalue()


def _rounded(title: Title) -> tuple[float, float]:
    return round(title.score, 4), round(title.logprob, 4)


FORMATS: dict[str, Callable[[Prediction], Iterator[str]]] = {
    "text": as_text,
    "jsonl": as_jsonl,
    "csv": as_csv,
}
