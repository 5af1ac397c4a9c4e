"""A language model of titles alone: trigrams with interpolated Kneser-Ney smoothing."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from titlegen.data.encoding import EncodedClaim
from titlegen.data.words import fold
from titlegen.runtime.parts.storage import SparseTable, unpack_words
from titlegen.runtime.stepping import Arrays

ORDER = 3
EDGE, RARE, FIRST_WORD = range(3)
"""Ids: what stands before and after a title, any word without an id, and the first with one."""


class TitleLanguageModel:
    def __init__(self, arrays: Arrays) -> None:
        self.weight = float(arrays["weight"])
        self._ids = unpack_words(arrays["words"], FIRST_WORD)
        self._size = FIRST_WORD + len(self._ids)
        self._rare_cost = np.log(float(arrays["rare_words"]))
        self._discounts = arrays["discounts"]
        self._counts = [
            SparseTable(arrays[f"gaps_{n}"], arrays[f"counts_{n}"]) for n in range(1, ORDER + 1)
        ]
        self._totals_before = [table.values.cumsum() - table.values for table in self._counts]

    def costs(
        self, claims: Sequence[EncodedClaim], titles: Sequence[Sequence[Sequence[str]]]
    ) -> list[NDArray[np.float64]]:
        """-log P(title), its end included."""
        every = [title for group in titles for title in group]
        keys = ngram_keys(every, self._ids)
        costs = self._rare_cost * (keys % self._size == RARE) - np.log(self._probabilities(keys))
        sizes = np.array([len(title) + 1 for title in every])
        totals = np.add.reduceat(costs, sizes.cumsum() - sizes)
        return np.split(totals, np.cumsum([len(group) for group in titles])[:-1])

    def _probabilities(self, longest_keys: NDArray[np.int64]) -> NDArray[np.float64]:
        probabilities = np.full(len(longest_keys), 1 / self._size)
        levels = zip(self._counts, self._totals_before, self._discounts, strict=True)
        for n, (counts, totals_before, discount) in enumerate(levels, 1):
            keys = longest_keys % self._size**n
            context = keys - keys % self._size
            start, end = counts.keys.searchsorted([context, context + self._size])
            total = totals_before[end] - totals_before[start]
            mass = np.maximum(counts[keys] - discount, 0) + discount * (end - start) * probabilities
            np.divide(mass, total, out=probabilities, where=total > 0)
        return probabilities


def ngram_keys(titles: Sequence[Sequence[str]], ids: Mapping[str, int]) -> NDArray[np.int64]:
    """The n-gram that ends at each word and at each title's end, as a number with ids for digits.

    So the n-grams of one context are neighbours, and a remainder is a shorter n-gram.
    """
    size, keys = FIRST_WORD + len(ids), []
    contexts = size ** (ORDER - 1)
    for title in titles:
        key = EDGE
        for id in [*(ids.get(fold(word), RARE) for word in title), EDGE]:
            key = key % contexts * size + id
            keys.append(key)
    return np.array(keys, dtype=np.int64)
