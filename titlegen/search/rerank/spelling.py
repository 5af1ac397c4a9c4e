"""The cost of saying which word the unknown word stands for. It stands for many, so it is cheap."""

import math
from collections.abc import Sequence

from titlegen.data.encoding import EncodedClaim
from titlegen.data.vocabulary import UNKNOWN
from titlegen.data.words import fold
from titlegen.search.constraints.grounding import Grounding
from titlegen.search.hypothesis import Hypothesis
from titlegen.titles.roots import PARTS_OF_WORDS

_CHARACTER_COST = math.log(27)  # A blind guess among the letters and the word's end.


def spelling_cost(word: str) -> float:
    return _CHARACTER_COST * (len(word) + 1)


def with_spelling(claim: EncodedClaim, titles: Sequence[Hypothesis]) -> list[Hypothesis]:
    """A supplied word is picked from the application, else from the vocabulary, else spelt out."""
    first, vocabulary = claim.codec.token_count, claim.codec.vocabulary
    if not any(token >= first for title in titles for token in title.tokens):
        return list(titles)
    application = Grounding(claim)

    def cost(word: str) -> float:
        if application.has(fold(word)):
            return math.log(1 + len(application.roots))
        if len(parts := PARTS_OF_WORDS.findall(word)) > 1:
            return sum(map(cost, parts))
        return math.log(len(vocabulary)) + spelling_cost(word) * (vocabulary.id(word) == UNKNOWN)

    costs = (sum(cost(claim.word(t)) for t in title.tokens if t >= first) for title in titles)
    return [t.charged("spelling", c) if c else t for t, c in zip(titles, costs, strict=True)]
