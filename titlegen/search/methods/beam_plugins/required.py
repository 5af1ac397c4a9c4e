"""A beam for each distance from the required phrases (Hokamp and Liu, 2017).

On one beam, prefixes that have paid for a rare word would lose to those that put it off.
"""

import numpy as np
from numpy.typing import NDArray

from titlegen.search.core.prefixes import Indices, Prefixes
from titlegen.search.core.ranks import take_best
from titlegen.search.methods.beam_plugins.candidates import (
    Candidates,
    Children,
    Plugin,
    as_children,
)
from titlegen.search.space import Space


class RequiredPhrases(Plugin):
    def children(self, parents: Prefixes, logprobs: NDArray, count: int) -> Children:
        """The best, and those that lead to the required phrases however unlikely they are."""
        columns, owners, rows = self.space.columns, parents.owners, np.arange(len(parents))
        required, _ = self.space.masks.boosts(parents, logprobs, [0.0] * len(rows))
        of_required = columns.read(logprobs, rows, owners, required)
        columns.write(logprobs, rows, owners, required)
        others, of_others = take_best(logprobs, count)
        values = np.hstack([of_others, of_required])
        tokens = np.hstack([columns.tokens(owners, others), required])
        order = rows[:, None], (-values).argsort(kind="stable")
        return as_children(parents, rows, tokens[order], values[order])

    def rank(self, candidates: Candidates) -> None:
        progress = candidates.parents.progress[candidates.moves.rows]
        candidates.beams = beams(self.space, candidates.beams, progress, candidates.moves.tokens)


def beams(
    space: Space, owners: Indices, progress: Indices, tokens: Indices | None = None
) -> Indices:
    """The beam that each prefix is on, after `tokens` if given."""
    if not space.options.require:
        return owners
    distances = space.masks.distances(progress, tokens)
    return owners * (distances.max(initial=0) + 1) + distances
