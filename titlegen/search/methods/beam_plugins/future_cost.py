"""Choosing prefixes by their cost and a learned estimate of the cost to come (Li, 2017)."""

import numpy as np

from titlegen.search.core.ranks import places
from titlegen.search.methods.beam_plugins.candidates import Candidates, Plugin
from titlegen.search.methods.beam_plugins.pruning import widths
from titlegen.search.methods.beam_plugins.required import beams
from titlegen.search.space import Expansion


class FutureCost(Plugin):
    """The estimate needs a prefix's state, so the decoder reads twice the beam, and half stays."""

    siblings = 2

    def narrow(self, expansion: Expansion) -> Expansion:
        space, parents = self.space, expansion.parents
        assert space.future
        keys = parents.costs + self.options.future_cost * space.future.predict(parents.state)
        ranks = places(beams(space, parents.owners, parents.progress), keys)
        rows = np.flatnonzero(ranks < widths(space)[parents.owners])
        logprobs = expansion.logprobs[rows]
        return Expansion(parents.select(rows), logprobs, logprobs)

    def rank(self, candidates: Candidates) -> None:
        candidates.places[~self.space.ends(candidates.parents, candidates.moves)] *= self.siblings
