"""The moves that compete for a beam, and the points at which a plug-in has its say."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from titlegen.search.core.prefixes import Costs, Indices, Moves, Prefixes
from titlegen.search.core.ranks import group_starts, take_best
from titlegen.search.space import Expansion, Space

Flags = NDArray[np.bool_]
Children = tuple[Moves, Indices]
"""Moves, with their ranks among their siblings."""


@dataclass(slots=True)
class Candidates:
    """Beside `parents`, each field has an entry for each move."""

    parents: Prefixes
    moves: Moves
    ranks: Indices
    beams: Indices
    """The beam that it competes for."""
    keys: Costs
    """What it competes by."""
    places: Indices
    """How many its beam has."""
    is_eligible: Flags
    takes_place: Flags

    def best_first(self) -> "Candidates":
        order = np.lexsort((self.keys, self.beams))
        arrays: tuple[NDArray, ...] = self.ranks, self.beams, self.keys, self.places
        arrays += self.is_eligible, self.takes_place
        return Candidates(self.parents, self.moves.select(order), *(a[order] for a in arrays))

    def places_taken_before(self) -> Indices:
        takes = self.takes_place & self.is_eligible
        taken = takes.cumsum() - takes
        return taken - taken[group_starts(self.beams)]


class Plugin:
    """Its methods are called in this order at each step, and by default change nothing."""

    siblings = 1
    """How many times the beam's width of each row's children must compete."""

    def __init__(self, space: Space) -> None:
        self.space, self.options = space, space.options

    def narrow(self, expansion: Expansion) -> Expansion:
        """Drop prefixes that the decoder has just read."""
        return expansion

    def children(self, parents: Prefixes, logprobs: NDArray, count: int) -> Children | None:
        """The moves that compete, if they are other than each row's `count` best."""
        return None

    def rank(self, candidates: Candidates) -> None:
        """Change the beams, keys or places."""

    def prune(self, candidates: Candidates) -> None:
        """With each beam's best first, change which are eligible or take a place."""

    def going_on(self, owners: Indices, costs: Costs, steps: int, goes_on: Flags) -> Flags:
        """Drop survivors, now that the step's endings are among the finished titles."""
        return goes_on


def best_children(
    space: Space, parents: Prefixes, rows: Indices, logprobs: NDArray, count: int
) -> Children:
    """Take each row's best children out of `logprobs`."""
    columns, best = take_best(logprobs, count)
    return as_children(parents, rows, space.columns.tokens(parents.owners[rows], columns), best)


def as_children(parents: Prefixes, rows: Indices, tokens: Indices, logprobs: NDArray) -> Children:
    """From tables with a line for each of `rows`, best first."""
    count = tokens.shape[1]
    rows = rows.repeat(count)
    moves = Moves(rows, tokens.ravel(), parents.costs[rows] - logprobs.ravel())
    return moves, np.arange(len(rows)) % count
