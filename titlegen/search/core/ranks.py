"""Finding the best few of many."""

import numpy as np
from numpy.typing import NDArray

from titlegen.search.core.prefixes import Indices

# Up to here, one vectorised scan for each place is quicker than a partition.
_MOST_SCANS = 24
_CACHED_ROWS = 32


def take_best(table: NDArray, count: int) -> tuple[Indices, NDArray]:
    """The columns and values of each row's `count` largest entries, in order.

    `table` must be contiguous, and is left with -inf in their place.
    """
    height, width = table.shape
    count = min(count, width)
    if count > _MOST_SCANS:
        columns = np.argpartition(table, width - count, axis=1)[:, width - count :]
        values = np.take_along_axis(table, columns, axis=1)
        np.put_along_axis(table, columns, -np.inf, axis=1)
        order = np.lexsort((columns, -values))
        return np.take_along_axis(columns, order, 1), np.take_along_axis(values, order, 1)
    if height > _CACHED_ROWS:
        starts = range(0, height, _CACHED_ROWS)
        blocks = [take_best(table[start : start + _CACHED_ROWS], count) for start in starts]
        return np.concatenate([b[0] for b in blocks]), np.concatenate([b[1] for b in blocks])
    flat, offsets = table.reshape(-1), np.arange(0, table.size, width)
    columns = np.empty((count, height), dtype=np.intp)
    values = np.empty((count, height), dtype=table.dtype)
    for place in range(count):
        cells = table.argmax(1, columns[place]) + offsets
        values[place] = flat[cells]
        flat[cells] = -np.inf
    return columns.T, values.T


def group_starts(groups: NDArray) -> Indices:
    """For each entry of sorted `groups`, where its group begins."""
    return groups.searchsorted(groups)


def places(groups: NDArray, keys: NDArray) -> Indices:
    """Each entry's place within its group, from 0 for the lowest key."""
    order = np.lexsort((keys, groups))
    result = np.empty_like(order)
    result[order] = np.arange(len(order)) - group_starts(groups[order])
    return result
