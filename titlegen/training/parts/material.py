"""What the parts learn from, prepared once for all of them."""

import random
import sys
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from titlegen.data.application import Application
from titlegen.data.encoding import Codec, EncodedClaim
from titlegen.data.pairs import claim_key
from titlegen.data.record import Record
from titlegen.data.words import title_words
from titlegen.evaluation.metrics import rouge_l
from titlegen.runtime.titler import Titler
from titlegen.search import SearchOptions
from titlegen.training.corpus import Corpus

MOST_TRAIN, MOST_VALID = 40_000, 1000
POOL_SIZE = 10


class Pair(NamedTuple):
    claim: EncodedClaim
    title: list[str]
    is_abstract: bool


class Pool(NamedTuple):
    """The model's best titles for a validation claim."""

    claim: EncodedClaim
    titles: list[list[str]]
    scores: list[float]
    rouge_l: list[float]


@dataclass(frozen=True)
class Material:
    model: Titler
    corpus: Corpus

    @property
    def seed(self) -> int:
        return self.corpus.seed

    @cached_property
    def train(self) -> list[Pair]:
        """Distinct pairs in random order, with abstracts only where claims run out."""
        pairs, rows = self.corpus.train, array("i", range(len(self.corpus.train)))
        random.Random(self.seed).shuffle(rows)
        records = (
            record
            for is_abstract in (False, True)
            for row in reversed(rows)
            if (record := pairs[row]).is_abstract == is_abstract
        )
        return list(map(self._pair, islice(_distinct(records), MOST_TRAIN)))

    @cached_property
    def valid(self) -> list[Pair]:
        return list(map(self._pair, self.corpus.valid[:MOST_VALID]))

    @cached_property
    def pools(self) -> list[Pool]:
        options, pools = self._plain_beam(), []
        for batch in batches(self.valid):
            rankings = self.model.search([pair.claim for pair in batch], options)
            for (claim, real, _), found in zip(batch, rankings, strict=True):
                titles = [list(map(claim.word, title.tokens)) for title in found]
                rouge = [rouge_l(" ".join(real), " ".join(title)) for title in titles]
                pools.append(Pool(claim, titles, [title.score for title in found], rouge))
        return [pool for pool in pools if pool.titles]

    def _plain_beam(self) -> SearchOptions:
        """With the model's length rule, but nothing that needs a part."""
        own = self.model.options()
        rule = "none" if own.length_norm == "predicted" else own.length_norm
        return SearchOptions(k=POOL_SIZE, length_norm=rule, length_penalty=own.length_penalty)

    def _pair(self, record: Record) -> Pair:
        claim = self.model.codec.read(Application.of(record))
        # Many pairs are held at once, and share most of their words.
        claim = replace(claim, words=list(map(sys.intern, claim.words)))
        return Pair(claim, title_words(record.title or ""), record.is_abstract)


def batches(pairs: Iterable[Pair]) -> list[list[Pair]]:
    """Claims of a like length together, which spares padding."""
    ordered = sorted(pairs, key=lambda pair: len(pair.claim.ids))
    size = Codec.claims_at_once
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]


def _distinct(records: Iterable[Record]) -> Iterator[Record]:
    seen: set[tuple[bytes, bytes]] = set()
    for record in records:
        if (key := (claim_key(record.claim), claim_key(record.title or ""))) not in seen:
            seen.add(key)
            yield record
