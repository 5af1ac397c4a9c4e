"""A beam that advances a word at a time, however many steps the word takes (Stern, 2017)."""

import numpy as np
from numpy.typing import NDArray

from titlegen.search.core.prefixes import Moves, Prefixes, Store
from titlegen.search.methods import beam
from titlegen.search.space import Space


def search(space: Space) -> None:
    if word_ends := space.masks.word_ends:
        _WordBeam(space, *word_ends).run(space.roots)
    else:
        beam.search(space)  # Every step ends a word.


class _WordBeam(beam.Beam):
    def __init__(self, space: Space, only_ending: NDArray, only_inside: NDArray) -> None:
        super().__init__(space)
        self._only_ending, self._only_inside = only_ending, only_inside

    def step(self, prefixes: Prefixes) -> tuple[Prefixes, Moves]:
        """Finish each prefix's last word. Each pass of the loop is a bucket, one step longer.

        A bucket's best ways to end the word are fast-tracked: they wait for the next word's beam
        whatever their rank among the tokens that go on.
        """
        store = None
        nothing = np.zeros(0, dtype=np.intp)
        waiting, ranks = Moves(nothing, nothing, np.zeros(0)), nothing
        while store is None or len(prefixes):
            parents, logprobs, _ = self.read(prefixes)
            if store is None:
                store, first_row = Store(parents), 0
            else:
                first_row = store.add(parents)
            ending, new_ranks = self.survivors(parents, logprobs + self._only_ending)
            joined = waiting.joined(ending._replace(rows=ending.rows + first_row))
            waiting, ranks = self.keep_best(store.prefixes, joined, np.append(ranks, new_ranks))

            # A word goes on only while it ranks among the ones that have ended.
            inside, new_ranks = self.survivors(parents, logprobs + self._only_inside)
            joined = waiting.joined(inside._replace(rows=inside.rows + first_row))
            best, _ = self.keep_best(
                store.prefixes, joined, np.append(ranks, new_ranks), endings_take_places=True
            )
            goes_on = self._only_inside[best.tokens] == 0
            prefixes = self.space.grow(store.prefixes, best.select(goes_on))
        return store.prefixes, waiting
