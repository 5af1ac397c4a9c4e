"""The categories that an application claims, and titles that name them."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from titlegen.data.words import claim_words
from titlegen.titles.english import JOINS, leading_phrase, without_article
from titlegen.titles.rewording import rewrites
from titlegen.titles.subject import ACTIVITIES, NOUNS, Category, Subject, is_thing, subject_of

_Words = Sequence[str]

_OPENING = re.compile(r"(?:(?!claims? \d|compris)[^:;]){0,240}", re.IGNORECASE)
_THINGS = {Category.SYSTEM, Category.APPARATUS, Category.PRODUCT}
_CLAIMED_BY = {
    Category.METHOD: {Category.METHOD},
    Category.USE: set(ACTIVITIES),
    Category.SYSTEM: _THINGS,
    Category.APPARATUS: _THINGS,
    Category.COMPOSITION: {Category.COMPOSITION, Category.PRODUCT},
    Category.PROGRAM: {Category.PROGRAM},
}
"""The claims that entitle a title to name each category."""


def claimed_subjects(claims: Iterable[str]) -> list[Subject]:
    """A dependent claim counts too, since it may have its own: "Use of the dye of claim 1"."""
    own = (claim for claim in claims if not (claim.startswith("The ") and "claim" in claim))
    openings = dict.fromkeys(found[0] for found in map(_OPENING.match, own) if found)
    return list(filter(None, map(subject_of, map(claim_words, openings))))


def unclaimed_nouns(subjects: Sequence[Subject]) -> set[str]:
    """None, if no claim's subject could be read."""
    claimed = {subject.category for subject in subjects}
    names = {word[:4] for subject in subjects for word in subject.name}  # "culture medium"
    unclaimed = (noun for noun, kind in NOUNS.items() if claimed.isdisjoint(_CLAIMED_BY[kind]))
    return {noun for noun in unclaimed if subjects and noun[:4] not in names}


def category_titles(title_words: _Words, subjects: Sequence[Subject]) -> list[list[str]]:
    """Rewrites of a title that name more of `subjects_to_name`, for a model to choose from."""
    title = without_article(title_words)
    named = count_named(title, subjects)
    if named == len(subjects) or len(subjects) < 2 or not leading_phrase(title):
        return []
    found = [title] if named > 1 else []
    found += map(list, rewrites(title, subjects))
    for words in list(found):
        if len(missing := _unnamed(words, subjects)) == 1 < len(subjects) - 1:
            found.append([*words, ",", "and", *missing[0].name])
    distinct = map(list, dict.fromkeys(map(tuple, found)))
    return [words for words in distinct if count_named(words, subjects) > max(named, 1)]


def count_named(title: _Words, subjects: Sequence[Subject]) -> int:
    return len(subjects) - len(_unnamed(title, subjects))


def subjects_to_name(claimed: Sequence[Subject]) -> list[Subject]:
    """The first claim of each category: the titled one first, unless it is a program."""
    first: dict[Category, Subject] = {}
    for subject in claimed:
        first.setdefault(subject.category, subject)
    # A lamp and a lighting system are both things, and real titles name just one.
    named_things = (Category.SYSTEM, Category.APPARATUS, Category.COMPOSITION)
    if next(iter(first), None) is Category.PRODUCT:
        first = {key: subject for key, subject in first.items() if key not in named_things}
    elif not first.keys().isdisjoint(named_things):
        first.pop(Category.PRODUCT, None)
    subjects = list(first.values())
    subjects[1:] = sorted(subjects[1:], key=lambda subject: subject.category.value)
    return sorted(subjects, key=lambda subject: subject.category is Category.PROGRAM)


def _unnamed(title: _Words, subjects: Sequence[Subject]) -> list[Subject]:
    # Only the items of the title's list count, and not "system" in "method for cooling a system".
    words = [word.lower() for word in title]
    items = [
        leading_phrase(without_article(list(item)))
        for is_join, item in groupby(words, JOINS.__contains__)
        if not is_join
    ]
    if len(items) < 2 or not subjects:
        return list(subjects[1:])
    listed = {word for item in items for word in item}
    named = {NOUNS.get(word) for word in listed}
    named |= {subject.category for subject in subjects if subject.name[-1] in listed}
    if Category.USE in named and subjects[0].category not in ACTIVITIES:
        named.add(Category.METHOD)  # "and uses thereof"
    if subjects[0].category not in ACTIVITIES and is_thing(items[0]):
        named.add(subjects[0].category)
    return [subject for subject in subjects if subject.category not in named]
