"""Every search, for any class that has `infenc` and `infdec`.

The default is the beam search of `methods/beam.py`. `pipeline.py` batches claims for it.
"""

from collections.abc import Sequence
from typing import Any, cast

from titlegen.data.encoding import EncodedClaim
from titlegen.errors import OptionError
from titlegen.search import pipeline
from titlegen.search.hypothesis import Hypothesis, Ranking
from titlegen.search.model import PART_OPTIONS, Chooser, Model, Reranker
from titlegen.search.options import SearchOptions


class BeamSearchMixin:
    """A model with learned parts also overrides `chooser`, `part` and `reranker`."""

    def search(self, claims: Sequence[EncodedClaim], options: SearchOptions) -> list[Ranking]:
        """For each claim, at most `options.k` distinct titles, or the reason why it has none."""
        return pipeline.search(cast(Model, self), claims, options)

    def force(
        self,
        claims: Sequence[EncodedClaim],
        titles: Sequence[Sequence[Sequence[int]]],
        options: SearchOptions,
    ) -> list[list[Hypothesis]]:
        """Score each claim's `titles` as finished ones, in the order given and without masks.

        The terms that compare a title with its rivals, `mbr` and `complementary`, are left out.
        """
        return pipeline.force(cast(Model, self), claims, titles, options)

    @property
    def chooser(self) -> Chooser | None:
        return None

    def part(self, name: str) -> Any:
        """The "lengths", "future_cost", "shortlist" or "chooser" of `model.py`."""
        user = PART_OPTIONS.get(name, "the search")
        raise OptionError(f"{user} needs the part {name!r}, which this model doesn't have")

    def reranker(self, name: str) -> Reranker:
        raise OptionError(f"--rerank: this model has no reranker {name!r}")
