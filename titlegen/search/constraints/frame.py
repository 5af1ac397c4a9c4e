"""The frame must make sense: a model that is kept from other words falls back on its words."""

from collections.abc import Collection
from itertools import pairwise

from titlegen.search.constraints.rule import Rule, Words
from titlegen.titles.english import ARTICLES, FRAME, JOINS, is_action, leading_phrase
from titlegen.titles.subject import NOUNS

_DROPPED_BY_OFFICES = ARTICLES | {"improved", "novel"}
_NEEDS_MORE = {
    "the": ("treatment", "preparation", "production", "manufacture", "use"),
    "for": ("use",),
    "and": ("uses",),
}
_NOT_BEFORE_THE_SAME = frozenset({"in", "as", "and", "treating"})
_LISTED = FRAME.union(NOUNS, JOINS, ["computer", "storage", "mediums", "equipment"])
_LINKS = frozenset({*JOINS, *ARTICLES})


class SensibleFrame(Rule):
    def __init__(self, claim_words: Collection[str], given: Collection[str]) -> None:
        self._openings = _DROPPED_BY_OFFICES.difference(given)
        self._has_subject = any(
            word.isalnum() and word.lower() not in FRAME for word in claim_words
        )

    def barred(self, words: Words) -> Collection[str]:
        if len(words) < 2:
            return () if words else self._openings
        if words[-1] == "the" and not _may_be_the_same(words):
            return ("same",)
        if words[-1] in ("of", "in", "as") and not _may_be_the_same((*words, "the")):
            return ("same",)
        if words[-1] in _LINKS:  # "Method and a method", "a valve and a valve"
            last = next((word for word in reversed(words) if word not in _LINKS), "")
            is_joined = words[-1] in JOINS or words[-2] in JOINS
            is_item = words[-1] in ARTICLES and (words[-1], last) in pairwise(words)
            return (last,) if is_joined and (is_item or last in NOUNS or is_action(last)) else ()
        # "Support apparatus, support apparatus"
        is_echo = len(words) > 3 and words[-2] in JOINS and words[-1] == words[-4]
        return words[-3:-2] if is_echo and words[-3] in NOUNS else ()

    def barred_last(self, words: Words) -> Collection[str]:
        if self._has_subject and FRAME.issuperset(words):
            return FRAME  # "Method and apparatus" names no invention.
        if self._has_subject and "," in words and _LISTED.issuperset(words):
            return _LISTED  # Nor does "Method, system and storage medium".
        if not words:
            return ()
        return (*_NEEDS_MORE.get(words[-1], ()), *_closing_echo(words))


def _closing_echo(words: Words) -> Words:
    """The word that would make "Chest brace for using a chest brace" of a title with one item."""
    if words[-1] not in _LINKS and words[-1] not in words[:-1]:
        return ()
    subject = tuple(leading_phrase(words))
    start = len(words) - len(subject)
    is_due = start > 0 and words[start + 1 :] == subject[:-1]
    return subject[-1:] if is_due and "and" not in words and "," not in words else ()


def _may_be_the_same(words: Words) -> bool:
    """As in "manufacture of the same", but not "circuit of the same"."""
    if words[-2] == "of" and len(words) > 2:
        return words[-3] != "treatment" and (words[-3] in FRAME or is_action(words[-3]))
    return words[-2] not in _NOT_BEFORE_THE_SAME
