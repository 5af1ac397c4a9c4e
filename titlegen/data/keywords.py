"""The words of an application that are worth a large network's time."""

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
_LONGEST_PROSE = 200
_FORMULA = re.compile(
    r"(?<!\S)(?:(?:the |this )?(?:present |instant )?(?:invention|disclosure|application)"
    r"(?= (?:\w+ly )?(?:relates|pertains|concerns|provides|discloses|is|in general))"
    r"|the present (?:invention|disclosure)|(?:relates?|pertains?|(?:is|are) directed)"
    r"(?: generally| in general)? to|generally"
    r"|(?:, )?(?:and )?(?:, )?more (?=particularly|specifically)\w+"
    r"|the (?:technical )?field of|herein|said|a plurality of|at least one|one or more"
    r"|\((?:[a-z]|\d+[a-z]?)\))(?!\S)"
)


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


def prose_places(words: Sequence[str]) -> Iterator[int]:
    """Places in an abstract or a field. Titles quote these, so only the formulas are dropped."""
    text = " ".join(word.lower().replace(" ", "_") for word in words[:_LONGEST_PROSE])
    idle: set[int] = set()
    for formula in _FORMULA.finditer(text):
        first = text.count(" ", 0, formula.start())
        idle.update(range(first, first + formula[0].count(" ") + 1))
    return (place for place in range(min(len(words), _LONGEST_PROSE)) if place not in idle)
