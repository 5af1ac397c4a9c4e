"""Unfinished titles, as arrays with one row for each."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from titlegen.search.model import State

Indices = NDArray[np.intp]
Costs = NDArray[np.float64]


@dataclass(slots=True, eq=False)
class Prefixes:
    state: State
    history: Indices
    """[rows, steps]: the tokens, latest first, then `START`. Rows of any length line up."""
    lengths: Indices
    costs: Costs
    progress: Indices
    """The number under which the masks know each prefix."""
    attended: NDArray[np.float32] | None
    """With a coverage penalty, the attention that each claim position has had."""

    def __len__(self) -> int:
        return len(self.costs)

    @property
    def owners(self) -> Indices:
        return self.state.owners

    def select(self, rows: Indices) -> "Prefixes":
        return Prefixes(
            self.state.select(rows),
            self.history.take(rows, 0),
            self.lengths[rows],
            self.costs[rows],
            self.progress[rows],
            None if self.attended is None else self.attended[rows],
        )

    def arrays(self) -> list[NDArray]:
        """Everything that has an entry for each row."""
        own = (self.history, self.lengths, self.costs, self.progress, self.attended)
        of_state = [self.state.rows[name] for name in sorted(self.state.rows)]
        return [self.owners, *of_state, *(array for array in own if array is not None)]


class Moves(NamedTuple):
    """Children of some prefixes: the parent's row, the token, and the cost with that token."""

    rows: Indices
    tokens: Indices
    costs: Costs

    def select(self, which: NDArray) -> "Moves":
        return Moves(self.rows[which], self.tokens[which], self.costs[which])

    def joined(self, more: "Moves") -> "Moves":
        return Moves._make(map(np.append, self, more))


class Store:
    """Prefixes from many decoder calls, kept in one block so that any of them form a batch."""

    def __init__(self, first: Prefixes) -> None:
        self.prefixes = first.select(np.arange(len(first)))
        self._used = len(first)

    def add(self, more: Prefixes) -> int:
        """The row that the first of them gets."""
        start, self._used = self._used, self._used + len(more)
        if self._used > len(self.prefixes):
            self.prefixes = self.prefixes.select(np.arange(2 * self._used) % start)
        for block, rows in zip(self.prefixes.arrays(), more.arrays(), strict=True):
            block[start : self._used] = rows
        return start
