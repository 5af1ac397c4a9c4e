"""Log-probabilities addressed by token, whether or not a shortlist has narrowed them."""

import numpy as np
from numpy.typing import NDArray

from titlegen.data.vocabulary import STOP
from titlegen.search.core.prefixes import Indices


class Columns:
    """Column n is token n. `tokens` arguments are [rows, any], with `PAD` as filler."""

    def tokens(self, owners: Indices, columns: Indices) -> Indices:
        return columns

    def narrowed(self, table: NDArray) -> NDArray:
        """From [claims, tokens] to [claims, columns]."""
        return table

    def read(self, table: NDArray, rows: Indices, owners: Indices, tokens: Indices) -> NDArray:
        """`owners` and `tokens` have an entry for each of `rows`."""
        return table[rows[:, None], tokens]

    def write(
        self,
        table: NDArray,
        rows: Indices,
        owners: Indices,
        tokens: Indices,
        values: NDArray | float = -np.inf,
    ) -> None:
        table[rows[:, None], tokens] = values


class NarrowColumns(Columns):
    """Each claim has its own columns. A token without one is impossible."""

    def __init__(self, tokens: NDArray[np.integer], token_count: int) -> None:
        self._tokens = tokens.astype(np.intp)
        self._columns = np.full((len(tokens), token_count), -1, dtype=np.int32)
        np.put_along_axis(self._columns, self._tokens, np.arange(tokens.shape[1]), axis=1)
        self._columns[:, :STOP] = -1

    def tokens(self, owners: Indices, columns: Indices) -> Indices:
        return self._tokens[owners if columns.ndim == 1 else owners[:, None], columns]

    def narrowed(self, table: NDArray) -> NDArray:
        return np.take_along_axis(table, self._tokens, axis=1)

    def read(self, table: NDArray, rows: Indices, owners: Indices, tokens: Indices) -> NDArray:
        columns = self._columns[owners[:, None], tokens]
        return np.where(columns < 0, -np.inf, table[rows[:, None], columns])

    def write(
        self,
        table: NDArray,
        rows: Indices,
        owners: Indices,
        tokens: Indices,
        values: NDArray | float = -np.inf,
    ) -> None:
        columns = self._columns[owners[:, None], tokens]
        present = np.flatnonzero(columns >= 0)
        if isinstance(values, np.ndarray):
            values = values.take(present)
        table[rows[present // tokens.shape[1]], columns.take(present)] = values
