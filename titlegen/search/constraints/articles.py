"""A model can copy "an" from "an electric vehicle", and then leave out "electric"."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from itertools import pairwise

from titlegen.search.constraints.rule import Rule, Words

# Only where the spelling tells the sound: not "hour", "unit", "one-way", "LED" or "n-type".
_CANNOT_FOLLOW = {
    "a": re.compile(r"(?!one|once|eu)(?!and$|its$|in(?:to)?$|onto$)[aeio][a-z]{2}"),
    "an": re.compile(r"[b-df-gj-np-tvwyz](?=[a-z]{0,2}[aeiouy])[a-z]{2}"),
}


class Articles(Rule):
    def __init__(self, claim_words: Sequence[str], given: Collection[str]) -> None:
        @cache
        def after(article: str) -> set[str]:
            written = {word for before, word in pairwise(claim_words) if before.lower() == article}
            return set(filter(_CANNOT_FOLLOW[article].match, set(claim_words))) - written - {*given}

        self._after = after

    def barred(self, words: Words) -> Collection[str]:
        return self._after(words[-1]) if words and words[-1] in _CANNOT_FOLLOW else ()
