"""The little that the title rules need to know about English."""

from collections.abc import Sequence
from itertools import takewhile

JOINS = ("and", ",")
ARTICLES = frozenset({"a", "an", "the"})
FUNCTION_WORDS = ARTICLES | {
    *("and", "or", "nor", "but"),
    *("as", "at", "by", "for", "from", "in", "into", "of", "on", "onto", "per", "to", "via"),
    "with",
}
PARTICIPLES = frozenset({"using", "having", "including", "comprising", "containing", "employing"})
_FRAME = """
    method methods process processes use uses system systems apparatus apparatuses device devices
    composition compositions product products same such its their thereof therefor therewith between
    related associated based using having including comprising containing making manufacture
    manufacturing producing production preparing preparation
"""
FRAME = FUNCTION_WORDS.union(_FRAME.split())
"""The words that any title may have, and that say nothing of the invention."""


def without_article(words: Sequence[str]) -> list[str]:
    return list(words[1:] if words and words[0].lower() in ARTICLES else words)


def leading_phrase(words: Sequence[str]) -> list[str]:
    """The words before the first function word."""
    return list(takewhile(lambda word: word.lower() not in FUNCTION_WORDS, words))


def is_action(word: str) -> bool:
    return word.lower().endswith(("ing", "ion", "ment", "control", "analysis"))
