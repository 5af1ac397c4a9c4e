"""Beam search: all prefixes of all claims, one `infdec.predict` call a step, keep the best.

Each option that bends it is a plug-in, in `beam_plugins/`.
"""

import numpy as np
from numpy.typing import NDArray

from titlegen.data.vocabulary import STOP
from titlegen.search.core.prefixes import Indices, Moves, Prefixes
from titlegen.search.methods.beam_plugins import plugins_for
from titlegen.search.methods.beam_plugins.candidates import Candidates, best_children
from titlegen.search.space import Expansion, Space

_FIRST_CHILDREN = 4


def search(space: Space) -> None:
    Beam(space).run(space.roots)


class Beam:
    def __init__(self, space: Space) -> None:
        self.space, self.width, self.plugins = space, space.options.width, plugins_for(space)
        siblings = self.width * max((plugin.siblings for plugin in self.plugins), default=1)
        self._count = max(siblings + 1, space.masks.least_children)  # One may be an ending.

    def run(self, prefixes: Prefixes) -> None:
        steps = 0
        while len(prefixes):
            parents, moves = self.step(prefixes)
            steps += 1
            goes_on = self.space.settle(parents, moves)
            for plugin in self.plugins:
                goes_on = plugin.going_on(parents.owners[moves.rows], moves.costs, steps, goes_on)
            prefixes = self.space.grow(parents, moves.select(goes_on))

    def step(self, prefixes: Prefixes) -> tuple[Prefixes, Moves]:
        """The moves that earn a place on the next beam, and the prefixes that they start from."""
        parents, logprobs, _ = self.read(prefixes)
        return parents, self.survivors(parents, logprobs)[0]

    def read(self, prefixes: Prefixes) -> Expansion:
        expansion = self.space.expand(prefixes)
        for plugin in self.plugins:
            expansion = plugin.narrow(expansion)
        return expansion

    def survivors(self, parents: Prefixes, logprobs: NDArray) -> tuple[Moves, Indices]:
        """They are taken out of `logprobs`, and come with their ranks among their siblings."""
        space, rows, count = self.space, np.arange(len(parents)), self._count
        for plugin in self.plugins:
            if children := plugin.children(parents, logprobs, count):
                return self.keep_best(parents, *children)
        if count <= 2 * _FIRST_CHILDREN:
            return self.keep_best(parents, *best_children(space, parents, rows, logprobs, count))

        # On a wide beam few parents place many children, and only those need a longer list.
        first = best_children(space, parents, rows, logprobs, _FIRST_CHILDREN)
        moves, ranks = self.keep_best(parents, *first)
        rows = moves.rows[ranks == _FIRST_CHILDREN - 1]
        if not len(rows):
            return moves, ranks
        more, lower = best_children(space, parents, rows, logprobs[rows], count - _FIRST_CHILDREN)
        ranks = np.append(ranks, lower + _FIRST_CHILDREN)
        return self.keep_best(parents, moves.joined(more), ranks)

    def keep_best(
        self, parents: Prefixes, moves: Moves, ranks: Indices, endings_take_places: bool = False
    ) -> tuple[Moves, Indices]:
        """Each claim's `width` cheapest moves. An ending earns a place without taking it up."""
        candidates = Candidates(
            parents,
            moves,
            ranks,
            beams=parents.owners[moves.rows],
            keys=moves.costs,
            places=np.full(len(ranks), self.width),
            is_eligible=moves.costs < np.inf,
            takes_place=(moves.tokens != STOP) | endings_take_places,
        )
        for plugin in self.plugins:
            plugin.rank(candidates)
        candidates = candidates.best_first()
        for plugin in self.plugins:
            plugin.prune(candidates)
        kept = candidates.is_eligible & (candidates.places_taken_before() < candidates.places)
        return candidates.moves.select(kept), candidates.ranks[kept]
