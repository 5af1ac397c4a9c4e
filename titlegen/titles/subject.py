"""What a claim is for, read from its preamble: a method, a system, a product."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise, takewhile

from titlegen.titles.english import ARTICLES, FUNCTION_WORDS, is_action, without_article


class Category(Enum):
    METHOD = auto()
    USE = auto()
    SYSTEM = auto()
    APPARATUS = auto()
    COMPOSITION = auto()
    PROGRAM = auto()
    PRODUCT = auto()
    """Any other thing, which goes by its own name: a lamp, a circuit."""


ACTIVITIES = (Category.METHOD, Category.USE)
NOUNS = {
    noun: category
    for category, nouns in {
        Category.METHOD: "method methods process processes",
        Category.USE: "use uses",
        Category.SYSTEM: "system systems",
        Category.APPARATUS: "apparatus apparatuses device devices",
        Category.COMPOSITION: "composition compositions",
        Category.PROGRAM: "medium media program programs",
    }.items()
    for noun in nouns.split()
}

_PREAMBLE = 40
_ENDS_A_PHRASE = (FUNCTION_WORDS - {"and", "or"}) | {
    *(":", ";", ".", "comprising", "comprises", "consisting", "including", "includes", "having"),
    *("containing", "storing", "using", "which", "that", "wherein", "whereby", "where", "is"),
    *("characterized", "characterised", "according", "configured", "adapted", "capable"),
    *("suitable", "operable", "useful", "usable", "within", "between", "through", "over"),
}
# What may trail a noun: "a plant genetically engineered to".
_NO_NOUN = re.compile(
    r"\w{2,}[^e]ed|(?!.*(?:assembly|supply))\w{4,}ly|(?!.*(?:table|cable)$)\w{3,}[ai]ble|and|or"
    r"|used|made|worn|borne|held|built|driven|grown|drawn|woven|written|taken|given|chosen|hung|fed"
    r"|bound|kept|sent|spun|responsive|sensitive|resistant|operative|effective|free|thereof|\W"
    r"|\(.*\)"
)
_NO_MODIFIER = re.compile(
    r".*(?:[ai]ble|ed|al|ic|ive|ous|ar|ly|\W|\d)|first|second|one|more|new|novel|and|or|said"
)
_COMPUTER_MEDIUM = re.compile(r"readable|transitory|computer.*(?:medi|program)|storage medi")
_NAMES_NOTHING = frozenset({"claim", "combination", "improvement", "invention", "means", "what"})
_AS_VERB = {"preparation": "preparing", "production": "producing", "manufacture": "manufacturing"}


@dataclass(frozen=True)
class Subject:
    """A claim's category, and how a title would name it."""

    category: Category
    name: tuple[str, ...]
    """Such as ("process",), ("storage", "medium") or ("base", "station")."""
    verb: str = ""
    """What a method does: "making" in "a method of making a lamp"."""
    target: tuple[str, ...] = ()
    """What it does that to."""


def subject_of(claim: Sequence[str]) -> Subject | None:
    """None where the preamble names nothing, as in "In combination, ..."."""
    words = [word.lower() for word in claim[:_PREAMBLE]]
    words = without_article(_after_setting(words))
    phrase = _noun_phrase(words)
    if not phrase:
        return None
    head = "method" if "method" in phrase else phrase[-1]
    category = NOUNS.get(head, Category.PRODUCT)
    if category is Category.METHOD:
        name = "process" if head.startswith("process") else "method"
        return Subject(category, (name,), *_action(words[len(phrase) :]))
    if _is_program(phrase, category):
        return Subject(Category.PROGRAM, _program_name(phrase))
    if head in _NAMES_NOTHING or not head[-1].isalpha():
        return None
    if category not in (Category.PRODUCT, Category.PROGRAM):
        return Subject(category, (head,))
    # "Station" or "equipment" alone would name nothing.
    is_compound = len(phrase) > 1 and not _NO_MODIFIER.fullmatch(phrase[-2])
    return Subject(Category.PRODUCT, tuple(phrase[-1 - is_compound :]))


def is_thing(phrase: Sequence[str]) -> bool:
    """Whether the phrase is like "oil pump", and unlike "pump system" or "oil pumping"."""
    return bool(phrase) and phrase[-1].lower() not in NOUNS and not is_action(phrase[-1])


def _after_setting(words: list[str]) -> list[str]:
    """The method of "in a network, a method", but the pump of "in a pump, the improvement"."""
    if words[:1] not in (["in"], ["for"]):
        return words
    for place, pair in enumerate(pairwise(words)):
        if pair in ((",", "a"), (",", "an")) and "having" not in words[:place]:
            return words[place + 1 :]
    return words[1:]


def _noun_phrase(words: Sequence[str]) -> list[str]:
    phrase = list(takewhile(lambda word: word not in _ENDS_A_PHRASE, words))
    is_before_object = not ARTICLES.isdisjoint(words[len(phrase) : len(phrase) + 1])
    if is_before_object and len(phrase) > 1 and phrase[-1].endswith("ing"):
        phrase.pop()
    # A comma after a category ends the phrase, but not the one in "a light, foldable chair".
    for place, word in enumerate(phrase[1:], 1):
        if word == "," and phrase[place - 1] in NOUNS:
            return phrase[:place]
    if phrase[-1:] == ["thereof"] and "or" in phrase:  # "An antibody or fragment thereof"
        phrase = phrase[: phrase.index("or")]
    while phrase and _NO_NOUN.fullmatch(phrase[-1]):
        phrase.pop()
    return phrase


def _action(words: Sequence[str]) -> tuple[str, tuple[str, ...]]:
    match words:
        case ["of" | "for", verb, *rest] if verb.endswith("ing"):
            return verb, tuple(_noun_phrase(without_article(rest)))
        case ["of" | "for", "the", noun, "of", *rest] if noun in _AS_VERB:
            return _AS_VERB[noun], tuple(_noun_phrase(without_article(rest)))
    return "", ()


def _is_program(phrase: Sequence[str], category: Category) -> bool:
    could_be = category is Category.PROGRAM or phrase[-1] in ("product", "storage", "memory")
    is_readable_device = phrase[-1] == "device" and any("readable" in word for word in phrase)
    return (could_be or is_readable_device) and bool(_COMPUTER_MEDIUM.search(" ".join(phrase)))


def _program_name(phrase: Sequence[str]) -> tuple[str, ...]:
    if "program" in phrase[-2:]:
        return ("computer", *phrase[phrase.index("program") :][:2])
    return ("storage" if "storage" in phrase else "computer-readable", "medium")
