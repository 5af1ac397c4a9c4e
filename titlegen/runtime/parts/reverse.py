"""P(claim | title). Added to the model's own cost, it ranks by mutual information (Li 2016).

A word-alignment model like IBM's Model 1. Each stem of the claim has one of three origins, in
shares that depend on its position: claims in general, a copy of one of the title's stems, or a
translation of one.
"""

from collections.abc import Sequence
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from titlegen.data.encoding import EncodedClaim
from titlegen.runtime.parts.storage import SparseTable, unpack_words
from titlegen.runtime.stepping import Arrays
from titlegen.titles.overlap import stems

RARE, FIRST_STEM = range(2)
"""Ids: any stem without one of its own, and the first with one."""


class ReverseModel:
    def __init__(self, arrays: Arrays) -> None:
        self.weight = float(arrays["weight"])
        self._ids = unpack_words(arrays["stems"], FIRST_STEM)
        self._background = np.exp(-arrays["background_costs"])
        self._translations = SparseTable(arrays["gaps"], np.exp(-arrays["translation_costs"]))
        self._leftovers, self._shares = arrays["leftovers"], arrays["shares"]
        self._emphasis = arrays["emphasis"].astype(np.float64)

    def costs(
        self, claims: Sequence[EncodedClaim], titles: Sequence[Sequence[Sequence[str]]]
    ) -> list[NDArray[np.float64]]:
        """The mean -log P(stem | title) of the claim's first stems. The earliest weigh most."""
        return [self._costs(claim, group) for claim, group in zip(claims, titles, strict=True)]

    def _costs(self, claim: EncodedClaim, titles: Sequence[Sequence[str]]) -> NDArray[np.float64]:
        read = first_stems(claim.words, len(self._shares))
        split = [first_stems(title) for title in titles]
        sources = {stem: row for row, stem in enumerate(dict.fromkeys(chain(*split)))}
        # Titles share most of their stems, so each stem meets the claim only once.
        alignments = np.zeros((len(titles), len(sources)))
        for alignment, title in zip(alignments, split, strict=True):
            for stem in title:
                alignment[sources[stem]] += 1 / len(title)
        claim_ids, source_ids = self._encode(read), self._encode(list(sources))[:, None]
        background = self._background[claim_ids]
        is_copy = np.arange(len(sources))[:, None] == [sources.get(stem, -1) for stem in read]
        translated = self._translations[source_ids * len(self._background) + claim_ids]
        translated += self._leftovers[source_ids] * background
        general, copying, translating = self._shares[: len(read)].T
        from_title = alignments @ (copying * is_copy + translating * translated)
        emphasis = self._emphasis[: len(read)]
        return -np.log(general * background + from_title) @ (emphasis / emphasis.sum())

    def _encode(self, stems: Sequence[str]) -> NDArray[np.int64]:
        return np.array([self._ids.get(stem, RARE) for stem in stems], dtype=np.int64)


def first_stems(words: Sequence[str], count: int | None = None) -> list[str]:
    return list(islice(chain.from_iterable(map(stems, words)), count))
