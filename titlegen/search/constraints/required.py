"""An automaton that follows how far a title is from holding every required phrase."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from titlegen.search.constraints.rule import Words


class Automaton(NamedTuple):
    """State 0 is the empty title's."""

    symbols: dict[str, int]
    """The required words' columns in `moves`. The last column is for any other word."""
    moves: list[list[int]]
    missing: list[int]
    """For each state, the fewest words that complete every phrase, allowing for overlaps."""

    def after(self, state: int, word: str) -> int:
        return self.moves[state][self.symbols.get(word, -1)]


@lru_cache(maxsize=32)
def automaton(phrases: tuple[Words, ...]) -> Automaton:
    words = tuple(dict.fromkeys(word for phrase in phrases for word in phrase))
    states = [(0,) * len(phrases)]
    numbers = {states[0]: 0}
    table = []
    for state in states:  # Grows as new states are reached.
        row = []
        for word in (*words, ""):
            after = tuple(_matched(p, n, word) for p, n in zip(phrases, state, strict=True))
            if after not in numbers:
                numbers[after] = len(states)
                states.append(after)
            row.append(numbers[after])
        table.append(row)
    moves = np.array(table, dtype=np.intp)
    longest = sum(map(len, phrases))
    missing = np.full(len(states), longest, dtype=np.intp)
    missing[numbers[tuple(map(len, phrases))]] = 0
    for _ in range(longest):
        missing = np.minimum(missing, 1 + missing[moves].min(axis=1))
    return Automaton({word: n for n, word in enumerate(words)}, table, missing.tolist())


def _matched(phrase: Words, matched: int, word: str) -> int:
    """How many of the phrase's words the title ends on after `word`. A whole match lasts."""
    if matched == len(phrase):
        return matched
    tail = (*phrase[:matched], word)
    return next((n for n in range(len(tail), 0, -1) if tail[-n:] == phrase[:n]), 0)
