"""Mend the words that a line's end has broken, with a hyphen or, after OCR, without."""

import re
from functools import cache, cached_property
from itertools import pairwise, starmap
from pathlib import Path

from titlegen.data.patterns import lazy_pattern

_LAST_WORD = lazy_pattern(r"(?<!\w)(\w++)(-?)$")
_NOT_A_LETTER = lazy_pattern(r"\W")
_CONJUNCTION = lazy_pattern(r"(?:and|or|to)(?:[ /]|$)")
_SUFFIX = lazy_pattern(r"ings?|[ts]ions?|ments?|ed|ly|it(?:y|ies)|[ai]?ble|tive|ous|tors?|tus")
_SYLLABLES = lazy_pattern(r"[A-Z]?[a-z]{2,}-[a-z]{2,}")


@cache
def _common_words() -> frozenset[str]:
    """From patent abstracts, by benchmarks/word_list.py."""
    return frozenset(Path(__file__).with_name("words.txt").read_text("ascii").split())


class Spelling:
    """How a document spells its words; failing that, how patents do."""

    def __init__(self, document: str) -> None:
        self._document = document

    def mend(self, lines: str) -> str:
        return "".join(starmap(self._with_end, pairwise([*lines.split("\n"), None])))

    @cached_property
    def _own_words(self) -> set[str]:
        return set(re.findall(r"\w+(?:-\w+)*", self._document.lower()))

    def _with_end(self, line: str, following: str | None) -> str:
        """The line, and its line feed unless a word goes on across it."""
        if following is None:
            return line
        last = _LAST_WORD.search(line, line.rfind(" ") + 1)
        if not last:
            return line + "\n"
        head, tail = last[1], _NOT_A_LETTER.split(following, maxsplit=1)[0]
        if not last[2]:
            is_broken = tail.islower() and self._lost_its_hyphen(head.lower(), tail)
            return line if is_broken else line + "\n"
        if _CONJUNCTION.match(following):  # "mono- or di-"
            return line + "\n"
        return line[:-1] if tail.isalpha() and self._is_hyphenated_word(head, tail) else line

    def _lost_its_hyphen(self, head: str, tail: str) -> bool:
        common = _common_words()
        if min(len(head), len(tail)) < 2 or (head in common and tail in common):
            return False
        return head + tail in common or head + tail in self._own_words

    def _is_hyphenated_word(self, head: str, tail: str) -> bool:
        """Whether the printer added the hyphen, unlike that of "multi-layer"."""
        written, head, tail = f"{head}-{tail}", head.lower(), tail.lower()
        for words in (self._own_words, _common_words()):
            if f"{head}-{tail}" in words or head + tail in words:
                return f"{head}-{tail}" not in words
        if _SUFFIX.fullmatch(tail):
            return True
        # A compound is made of words, of which one may be rare.
        is_head, is_tail = head in _common_words(), tail in _common_words()
        is_compound = (is_tail and (is_head or len(tail) > 3)) or (is_head and len(tail) > 4)
        return not is_compound and bool(_SYLLABLES.fullmatch(written))
