"""What a network is told about each word of a claim, besides which word it is.

Most words worth copying into a title are too rare to have a good embedding. How they look, where
they stand and how often the claim repeats them says more.
"""

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from titlegen.data.words import fold


class Kind(IntEnum):
    """Which text of a patent is being read. Prediction always says `CLAIM`."""

    CLAIM = 0
    OTHER_CLAIM = 1
    ABSTRACT = 2


FEATURE_SIZES = {
    "suffix": 1024,
    "shape": 32,
    "rarity": 32,
    "repeats": 12,
    "pair_repeats": 6,
    "mention": 3,
    "clause": 8,
    "clauses_left": 3,
    "position": 20,
    "kind": len(Kind),
}
_LARGEST = np.array(list(FEATURE_SIZES.values())) - 1
_FIRST_ID = np.cumsum([0, *FEATURE_SIZES.values()])[:-1]
_CLAUSE_STARTS = frozenset(
    {":", ";", ".", "comprising", "comprises", "consisting", "wherein"}
    | {"characterized", "characterised"}
)
_INFLECTION = re.compile(r"(?<=\w{3})(?:ations?|ions?|ing|ed|ers?|ors?|es|e|s)$")


def describe(words: Sequence[str], ranks: NDArray[np.int32], kind: Kind) -> NDArray[np.int32]:
    """Feature ids, [len(ranks), features], for a claim's first words. Counts cover all `words`.

    `ranks` gives those first words' places in the vocabulary, and 0 for a word outside it.
    """
    stems, suffixes, shapes, starts_clause = zip(*map(looks, words), strict=True)
    repeats, pairs = Counter(stems), Counter(pairwise(stems))
    seen: Counter[str] = Counter()
    mentions = []
    for stem in stems:
        mentions.append(seen[stem])
        seen[stem] += 1
    clauses = np.cumsum(starts_clause)
    read = len(ranks)
    columns: list[Sequence[int] | NDArray] = [
        suffixes,
        shapes,
        2 * np.log2(ranks + 1),
        [repeats[stem] for stem in stems],
        [*(pairs[pair] for pair in pairwise(stems)), 0],
        mentions,
        clauses,
        clauses[-1] - clauses,
        2.5 * np.log2(np.arange(read) + 1),
        [kind] * read,
    ]
    values = np.array([column[:read] for column in columns], dtype=np.int32).T
    return (np.minimum(values, _LARGEST) + _FIRST_ID).astype(np.int32)


@lru_cache(maxsize=50_000)
def looks(word: str) -> tuple[str, int, int, bool]:
    """A word's stem, its suffix and shape as numbers, and whether it starts a clause."""
    folded = fold(word)
    traits = (
        word[0].isupper(),
        any(map(str.isupper, word[1:])),
        any(map(str.isdigit, word)),
        "-" in word,
        word[0] in "([",
    )
    suffix = zlib.crc32(ascii(folded[-3:]).encode()) % FEATURE_SIZES["suffix"]
    shape = sum(trait << bit for bit, trait in enumerate(traits))
    return _INFLECTION.sub("", folded), suffix, shape, folded in _CLAUSE_STARTS
