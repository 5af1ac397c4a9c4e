"""A model's quality on pairs with real titles, beside the preamble rule's."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from titlegen.data.record import Record
from titlegen.evaluation.metrics import Quality, measure
from titlegen.evaluation.preamble import preamble_title

BASELINE = "preamble rule"
WHOLE = "all"


class Row(NamedTuple):
    system: str
    slice: str
    quality: Quality

    def to_dict(self) -> dict[str, Any]:
        return {"system": self.system, "slice": self.slice, **asdict(self.quality)}


def compare_with_preamble(
    name: str, pairs: Sequence[Record], proposals: Sequence[Sequence[str]]
) -> list[Row]:
    """Rows for all pairs, then for each value of their `slice` column."""
    slices = {WHOLE: list(range(len(pairs)))}
    for row, pair in enumerate(pairs):
        if pair.labels.get("slice", WHOLE) != WHOLE:
            slices.setdefault(pair.labels["slice"], []).append(row)
    systems = [(name, proposals), (BASELINE, [[preamble_title(pair.claim)] for pair in pairs])]
    return [
        Row(
            system,
            label,
            measure([pairs[row].title or "" for row in rows], [titles[row] for row in rows]),
        )
        for label, rows in sorted(slices.items(), key=lambda item: (item[0] != WHOLE, item[0]))
        for system, titles in systems
    ]
