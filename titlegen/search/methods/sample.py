"""Ancestral sampling: each word is drawn from the model's distribution."""

import numpy as np
from numpy.typing import NDArray

from titlegen.search.core.prefixes import Indices
from titlegen.search.methods.sampling import generators, log_weights
from titlegen.search.space import Space

_MOST_ROUNDS = 8
_BLOCK = 64


def search(space: Space) -> None:
    """Draw `width` titles for each claim, and again while too few of them differ."""
    width, randoms = space.options.width, generators(space)
    wanted = min(space.options.k, width)
    for _ in range(_MOST_ROUNDS):
        short = [owner for owner in range(len(randoms)) if space.finished.count(owner) < wanted]
        if not short:
            break
        dice = np.concatenate([randoms[owner].random((width, space.steps, 2)) for owner in short])
        _draw(space, np.array(short), dice)


def _draw(space: Space, owners: Indices, dice: NDArray) -> None:
    """Draws that agree so far share a decoder row."""
    prefixes = space.roots.select(owners)
    rows = np.repeat(np.arange(len(owners)), space.options.width)
    while len(prefixes):
        expansion = space.expand(prefixes)
        columns = _pick(np.exp(log_weights(expansion.guided, space.options)), rows, dice[:, 0])
        moves = space.moves(expansion, rows, columns)
        goes_on = space.settle(expansion.parents, moves)
        branches = (rows * expansion.guided.shape[1] + columns)[goes_on]
        _, firsts, rows = np.unique(branches, return_index=True, return_inverse=True)
        prefixes = space.grow(expansion.parents, moves.select(goes_on).select(firsts))
        dice = dice[goes_on, 1:]


def _pick(weights: NDArray, rows: Indices, dice: NDArray) -> Indices:
    """Draw a block of columns and then one of them, to spare a running sum over whole rows."""
    width = weights.shape[1]
    blocks = _roll(np.add.reduceat(weights, np.arange(0, width, _BLOCK), axis=1)[rows], dice[:, 0])
    columns = blocks[:, None] * _BLOCK + np.arange(_BLOCK)
    within = weights[rows[:, None], np.minimum(columns, width - 1)] * (columns < width)
    return blocks * _BLOCK + _roll(within, dice[:, 1])


def _roll(weights: NDArray, dice: NDArray) -> Indices:
    totals = weights.cumsum(axis=1, dtype=np.float64)
    return (totals > dice[:, None] * totals[:, -1:]).argmax(axis=1)
