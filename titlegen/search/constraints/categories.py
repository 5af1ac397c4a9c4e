"""A title names only the categories that are claimed: no "and method" without a method claim."""

import re
from collections.abc import Collection, Sequence
from itertools import takewhile

from titlegen.data.application import Application
from titlegen.search.constraints.rule import Filter, Rule, Words
from titlegen.titles.categories import claimed_subjects, unclaimed_nouns
from titlegen.titles.english import ARTICLES, FUNCTION_WORDS, JOINS, PARTICIPLES
from titlegen.titles.roots import PARTS_OF_WORDS
from titlegen.titles.subject import NOUNS, Category

_PREPOSITIONS = (FUNCTION_WORDS - ARTICLES - {"and", "or"}) | PARTICIPLES
_AFTER_A_NOUN = FUNCTION_WORDS | PARTICIPLES | {",", "thereof", "therefor", "therewith"}
_OPENS_AN_ITEM = ARTICLES | {*JOINS, "or", "its", "their", "related", "associated"}
_NO_NOUN = re.compile(r"\w*(?:ing|ed|s|ly|able)|that|which|wherein|where|can|may")
_METHODS = frozenset(noun for noun, category in NOUNS.items() if category is Category.METHOD)
_MAKING = frozenset({"making", "manufacturing", "manufacture", "producing", "preparing"})
_MAKES = re.compile(r"making|manufactur|produc[it]|prepar|fabricat|forming|assembling|synthesi")


def claims_to_match(application: Application) -> Sequence[str]:
    """The claim set, or else a lone claim to a named product.

    A lone method, system or apparatus claim usually has the others beside it, unseen.
    """
    if application.claims:
        return application.claims
    subjects = claimed_subjects([application.claim])
    return [application.claim for subject in subjects if subject.category is Category.PRODUCT]


class ClaimedCategories(Rule):
    """An unclaimed category's noun may stay as the claims use it, within a title's subject.

    So method claims allow "Method for a power system", but not "Method and system".
    """

    def __init__(self, claims: Sequence[str], given: Collection[str]) -> None:
        subjects, text = claimed_subjects(claims), " ".join(claims).lower()
        unclaimed = unclaimed_nouns(subjects).difference(given)
        self._nouns = {noun for noun in unclaimed if noun[:5].rstrip("s") in text}
        self._nouns |= unclaimed & {"use", "uses"}  # "for use in" is any title's.
        self._never_first = {noun for noun in self._nouns if not _describes(noun, text)}
        absent = unclaimed - self._nouns
        # "… and method of manufacturing the same" is untrue of a method of retrofitting it.
        verbs = [subject.verb for subject in subjects if subject.category is Category.METHOD]
        if verbs and all(verbs) and not _MAKES.search(text):
            absent |= _MAKING.difference(given)
        self._has_one_method = len(verbs) == 1 and _METHODS.isdisjoint(given)
        self.filter = Filter(_category_words, {*NOUNS, *_MAKING} - absent)

    def barred(self, words: Words) -> Collection[str]:
        if not words or (words[-1] in _OPENS_AN_ITEM and _is_in_list(words)):
            is_named = self._has_one_method and ("method" in words or "methods" in words)
            return self._never_first | _METHODS if is_named else self._never_first
        return _AFTER_A_NOUN if words[-1] in self._nouns and _is_in_list(words) else ()

    def barred_last(self, words: Words) -> Collection[str]:
        return self._nouns if self._nouns and _is_in_list(words) else ()


def _is_in_list(words: Words) -> bool:
    """Whether the last words name one of the title's subjects, and not what it is for."""
    return _PREPOSITIONS.isdisjoint(takewhile(lambda word: word not in JOINS, reversed(words)))


def _describes(noun: str, text: str) -> bool:
    """Whether the text puts it before another noun, as in "process control"."""
    following = set(re.findall(rf"{noun} ([a-z]+)", text)) - _AFTER_A_NOUN
    return noun not in ("use", "method") and not all(map(_NO_NOUN.fullmatch, following))


def _category_words(word: str) -> list[str]:
    return [part for part in PARTS_OF_WORDS.findall(word) if part in NOUNS or part in _MAKING]
