"""What prediction gives back."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

UNCALIBRATED = (
    "This model was trained to rank titles: its scores are margins, not log-probabilities."
)
LOW_CONFIDENCE = 0.35
"""A title below this is worth a second look."""


@dataclass(frozen=True)
class Title:
    title: str
    score: float
    """The cost that ranked the title. Lower is better."""
    logprob: float
    """The model's own log-probability of the title; see `Prediction.is_calibrated`."""
    finished: bool
    """False if the length limit cut the title."""
    breakdown: Mapping[str, float]
    """The terms that sum to `score`."""
    proved: bool = False
    """Whether the search proved that no title outside its list scores better."""
    notes: tuple[str, ...] = ()
    """The rules of the chosen office that the title breaks."""

    def __str__(self) -> str:
        return self.title

    def to_dict(self) -> dict[str, Any]:
        """The title's object in a JSONL line."""
        fields = {name: getattr(self, name) for name in ("title", "score", "logprob", "finished")}
        extras = {"breakdown": dict(self.breakdown), "proved": self.proved, "notes": [*self.notes]}
        return fields | {key: value for key, value in extras.items() if value}


@dataclass(frozen=True)
class Prediction:
    """One claim's titles, best first. It can be indexed and iterated like their list."""

    id: str
    titles: tuple[Title, ...] = ()
    claim_number: int | None = None
    warnings: tuple[str, ...] = ()
    is_cut: bool = False
    """Whether the claim is longer than the model reads."""
    error: str | None = None
    """Why there are no titles."""
    claim: str = field(default="", compare=False, repr=False)
    """The text that was titled: of a claims document, the chosen claim."""
    is_calibrated: bool = True
    """False if the model was trained to rank: `logprob` then only orders one claim's titles."""
    read: tuple[str, ...] = ()
    """The parts of the application that were used."""
    confidence: float | None = None
    """The first title's expected overlap with a real one, from 0 to 1, if the model can say."""

    def __iter__(self) -> Iterator[Title]:
        return iter(self.titles)

    def __len__(self) -> int:
        return len(self.titles)

    def __getitem__(self, place: int) -> Title:
        return self.titles[place]

    def to_dict(self) -> dict[str, Any]:
        """The JSONL line. It leaves out the keys that have nothing to say."""
        line = {
            "id": self.id,
            "claim": self.claim_number,
            "read": [*self.read] or None,
            "confidence": self.confidence,
            "titles": [title.to_dict() for title in self],
            "warnings": [*self.warnings] or None,
            "error": self.error,
            "is_calibrated": None if self.is_calibrated else False,
        }
        return {key: value for key, value in line.items() if value is not None}

    def to_frame(self) -> "pd.DataFrame":
        """A row for each title."""
        return Predictions([self]).to_frame()

    def _repr_html_(self) -> str:
        from titlegen.runtime.display import prediction_html

        return prediction_html(self)


def from_dict(line: Mapping[str, Any]) -> Prediction:
    """As much of a prediction as its JSONL line holds."""
    titles = (
        Title(**{"breakdown": {}, **title, "notes": tuple(title.get("notes", ()))})
        for title in line["titles"]
    )
    lists: dict[str, Any] = {name: tuple(line.get(name, ())) for name in ("read", "warnings")}
    plain = {name: line[name] for name in ("error", "confidence", "is_calibrated") if name in line}
    return Prediction(line["id"], tuple(titles), line.get("claim"), **lists, **plain)


def has_low_confidence(prediction: Prediction) -> bool:
    return prediction.confidence is not None and prediction.confidence < LOW_CONFIDENCE


def basis(prediction: Prediction) -> str:
    """What was read and how sure the model is, in words. Empty for a claim and no confidence."""
    read = f"read {', '.join(prediction.read)}"
    if prediction.confidence is None:
        return "" if prediction.read in ((), ("claim",)) else read
    low = "low " * has_low_confidence(prediction)
    return f"{read}; {low}confidence {prediction.confidence:.2f}"


class Predictions(list[Prediction]):
    """What `predict` gives for many claims."""

    def __init__(self, predictions: Iterable[Prediction] = (), claims: Any = None) -> None:
        super().__init__(predictions)
        is_labelled = hasattr(claims, "iloc") and len(claims) == len(self)
        self._series_index = claims.index if is_labelled else None
        self._in_given_order = tuple(self)

    def to_frame(self) -> "pd.DataFrame":
        """A row for each title or error. From pandas, each row has its claim's label."""
        from titlegen.runtime.frames import frame

        return frame(self, self._labels())

    def _repr_html_(self) -> str:
        from titlegen.runtime.display import predictions_html

        labels = self._labels()
        return predictions_html(self, (found.id for found in self) if labels is None else labels)

    def _labels(self) -> "pd.Index | None":
        """A label follows its prediction through `sort` and `pop`. An added one has none."""
        places = {id(found): place for place, found in enumerate(self._in_given_order)}
        if self._series_index is None or not all(id(found) in places for found in self):
            return None
        return self._series_index[[places[id(found)] for found in self]]
