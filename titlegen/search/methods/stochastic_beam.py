"""Sampling without replacement: a beam over Gumbel-perturbed log-probabilities (Kool, 2019)."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from titlegen.search.core.prefixes import Indices, Prefixes
from titlegen.search.core.ranks import places, take_best
from titlegen.search.core.scoring import Title
from titlegen.search.methods.sampling import generators, log_weights
from titlegen.search.space import Space

_MOST_ROUNDS = 4


def search(space: Space) -> None:
    """If several draws count as one title, the claim draws twice as many again."""
    finished, wanted, randoms = space.finished, space.options.width, generators(space)
    owners = np.arange(len(space.claims))
    for width in (wanted << doublings for doublings in range(_MOST_ROUNDS)):
        drawn = _draw(space, space.roots.select(owners), width, randoms)
        for owner, title in drawn:
            if finished.count(owner) < wanted:
                finished.add(owner, title)
        is_short = np.array([finished.count(owner) < wanted for owner in range(len(randoms))])
        counts = np.bincount([owner for owner, _ in drawn], minlength=len(is_short))
        owners = np.flatnonzero(is_short & (counts == width))
        if not len(owners):
            break


def _draw(
    space: Space, prefixes: Prefixes, width: int, randoms: Sequence[Generator]
) -> list[tuple[int, Title]]:
    """The owners and titles, in the order of drawing."""
    phis, keys = np.zeros(len(prefixes)), np.zeros(len(prefixes))
    # Whole titles stay on the beam, where a later prefix can still displace them.
    whole: list[tuple[int, Title]] = []
    whole_keys = np.zeros(0)
    while len(prefixes):
        expansion = space.expand(prefixes)
        parents = expansion.parents
        logs = log_weights(expansion.guided, space.options)
        totals = np.maximum(np.exp(logs).sum(axis=1), 1)  # A dead end's would be zero.
        child_phis = logs + (phis - np.log(totals))[:, None]
        noise = _gumbel(space, randoms, parents.owners, child_phis.shape[1])
        columns, perturbed = take_best(child_phis + noise, width)
        rows, ranks = np.nonzero(perturbed > -np.inf)
        keys = _conditioned(perturbed[rows, ranks], perturbed[rows, 0], keys[rows])
        columns = columns[rows, ranks]

        whole_owners = np.array([owner for owner, _ in whole], dtype=np.intp)
        owners = np.concatenate([whole_owners, parents.owners[rows]])
        survives = places(owners, -np.concatenate([whole_keys, keys])) < width
        stays, enters = np.split(survives, [len(whole)])
        moves = space.moves(expansion, rows, columns)
        ends = space.ends(parents, moves)
        whole = [*compress(whole, stays), *space.titles(parents, moves.select(enters & ends))]
        whole_keys = np.concatenate([whole_keys[stays], keys[enters & ends]])
        goes_on = enters & ~ends
        prefixes = space.grow(parents, moves.select(goes_on))
        phis, keys = child_phis[rows, columns][goes_on], keys[goes_on]
    return [whole[index] for index in np.argsort(-whole_keys)]


def _gumbel(space: Space, randoms: Sequence[Generator], owners: Indices, width: int) -> NDArray:
    """Noise is drawn by token, since a token's column can depend on the batch."""
    token_count = space.claims[0].token_count
    present, heights = np.unique(owners, return_counts=True)
    draws = [
        randoms[owner].standard_exponential((height, token_count))
        for owner, height in zip(present, heights, strict=True)
    ]
    tokens = space.columns.tokens(owners, np.arange(width)[None])
    return -np.log(np.take_along_axis(np.concatenate(draws), tokens, axis=1))


def _conditioned(perturbed: NDArray, highest: NDArray, parent: NDArray) -> NDArray:
    """-log(exp(-parent) - exp(-highest) + exp(-perturbed)): the best child equals its parent."""
    with np.errstate(divide="ignore"):
        return -np.logaddexp(-parent, np.log(-np.expm1(perturbed - highest)) - perturbed)
