"""ROUGE-L between every two titles of a list."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from titlegen.data.words import fold

_BITS = 64
_PIECE = re.compile(r"[^\W_]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ations?|ions?|ings?|ed|ies|es|e|y|(?<!s)s)$")


def overlaps(titles: Sequence[Sequence[str]]) -> NDArray[np.float64]:
    """[titles, titles]: the F-measure of the longest common subsequence of their first 64 stems.

    A title's positions are the bits of one integer, so a word of every title is matched against
    all of every other in a few array operations (Crochemore and others, 2001).
    """
    numbers: dict[str, int] = {}
    coded = [
        [numbers.setdefault(stem, len(numbers) + 1) for word in title for stem in stems(word)]
        for title in titles
    ]
    sizes = np.minimum([len(code) for code in coded], _BITS)
    longest = int(sizes.max())
    table = np.array([(code + [0] * longest)[:longest] for code in coded], dtype=np.intp)
    positions = np.zeros((len(numbers) + 1, len(titles)), dtype=np.uint64)
    bits = np.uint64(1) << np.arange(longest, dtype=np.uint64)
    np.bitwise_or.at(positions, (table, np.arange(len(titles))[:, None]), bits)
    positions[0] = 0
    unmatched = np.full((len(titles), len(titles)), ~np.uint64(0))
    for column in table.T:
        matches = unmatched & positions[column]
        unmatched = (unmatched + matches) | (unmatched - matches)
    return 2.0 * np.bitwise_count(~unmatched) / np.maximum(sizes[:, None] + sizes, 1)


@lru_cache(maxsize=20_000)
def stems(word: str) -> tuple[str, ...]:
    """As in ROUGE, a compound is several words and a comma is none."""
    return tuple(_ENDING.sub("", piece) for piece in _PIECE.findall(fold(word)))
