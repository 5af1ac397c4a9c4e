"""Which real titles teach the model each style."""

from collections.abc import Sequence

from titlegen.data.application import Style
from titlegen.data.words import fold, is_word
from titlegen.titles.english import FUNCTION_WORDS

_LONGEST_BROAD = 5
_SHORTEST_DESCRIPTIVE, _FEWEST_SUBJECT_WORDS = 10, 7
FRAME_WORDS = FUNCTION_WORDS | {
    *("method", "methods", "process", "system", "systems", "apparatus", "device", "devices"),
    *("computer", "program", "product", "medium", "storage", "recording", "non-transitory"),
    *("same", "thereof", "therefor", "its", "such", "use", "uses", "using", "having", "including"),
    *("making", "manufacturing", "producing", "preparing", "preparation", "comprising"),
}


def style_of(title: Sequence[str]) -> Style | None:
    """A long title is descriptive only if it says much, and not by listing categories."""
    words = [fold(word) for word in title if is_word(word)]
    if len(words) <= _LONGEST_BROAD:
        return "broad"
    subject = [word for word in words if word not in FRAME_WORDS]
    is_telling = len({*subject}) >= max(_FEWEST_SUBJECT_WORDS, len(subject) - 1)
    return "descriptive" if is_telling and len(words) >= _SHORTEST_DESCRIPTIVE else None


def subject_words_lacking(title: Sequence[str]) -> int:
    """How many more different ones a descriptive title has."""
    subject = {fold(word) for word in title if is_word(word)} - FRAME_WORDS
    return max(0, _FEWEST_SUBJECT_WORDS - len(subject))
