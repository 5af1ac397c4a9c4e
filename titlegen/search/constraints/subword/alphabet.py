"""What a codec's pieces spell, and which spellings are words."""

import re
from collections import defaultdict
from functools import cached_property, lru_cache

import numpy as np

from titlegen.data.encoding import Codec
from titlegen.data.pieces import WORD_START
from titlegen.data.vocabulary import MARKERS, STOP
from titlegen.data.words import claim_words, fold

_SENTINEL = re.compile(r"<extra_id_\d+>")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_TAILS = ("", "a", "A", "1", "-a", "1-a")  # One for each way that a compound can go on.


class Alphabet:
    def __init__(self, codec: Codec) -> None:
        pieces = codec.vocabulary.words
        self.texts = [piece.removeprefix(WORD_START) for piece in pieces]
        self.opens = [piece[0] == WORD_START for piece in pieces]
        """Whether each piece is the first of a word."""
        sentinels = [
            t for t, text in enumerate(self.texts) if "<" in text and _SENTINEL.match(text)
        ]
        unused = range(len(pieces), codec.token_count)
        self.never = np.array([*range(STOP), *sentinels, *unused], dtype=np.intp)
        ends = np.zeros(codec.token_count, dtype=bool)
        ends[: len(pieces)], ends[STOP] = self.opens, True
        self.only_ending = np.where(ends, 0, -np.inf).astype(np.float32)
        """Added to log-probabilities, it leaves the tokens that end a word: openers and `STOP`."""
        self.only_inside = np.where(ends, -np.inf, 0).astype(np.float32)

    def starts(self, text: str, opening: bool) -> list[int]:
        """The pieces with which a folded `text` can begin, in any letter case."""
        heads = (text[:size] for size in range(len(text) + 1))
        return [token for head in heads for token in self._tokens.get((opening, head), ())]

    @cached_property
    def _tokens(self) -> dict[tuple[bool, str], list[int]]:
        tokens = defaultdict(list)
        for token in range(len(MARKERS), len(self.texts)):
            tokens[self.opens[token], fold(self.texts[token])].append(token)
        return tokens


@lru_cache(maxsize=8)
def alphabet(codec: Codec) -> Alphabet:
    return Alphabet(codec)


@lru_cache(maxsize=20_000)
def is_one_word(text: str) -> bool:
    """Taken for one word, "pump," would slip past every rule about "pump"."""
    # After "formula", a word such as "(3D)" isn't taken for a reference sign.
    return text.isalnum() or claim_words(f"formula {text} end")[1:-1] == [text]


@lru_cache(maxsize=20_000)
def can_grow(text: str) -> bool:
    """Whether a longer word starts with `text`, as one does with "Li-" but not with "pump,"."""
    if not text or text.isalnum():
        return True
    closers = ""
    for character in text:
        closers = _CLOSERS.get(character, "") + closers.removeprefix(character)
    return any(is_one_word(text + tail + closers) for tail in _TAILS if tail or closers)
