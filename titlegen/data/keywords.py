"""The words of a claim that are worth a large network's time."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from titlegen.data.words import fold

_OPENS_THE_BODY = frozenset({":", ";", "comprising", "comprises", "consisting", "wherein"})
_LONGEST_PREAMBLE = 40
_IDLE_WORDS = """
    a an the said its their each such that which wherein whereby thereof therein thereby respective
    respectively first second third fourth one more least plurality configured adapted arranged
    substantially predetermined is are be being has have having comprising comprises including
    includes step steps at or and , ( )
"""
_FILLER = frozenset(_IDLE_WORDS.split())
_LABEL = re.compile(r"\((?:[a-z]|[ivx]+|\d+[a-z]?'?)\)")
_MOST_MENTIONS = 2


def keyword_places(words: Sequence[str]) -> Iterator[int]:
    """Places in `words`: all the preamble, then the body without its filler and its echoes."""
    mentions: Counter[str] = Counter()
    in_body, last = False, ""
    for place, word in enumerate(map(fold, words)):
        mentions[word] += 1
        is_idle = word in _FILLER or (mentions[word] > _MOST_MENTIONS and word != ";")
        if not (in_body and (is_idle or word == last or _LABEL.fullmatch(word))):
            yield place
            last = word
        in_body = in_body or word in _OPENS_THE_BODY or place >= _LONGEST_PREAMBLE
