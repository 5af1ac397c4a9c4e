"""A reranker's default weight."""

import logging
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from titlegen.search.model import Reranker
from titlegen.training.parts.material import Pool

log = logging.getLogger(__name__)

WEIGHTS = [2.0**power for power in range(-10, 5)]


def tune_weight(name: str, reranker: Reranker, pools: Sequence[Pool]) -> float:
    """The least of the weights that give the best ROUGE-L. It is positive even if none helps."""
    if not pools:
        return WEIGHTS[0]
    all_costs = reranker.costs([pool.claim for pool in pools], [pool.titles for pool in pools])

    def quality(weight: float) -> float:
        return fmean(
            pool.rouge_l[np.argmin(pool.scores + weight * costs)]
            for pool, costs in zip(pools, all_costs, strict=True)
        )

    best = max(WEIGHTS, key=quality)
    before, gain = quality(0), quality(best) - quality(0)
    log.info("%s: weight %g changes validation ROUGE-L of %.2f by %+.2f.", name, best, before, gain)
    return best
