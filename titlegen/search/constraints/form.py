"""The rules of form: no stray mark, no stutter, and no start or end on a word such as "of"."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from titlegen.data.encoding import EncodedClaim
from titlegen.data.words import is_word
from titlegen.search.constraints.rule import Filter, Rule, Words
from titlegen.search.settings import Settings
from titlegen.titles.names import symbol_names

_JOINING = ", and or nor but and/or of wherein whereby which that than comprising comprises is are"
_BACKWARD = "thereof therefor therefrom therewith thereto"
_FORWARD = """
    a an the said its their each such for to with without in on at by from into onto via as between
    among during through within upon against under over per towards toward whose when where while
    be being has have having comprise including includes containing consisting using utilizing
    employing based according
"""
CANNOT_OPEN = frozenset(_JOINING.split() + _BACKWARD.split())
CANNOT_CLOSE = frozenset(_JOINING.split() + _FORWARD.split())
_PLACED = CANNOT_OPEN | CANNOT_CLOSE
_LIST_LABEL = re.compile(r"[(\[](?:[a-z]\d?|[ivx]{2,4}|\d{1,3})'?[)\]]")
_SHORTEST_SINGULAR = 3  # "as" is no plural of "a".


class Form(Rule):
    def __init__(self, claim: EncodedClaim, options: Settings) -> None:
        self._names = spared_names(claim, options)
        self._labels = {symbol for _, symbol in self._names if is_stray(symbol)}
        self.filter = Filter(_as_stray, self._labels)

    def barred(self, words: Words) -> Collection[str]:
        if not words:
            return CANNOT_OPEN | self._labels
        last = words[-1]
        barred = [last, *_other_numbers(last)]
        if words.count(last) > 1:
            for size in range(2, (len(words) + 3) // 2):
                if words[1 - size :] == words[1 - 2 * size : -size]:
                    barred.append(words[-size])
        if self._labels:
            barred += self._labels - self._spared(last)
        return barred

    def barred_last(self, words: Words) -> Collection[str]:
        barred = CANNOT_CLOSE - self._spared(words[-1]) if self._names and words else CANNOT_CLOSE
        half, is_odd = divmod(len(words), 2)
        if words and not is_odd and words[half:] == ("and", *words[: half - 1]):
            return barred | {words[half - 1]}  # "Gear pump and gear pump"
        return barred

    def _spared(self, before: str) -> set[str]:
        return {symbol for noun, symbol in self._names if noun == before}


def spared_names(claim: EncodedClaim, options: Settings) -> set[tuple[str, str]]:
    """The names, of the claim or the drafter, whose second word the rules would misread."""
    texts = (claim.words, options.prefix_words, *options.required)
    return {name for words in texts for name in symbol_names(words) if name[0] not in _PLACED}


def is_stray(word: str) -> bool:
    """Whether a folded word is a lone mark other than a comma, or a list label."""
    if word.isalnum() or word == ",":
        return False
    return not is_word(word) or bool(_LIST_LABEL.fullmatch(word))


def _as_stray(word: str) -> Words:
    return (word,) if is_stray(word) else ()


def _singulars(word: str) -> Iterable[str]:
    if not word.endswith("s") or word.endswith("ss"):
        return ()
    stems = (word[:-1], word[:-2], word[:-3] + "y")
    return [stem for stem in stems if _plural(stem) == word]


def _plural(word: str) -> str | None:
    if len(word) < _SHORTEST_SINGULAR:
        return None
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return word + "es"
    return word[:-1] + "ies" if word[-1] == "y" and word[-2] not in "aeou" else word + "s"


@lru_cache(maxsize=20_000)
def _other_numbers(word: str) -> tuple[str, ...]:
    return tuple(filter(None, (_plural(word), *_singulars(word))))
