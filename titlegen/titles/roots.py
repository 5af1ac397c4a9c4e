"""When two words are forms of one, and when two titles say the same."""

import re
from collections.abc import Iterable
from functools import lru_cache

from titlegen.data.words import fold
from titlegen.titles.english import FUNCTION_WORDS

_INFLECTIONS = ("ies", "ied", "ings", "ing", "ed", "es", "is", "s", "e", "y")
_DERIVATIONS = ("ion", "ment", "ier", "er", "or", "abl", "iv", "al", "all", "it", "anc", "enc")
ENDINGS = frozenset(first + last for first in ("", *_DERIVATIONS) for last in ("", *_INFLECTIONS))
_STEPS = (
    re.compile(rf"(?<=[a-z]{{3}})(?:{'|'.join(_INFLECTIONS)})$"),
    re.compile(rf"(?<=[a-z]{{4}})(?<!m(?=it))(?:{'|'.join(_DERIVATIONS)})$"),
    # What an ending changes: controlled, generation, magnetic, production, emission, analysed.
    re.compile(r"(?<=[a-z]{2}([a-z]))\1$|(?<=[a-z]{4})(?:icat|at|ic)$|(?<=duc)t$|(?<=mi)t$"),
    re.compile(r"(?<=[a-z]{3})[sz]$"),
)
PARTS_OF_WORDS = re.compile(r"[^\W_]+")
_SMALL_WORDS = FUNCTION_WORDS | {"between", "such", "its", "their", "thereof", "therefor"}


@lru_cache(maxsize=50_000)
def root(part: str) -> str:
    """What "detects", "detecting", "detection" and "detector" share. `part` is folded."""
    for step in _STEPS:
        part = step.sub("", part)
    return part


def twin_key(words: Iterable[str]) -> frozenset[str]:
    """Equal for titles that differ only in small words, inflection or order."""
    parts = PARTS_OF_WORDS.findall(fold(" ".join(words)))
    return frozenset(map(root, set(parts) - _SMALL_WORDS))
