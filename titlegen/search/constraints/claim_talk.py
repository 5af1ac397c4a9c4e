"""The words of claims and abstracts that have no place in a title."""

import re
from collections.abc import Collection
from itertools import pairwise

from titlegen.search.constraints.rule import Filter, Phrases, Words

_WORDS = re.compile(
    r"said|aforesaid|where(?:in|by)|plurality|comprises|consisting|characteri[sz]ed|configured"
    r"|includes|provides|permits|allows|enables|relates|disclosed|described|invention|herein"
    r"|predetermined|seq|[acgtu]{20,}"  # The last is a sequence listing.
)
# Each is cut where it first shows itself, so that no search is led half-way into one.
_PHRASES = """
    at least, one or, one and, one of, in need, of claim, to claim, in claim, of claims,
    to claims, the steps, the step, effective amount, a first, a second, a method
"""
_PAIRS = {tuple(phrase.split()) for phrase in _PHRASES.split(",")} | {(",", "comprising")}


class ClaimTalk(Phrases):
    def __init__(self, given: Collection[Words]) -> None:
        """The drafter's own phrases, `given`, may say anything."""
        super().__init__(_PAIRS.difference(*map(pairwise, given)))
        self.filter = Filter(_as_talk, {word for phrase in given for word in phrase})


def _as_talk(word: str) -> Words:
    return (word,) if _WORDS.fullmatch(word) else ()
