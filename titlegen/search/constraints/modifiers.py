"""A phrase can't stop on a word that only ever qualifies another: "Method of forming floral"."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from titlegen.data.words import fold_all
from titlegen.search.constraints.form import CANNOT_CLOSE
from titlegen.search.constraints.rule import Rule, Words
from titlegen.titles.english import FRAME

_PREPOSITIONS = frozenset({"for", "of", "with", "in", "using"})
_OTHERS = """
    can may will would should also further then so not was were thereby therein thereto about over
    after before along around relative capable suitable useful adjacent more less made held if
    includes provides allows uses receives determines generates contains enables performs defines
    include provide allow receive determine generate contain enable perform define
"""
_NO_NOUN = CANNOT_CLOSE.union(FRAME, _OTHERS.split())
_ADJECTIVE = re.compile(r"..+(?:al|ic|ous|ive|ble|ed|ing|ary|lar|ent|ant|less|ful|ly)|.+-.*[^s]")
_VERB_OR_MARK = re.compile(r".*(?:ing|ed|ly|able|ible)|[\W\d].*")


class WholePhrases(Rule):
    """Such a word looks like an adjective, and a noun follows each of its mentions."""

    def __init__(self, claim_words: Sequence[str], given: Collection[str]) -> None:
        words = fold_all(claim_words)
        pairs = zip(words, [*words[1:], "."], strict=True)
        heads = {word for word, after in pairs if _ends_a_phrase(after)}
        heads |= {word.removesuffix("s") for word in heads} | FRAME
        self._modifiers = set(filter(_ADJECTIVE.fullmatch, set(words) - heads)).difference(given)

    def barred(self, words: Words) -> Collection[str]:
        return _PREPOSITIONS if words and words[-1] in self._modifiers else ()

    def barred_last(self, words: Words) -> Collection[str]:
        return self._modifiers


@lru_cache(maxsize=50_000)
def _ends_a_phrase(following: str) -> bool:
    return following in _NO_NOUN or bool(_VERB_OR_MARK.fullmatch(following))
