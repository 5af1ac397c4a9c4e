"""One model and search on pairs with real titles, claim by claim."""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from titlegen.data.readers import ReadOptions
from titlegen.data.record import Record
from titlegen.errors import InputError
from titlegen.evaluation.metrics import rouge_l
from titlegen.runtime.given import given_records, is_frame, is_many
from titlegen.runtime.titler import Titler

Pairs = Iterable[Record | tuple[str, str]]
FEWEST_PAIRS = 10
"""Below this, a bootstrap interval is much too narrow."""
_PAIRS = "pairs must be records from read_records, mappings, or (claim, title) tuples"


@dataclass(frozen=True)
class Trial:
    """Arrays have an entry for each claim. One that got no title scores zero."""

    rouge_l: NDArray
    best_of_k: NDArray
    words: NDArray
    cost: float | None = None
    """The mean −log P of the first titles."""
    milliseconds: float | None = None
    """Of processor time, for one claim."""
    is_calibrated: bool = True

    @classmethod
    def of(cls, pairs: Sequence[Record], proposals: Sequence[Sequence[str]]) -> "Trial":
        scores = [
            [rouge_l(pair.title or "", title) for title in titles] or [0.0]
            for pair, titles in zip(pairs, proposals, strict=True)
        ]
        words = [len(titles[0].split()) if titles else 0 for titles in proposals]
        return cls(np.array([s[0] for s in scores]), np.array([*map(max, scores)]), np.array(words))

    def figures(self) -> dict[str, Any]:
        titled = self.words > 0
        return {
            "claims": len(titled),
            "failed": int((~titled).sum()),
            "rouge_l": float(self.rouge_l.mean()),
            "words": float(self.words.sum() / max(1, titled.sum())),
            "cost": self.cost,
            "milliseconds": self.milliseconds,
        } | ({} if self.is_calibrated else {"is_calibrated": False})


def titled_pairs(pairs: Any, reading: ReadOptions) -> list[Record]:
    """Those that have a claim and a title."""
    if not (is_many(pairs) or isinstance(pairs, PathLike)):
        raise InputError(_PAIRS)
    if is_frame(pairs) or isinstance(pairs, PathLike):
        records = given_records(pairs, reading)
    else:
        records = (record for pair in pairs for record in _pair_records(pair, reading))
    return [r for r in records if isinstance(r.title, str) and r.title.strip() and not r.error]


def _pair_records(pair: Any, reading: ReadOptions) -> Iterable[Record]:
    if isinstance(pair, tuple | list) and len(pair) == 2:
        return (replace(record, title=pair[1]) for record in given_records([pair[0]], reading))
    if not isinstance(pair, Record | Mapping):
        raise InputError(_PAIRS)
    return given_records(pair, reading)


def usable_pairs(pairs: Pairs) -> list[Record]:
    records = titled_pairs(pairs, ReadOptions())
    if len(records) < FEWEST_PAIRS:
        raise InputError(
            f"a comparison needs at least {FEWEST_PAIRS} claims with titles, not {len(records)}"
        )
    return records


def warm_up(model: Titler, pairs: Sequence[Record], options: Mapping[str, Any]) -> None:
    """Load what the options need, so that no trial is timed on it, and none fails hours in."""
    model.predict(pairs[:1], **options)


def run_trial(model: Titler, pairs: Sequence[Record], options: Mapping[str, Any]) -> Trial:
    started = time.process_time()
    predictions = model.predict(pairs, **options)
    milliseconds = 1000 * (time.process_time() - started) / len(pairs)
    costs = [-found[0].logprob for found in predictions if found]
    if not costs:
        raise InputError(f"no claim got a title: {predictions[0].error}")
    trial = Trial.of(pairs, [list(map(str, found)) for found in predictions])
    return replace(
        trial, cost=fmean(costs), milliseconds=milliseconds, is_calibrated=model.is_calibrated
    )
