"""A title's subject words come from the application, and only its frame from the model."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property

from titlegen.data.encoding import EncodedClaim
from titlegen.data.words import fold
from titlegen.search.constraints.rule import Filter, Rule, Words
from titlegen.titles.english import FRAME
from titlegen.titles.roots import ENDINGS, PARTS_OF_WORDS, root

_ENDING_STARTS = {ending[:size] for ending in ENDINGS for size in range(len(ending) + 1)}
_TREATS = (("treating",), ("treatment", "of"))
_TREATED = re.compile(r"treat(ment(?! of))?(?:(?! compris)[^.:;]){0,120}")
_BEFORE_TREATMENT = 30


def subject_roots(word: str) -> list[str]:
    return [root(part) for part in PARTS_OF_WORDS.findall(word) if part not in FRAME]


class Grounding(Rule):
    """For one claim. What a title says is treated must also be what the application says is."""

    def __init__(self, claim: EncodedClaim, more: Iterable[str] = ()) -> None:
        """`more` are words that count as the application's."""
        parts = claim.application
        texts = (" ".join(claim.words), *parts.claims, parts.abstract, parts.field)
        self._text, self._more = fold(" . ".join(texts)), set(more)
        # Most words occur many times, and splitting at spaces is far quicker than the pattern.
        self._parts = set(PARTS_OF_WORDS.findall(" ".join({*self._text.split(), *self._more})))
        self.roots = set(map(root, self._parts))
        self.filter = Filter(subject_roots, self.roots)

    def has(self, word: str) -> bool:
        return self.roots.issuperset(subject_roots(word))

    def only(self, words: Words) -> Collection[str] | None:
        return self._treated if words[-1:] in _TREATS or words[-2:] in _TREATS else None

    @cached_property
    def _treated(self) -> set[str]:
        """The words near "treat". Those before it count for the sake of "water treatment"."""
        near = " ".join(
            self._text[max(0, found.start() - _BEFORE_TREATMENT * bool(found[1])) : found.end()]
            for found in _TREATED.finditer(self._text)
        )
        words = {*near.split(), *PARTS_OF_WORDS.findall(near)}
        return {",", *FRAME, *self._more, *words, *(f"{word}s" for word in words)}

    def may_start(self, text: str) -> bool:
        """Whether some word of the application could start so."""
        *whole, last = re.split(r"[\W_]+", text)
        if not all(map(self.has, whole)):
            return False
        stems = (last[:size] for size in range(len(last) + 1) if last[size:] in _ENDING_STARTS)
        return last in self._starts or not self.roots.isdisjoint(map(root, stems))

    @cached_property
    def _starts(self) -> set[str]:
        return {part[:size] for part in self._parts | FRAME for size in range(len(part) + 1)}
