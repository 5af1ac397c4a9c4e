"""What the random searches share."""

import zlib

import numpy as np
from numpy.random import Generator, default_rng
from numpy.typing import NDArray

from titlegen.search.settings import Settings
from titlegen.search.space import Space

_COLDEST = 1e-30  # Much less would be zero in single precision.


def generators(space: Space) -> list[Generator]:
    """One for each claim, which its place in the batch doesn't affect."""
    seed = space.options.seed
    return [
        default_rng([zlib.crc32(claim.ids.tobytes()), int(seed < 0), abs(seed)])
        for claim in space.claims
    ]


def log_weights(logprobs: NDArray, options: Settings) -> NDArray:
    """What words are drawn by, after temperature, top-k and top-p. A row's best has 0."""
    best = logprobs.max(axis=1, keepdims=True)
    logs = logprobs - np.where(best > -np.inf, best, 0)
    if options.temperature != 1:
        with np.errstate(over="ignore"):
            logs /= max(options.temperature, _COLDEST)
    if 0 < options.top_k < logs.shape[1]:
        logs[logs < np.partition(logs, -options.top_k)[:, -options.top_k, None]] = -np.inf
    if options.top_p < 1:
        falling = np.sort(logs)[:, ::-1]
        totals = np.exp(falling).cumsum(axis=1, dtype=np.float64)
        last = (totals < options.top_p * totals[:, -1:]).sum(axis=1, keepdims=True)
        logs[logs < np.take_along_axis(falling, last, axis=1)] = -np.inf
    return logs
