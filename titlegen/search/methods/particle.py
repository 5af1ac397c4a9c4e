"""A fixed number of particles, split among continuations by probability (Buys, 2015)."""

import numpy as np
from numpy.typing import NDArray

from titlegen.search.core.prefixes import Indices
from titlegen.search.core.ranks import places
from titlegen.search.space import Space


def search(space: Space) -> None:
    prefixes = space.roots
    particles = np.full(len(prefixes), space.options.particles)
    while len(prefixes):
        expansion = space.expand(prefixes)
        rows, columns, particles = _split(particles, expansion.guided)
        moves = space.moves(expansion, rows, columns)
        ends = space.ends(expansion.parents, moves)
        titles = space.titles(expansion.parents, moves.select(ends))
        for (owner, title), times in zip(titles, particles[ends].tolist(), strict=True):
            space.finished.add(owner, title, times)
        prefixes, particles = space.grow(expansion.parents, moves.select(~ends)), particles[~ends]


def _split(particles: Indices, logprobs: NDArray) -> tuple[Indices, Indices, Indices]:
    """The row, column and particles of each child that is due a whole one, or is the best."""
    alive = np.flatnonzero(logprobs.max(axis=1) > -np.inf)
    logprobs = logprobs[alive]
    weights = np.exp(logprobs - logprobs.max(axis=1, keepdims=True))
    least = np.minimum(weights.sum(axis=1) / particles[alive], 1).astype(weights.dtype)
    rows, columns = np.divmod(np.flatnonzero(weights >= least[:, None]), weights.shape[1])
    kept, rows = weights[rows, columns].astype(np.float64), alive[rows]
    shares = particles[rows] * kept / np.bincount(rows, kept)[rows]
    whole = np.floor(shares)
    left_over = particles[rows] - np.bincount(rows, whole)[rows]
    counts = (whole + (places(rows, whole - shares) < left_over)).astype(np.intp)
    has_any = counts > 0  # Children that tie for best can outnumber the particles.
    return rows[has_any], columns[has_any], counts[has_any]
