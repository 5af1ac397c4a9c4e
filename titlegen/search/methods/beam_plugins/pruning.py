"""What leaves a beam other than by its rank, and what stays without taking a place."""

import numpy as np

from titlegen.data.vocabulary import STOP
from titlegen.search.core.prefixes import Costs, Indices
from titlegen.search.core.ranks import group_starts
from titlegen.search.methods.beam_plugins.candidates import Candidates, Flags, Plugin
from titlegen.search.space import Space


class Threshold(Plugin):
    """Drop a move that is too far behind its beam's best (Steinbiss, 1994)."""

    def prune(self, candidates: Candidates) -> None:
        costs = candidates.moves.costs
        best = costs[group_starts(candidates.beams)]
        candidates.is_eligible &= costs <= best + (self.options.beam_threshold or 0)


class ScoreThreshold(Plugin):
    """Drop a prefix that is too far behind the best finished title (Wu and others, 2016).

    It waits for k titles, and spares a prefix that is as far ahead of the k-th, so that a list is
    neither short nor filled with poor ones. To have k sooner, it keeps every ending that competes.
    """

    def rank(self, candidates: Candidates) -> None:
        if not self.options.shrink:  # There, each would cost the beam a place.
            candidates.places[candidates.moves.tokens == STOP] = len(candidates.places)

    def going_on(self, owners: Indices, costs: Costs, steps: int, goes_on: Flags) -> Flags:
        finished, margin = self.space.finished, self.options.score_threshold
        worst = np.maximum(finished.firsts + margin, finished.lasts - margin)
        return goes_on & (self.space.scorer.if_ended(owners, steps, costs) <= worst[owners])


class Shrinking(Plugin):
    """The classic beam: each finished title keeps its place for good."""

    def rank(self, candidates: Candidates) -> None:
        candidates.places = widths(self.space)[candidates.parents.owners[candidates.moves.rows]]
        # An ending may prove a twin, which keeps no place, so the beam narrows only afterwards.
        candidates.takes_place |= not self.options.distinct

    def going_on(self, owners: Indices, costs: Costs, steps: int, goes_on: Flags) -> Flags:
        return goes_on & (widths(self.space)[owners] > 0)


class Provisional(Plugin):
    """A move that the masks can't judge yet keeps no other off the beam."""

    def prune(self, candidates: Candidates) -> None:
        takes = candidates.takes_place & candidates.is_eligible
        moves, beams = candidates.moves.select(takes), candidates.beams[takes]
        masks, titles = self.space.masks, self.space.finished.spelt
        candidates.takes_place[takes] = ~masks.provisional(candidates.parents, moves, beams, titles)


class EarlyStopping(Plugin):
    """Drop what can no longer reach the list, in a way that changes no title.

    Where cost alone ranks a beam, a hopeless prefix only keeps out others as hopeless. Otherwise
    its place could go to one that wins, so a claim's prefixes go all at once.
    """

    def going_on(self, owners: Indices, costs: Costs, steps: int, goes_on: Flags) -> Flags:
        space, options = self.space, self.options
        bounds = space.scorer.bound(owners, steps, costs)
        is_hopeful = goes_on & (bounds <= space.finished.cutoffs[owners])
        if not (options.shrink or options.diversity or options.future_cost or options.require):
            return is_hopeful
        return goes_on & (np.bincount(owners[is_hopeful], minlength=len(space.claims))[owners] > 0)


def widths(space: Space) -> Indices:
    """The places on each claim's beam."""
    options, count = space.options, len(space.claims)
    if not options.shrink:
        return np.full(count, options.width)
    return options.width - np.fromiter(map(space.finished.count, range(count)), np.intp)
