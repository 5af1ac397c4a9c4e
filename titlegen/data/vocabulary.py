"""One vocabulary for claims and titles."""

import heapq
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise, repeat
from operator import itemgetter
from typing import Self

from titlegen.data.words import fold

MARKERS = ("<pad>", "<unknown>", "startseq", "stopseq")
PAD, UNKNOWN, START, STOP = range(len(MARKERS))


class Vocabulary:
    """The markers, then words in their usual spelling, most frequent first."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = (*MARKERS, *words)
        # Markers have no entry, so the word "stopseq" in a claim is only text.
        self._ids = {fold(word): id for id, word in enumerate(words, len(MARKERS))}

    def __len__(self) -> int:
        return len(self.words)

    def id(self, word: str) -> int:
        return self._ids.get(fold(word), UNKNOWN)

    def ids(self, folded: Iterable[str]) -> list[int]:
        return list(map(self._ids.get, folded, repeat(UNKNOWN)))

    @classmethod
    def fit(cls, pairs: Iterable[tuple[Sequence[str], Sequence[str]]], size: int) -> Self:
        """Keep the `size` commonest words of (claim words, title words) pairs."""
        from titlegen.data.scratch import Counts  # Prediction needs no SQLite.

        in_claims, in_titles, spellings = Counts(), Counts(), Counts()
        for claim, title in pairs:
            in_claims.update(map(fold, set(claim)))
            in_titles.update(map(fold, set(title)))
            spellings.update(set(telling_spellings(claim)))
        # Claims are far longer, and would otherwise crowd out the words that titles need.
        title_weight = in_claims.total() / max(in_titles.total(), 1)
        weighted = ((word, title_weight * count) for word, count in in_titles.items())
        by_word = groupby(heapq.merge(in_claims.items(), weighted), itemgetter(0))
        costs = ((-sum(count for _, count in counts), word) for word, counts in by_word)
        usual = {word: (0, word) for _, word in heapq.nsmallest(size, costs)}
        for spelling, count in spellings.items():
            if (word := fold(spelling)) in usual:
                usual[word] = max(usual[word], (count, spelling))
        return cls([spelling for _, spelling in usual.values()])


def telling_spellings(words: Sequence[str]) -> list[str]:
    """The words whose capitals mean something: not a sentence's first, nor text in capitals."""
    if sum(map(str.isupper, words)) > sum(map(str.islower, words)):
        return []
    return [
        word
        for before, word in pairwise([".", *words])
        if before not in (".", ":", ";") or not is_capitalised(word)
    ]


def is_capitalised(word: str) -> bool:
    return word[0].isupper() and word[1:] == word[1:].lower()
