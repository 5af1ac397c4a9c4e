"""Titles for a whole application, whose independent claims span categories."""

from collections.abc import Sequence
from itertools import groupby

from titlegen.titles.english import JOINS, leading_phrase, without_article
from titlegen.titles.rewording import rewrites
from titlegen.titles.subject import ACTIVITIES, NOUNS, Category, Subject, is_thing, subject_of

_Words = Sequence[str]


def names_categories(title_words: _Words, claims: Sequence[_Words]) -> bool:
    """Whether the title names two of the claims' categories, or they have but one."""
    subjects = _subjects(claims)
    return len(subjects) < 2 or _names_two(title_words, subjects)


def category_titles(title_words: _Words, claims: Sequence[_Words]) -> list[list[str]]:
    """Rewrites of a title that name the claims' categories, for a model to choose from.

    `claims` holds the words of each independent claim, the titled one first. There are no rewrites
    if the claims have one category, or the title already names them.
    """
    subjects = _subjects(claims)
    title = without_article(title_words)
    if len(subjects) < 2 or not leading_phrase(title) or _names_two(title, subjects):
        return []
    found = dict.fromkeys(map(tuple, rewrites(title, subjects)))
    return [list(words) for words in found if _names_two(words, subjects)]


def _subjects(claims: Sequence[_Words]) -> list[Subject]:
    """The first claim of each category: the titled one first, unless it is a program."""
    first: dict[Category, Subject] = {}
    for subject in filter(None, map(subject_of, claims)):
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


def _names_two(title: _Words, subjects: Sequence[Subject]) -> bool:
    # Only the items of the title's list count, and not "system" in "method for cooling a system".
    words = [word.lower() for word in title]
    items = [
        leading_phrase(without_article(list(item)))
        for is_join, item in groupby(words, JOINS.__contains__)
        if not is_join
    ]
    if len(items) < 2:
        return False
    listed = {word for item in items for word in item}
    named = {NOUNS.get(word) for word in listed}
    named |= {subject.category for subject in subjects if subject.name[-1] in listed}
    if Category.USE in named and subjects[0].category not in ACTIVITIES:
        named.add(Category.METHOD)  # "and uses thereof"
    if subjects[0].category not in ACTIVITIES and is_thing(items[0]):
        named.add(subjects[0].category)
    return sum(subject.category in named for subject in subjects) >= 2
