"""Work more categories into a title, in the wordings that real titles use most."""

from collections.abc import Iterator, Sequence

from titlegen.titles.english import (
    FUNCTION_WORDS,
    JOINS,
    PARTICIPLES,
    is_action,
    leading_phrase,
    without_article,
)
from titlegen.titles.subject import ACTIVITIES, NOUNS, Category, Subject, is_thing

_Words = Sequence[str]

_MAKING = frozenset({"making", "manufacturing", "producing", "preparing", "fabricating", "forming"})
_PLURALS = {
    "method": "methods",
    "process": "processes",
    "system": "systems",
    "device": "devices",
    "composition": "compositions",
}


def rewrites(title: _Words, subjects: Sequence[Subject]) -> Iterator[_Words]:
    """Ways to name at least the first two `subjects`, which differ in category."""
    lead, second = subjects[:2]
    start, end = _category_run(title)
    before, run, after = title[:start], title[start:end], title[end:]
    opening = [word.lower() for word in leading_phrase(title)]
    is_of_product = second.category is Category.PRODUCT and second.name[-1] == opening[-1]
    is_of_lead = lead.name[-1] in opening or is_thing(opening)
    if lead.category not in ACTIVITIES and second.category in ACTIVITIES and is_of_lead:
        yield from _with_activity(title, second, lead)
        if lead.category is Category.PRODUCT or _makes(second, lead):
            return
    if lead.category in ACTIVITIES and is_of_product:
        yield from _with_activity(title, lead, second)
        return
    if _makes(lead, second):
        thing = _thing_made(title)
        is_named = second.name[-1] in map(str.lower, leading_phrase(thing))
        yield from _with_activity(thing if is_named else lead.target, lead, second)
        return
    if second.category is Category.PRODUCT and second.name[-1] in map(str.lower, title):
        yield [*title, ",", "and", *second.name]
        return
    is_plural = any(word.lower() in _PLURALS.values() for word in run)
    is_plural &= lead.name[-1] in _PLURALS or lead.category is Category.PROGRAM
    for names in _listings(subjects, is_plural):
        if run and not before:
            yield [*names, *_as_purpose(after)]
        elif run:
            # "Cooling method and device", but not "portable method and device".
            if is_action(before[-1]) or NOUNS.get(names[0]) is NOUNS[run[0].lower()]:
                yield [*before, *names, *after]
            if is_action(before[-1]) and not after:
                yield [*names, "for", *before]
        else:
            yield [*names, "for", *title]
            if len(opening) == len(title) and is_action(title[-1]):
                yield [*title, *names]


def _category_run(title: _Words) -> tuple[int, int]:
    """Where the title's subject names categories: "cooling [system and method] for cells"."""
    words = [word.lower() for word in title]
    for start, word in enumerate(words):
        if word in FUNCTION_WORDS and word != "and":
            break
        if word not in NOUNS:
            continue
        end = start + 1
        for place in range(end, len(words)):
            if words[place] in NOUNS:
                end = place + 1
            elif words[place] not in (*JOINS, "a", "an"):
                break
        # In "process control unit", the noun only describes another.
        following = words[end] if end < len(words) else ","
        if following in FUNCTION_WORDS or following == "," or following in PARTICIPLES:
            return start, end
    return len(words), len(words)


def _listings(subjects: Sequence[Subject], is_plural: bool) -> Iterator[_Words]:
    """Such as "method and system", "system and method" and "method, system and medium"."""
    first, second, *others = (
        [*name[:-1], _PLURALS.get(name[-1], name[-1]) if is_plural else name[-1]]
        for name in (subject.name for subject in subjects)
    )
    yield [*first, "and", *second]
    if subjects[1].category not in (Category.PROGRAM, Category.PRODUCT):
        yield [*second, "and", *first]
    if others:
        listed = [word for name in (first, second, *others[:-1]) for word in (*name, ",")]
        yield [*listed[:-1], "and", *others[-1]]


def _with_activity(title: _Words, activity: Subject, thing: Subject) -> Iterator[_Words]:
    """A thing's title, joined by the method or use that goes with it."""
    opening = leading_phrase(title)
    rest = title[len(opening) :]
    joined = [*title, "and", *activity.name]
    if activity.category is Category.USE:
        yield [*title, "and", "use", "thereof"]
    elif _makes(activity, thing):
        yield [*joined, "of", activity.verb, "the", "same"]
        yield [*joined, "of", "manufacturing", "the", "same"]
        yield [*title, "and", "manufacturing", *activity.name, "thereof"]
    else:
        if thing.name[-1] in activity.target:
            yield [*joined, "of", activity.verb, "the", "same"]
        if not rest or rest[0].lower() == "for":
            yield [*opening, "and", *activity.name, *rest]
        yield [*title, "and", "associated", *activity.name]
        if thing.category is Category.COMPOSITION:
            yield [*joined, "of", "use"]


def _makes(method: Subject, thing: Subject) -> bool:
    return method.verb in _MAKING and thing.name[-1] in method.target


def _thing_made(title: _Words) -> _Words:
    """The tyre of "method of making a tyre" or "tyre manufacturing method", if it is either."""
    match [word.lower() for word in title]:
        case [noun, "of" | "for", verb, _, *_] if noun in NOUNS and verb in _MAKING:
            return without_article(title[3:])
        case [_, *_, verb, noun] if noun in NOUNS and verb in _MAKING:
            return title[:-2]
    return []


def _as_purpose(words: _Words) -> _Words:
    """A method is "of" or "for" doing something, but a system only "for"."""
    is_of_doing = len(words) > 1 and words[0].lower() == "of" and words[1].lower().endswith("ing")
    return ["for", *words[1:]] if is_of_doing else words
