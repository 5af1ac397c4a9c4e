"""Masking that looks past a likely piece, so that no search is cornered behind it.

With "cell" banned, the piece "cell" is open, for "cells". It looks likely even if all that may
follow it is junk. So the decoder reads it at once, and the piece is charged the cost of its best
way on. The charge comes off the next step. No title's cost changes, and no prefix's cost falls.
"""

import numpy as np
from numpy.typing import NDArray

from titlegen.data.vocabulary import STOP
from titlegen.search.constraints.subword import choices
from titlegen.search.constraints.subword.prefix import PiecePrefixes
from titlegen.search.core.ranks import take_best
from titlegen.search.model import Decoder, State

_MARGIN = 3.0  # A child further than this behind its row's best isn't worth a decoder call.
_MOST_ROUNDS = 16  # Each may take a decoder call, and a row can have thousands of dead ends.
_MOST_AHEAD, _MOST_ROUNDS_AHEAD = 4, 2  # The rounds multiply with each piece looked past.


class Lookahead:
    def __init__(self, prefixes: PiecePrefixes, infdec: Decoder, room: int, vetted: int) -> None:
        """`vetted` is how many of each row's best children are looked at."""
        self._prefixes, self._infdec, self._room, self._vetted = prefixes, infdec, room, vetted
        self._charges: dict[int, dict[int, float]] = {}
        """For each prefix that was decoded, the log-probability added to some of its children."""
        self._paid: dict[int, float] = {}

    def apply(self, numbers: list[int], state: State, logprobs: NDArray) -> None:
        self._mask(numbers, state, logprobs, _MOST_AHEAD)
        for row, number in enumerate(numbers):
            if number in self._paid:
                logprobs[row] -= self._paid[number]

    def _mask(self, numbers: list[int], state: State, logprobs: NDArray, reach: int) -> None:
        alphabet, unvetted = self._prefixes.alphabet, []
        logprobs[:, alphabet.never] = -np.inf
        for row, number in enumerate(numbers):
            prefix = self._prefixes[number]
            choices.mask(logprobs[row], prefix, alphabet, self._room)
            # A prefix that is decoded again must charge what it did before.
            if number in self._charges:
                for token, charge in self._charges[number].items():
                    logprobs[row, token] += charge
            elif self._vetted and prefix.length >= len(prefix.spellings.prefix):
                self._charges[number] = {}
                unvetted.append(row)
        for _ in range(_MOST_ROUNDS if reach == _MOST_AHEAD else _MOST_ROUNDS_AHEAD):
            if not unvetted:
                break
            charges = self._vet(numbers, unvetted, state, logprobs, reach)
            for (row, token), charge in charges.items():
                logprobs[row, token] += charge
                self._charges[numbers[row]][token] = charge
            unvetted = sorted({row for row, _ in charges})

    def _vet(
        self, numbers: list[int], rows: list[int], state: State, logprobs: NDArray, reach: int
    ) -> dict[tuple[int, int], float]:
        """The new charges, by row and token."""
        table = logprobs if len(rows) == len(logprobs) else logprobs[rows]
        columns, values = take_best(table, self._vetted)
        table[np.arange(len(rows))[:, None], columns] = values
        charges, doubtful = {}, {}
        for row, tokens, best in zip(rows, columns.tolist(), values.tolist(), strict=True):
            charged = self._charges[numbers[row]]
            for token, value in zip(tokens, best, strict=True):
                if value > best[0] - _MARGIN and token != STOP and token not in charged:
                    child = self._prefixes.child(numbers[row], token)
                    if self._prefixes[child].is_dead:
                        charges[row, token] = -np.inf
                    elif reach and self._prefixes[child].is_doubtful:
                        doubtful[row, token] = child
        if doubtful:
            parents, last_tokens = np.array(list(doubtful), dtype=np.int32).T.copy()
            ahead, state, _ = self._infdec.predict(last_tokens, state.select(parents))
            ahead = np.ascontiguousarray(ahead)
            self._mask(list(doubtful.values()), state, ahead, reach - 1)
            for (move, child), charge in zip(
                doubtful.items(), ahead.max(axis=1).tolist(), strict=True
            ):
                charges[move] = charge
                if charge > -np.inf:
                    self._paid[child] = charge
        return charges
