"""The table of searches. A new one is a file with `search(space)`, and a row here."""

from collections.abc import Callable

from titlegen.search.methods import (
    astar,
    backtrack,
    beam,
    greedy,
    mcts,
    particle,
    sample,
    stochastic_beam,
    word_beam,
)
from titlegen.search.settings import Method

_RERANKED = {"rerank", "pool", "complementary"}
_RANKED = _RERANKED | {"candidates", "mbr_temperature"}
_DRAWN = _RERANKED | {"beam_size", "shortlist", "temperature", "top_k", "top_p"}
_WIDE = _RANKED | {"beam_size", "shortlist"}
_PRUNED = {"shrink", "early_stopping", "beam_threshold", "score_threshold"}
_BEAM = _WIDE | _PRUNED | {"diversity", "future_cost", "chooser"}

METHODS = {
    "greedy": Method(greedy.search, {"shortlist"}),
    "beam": Method(beam.search, _BEAM, keeps_rivals=True),
    "sample": Method(sample.search, _DRAWN, is_random=True, splits_chances=True, counts_draws=True),
    "stochastic-beam": Method(
        stochastic_beam.search, _DRAWN | {"mbr_temperature"}, is_random=True, splits_chances=True
    ),
    "astar": Method(
        astar.search,
        _RANKED | {"beam_size", "max_expansions", "future_cost"},
        keeps_rivals=True,
        budget=2000,
    ),
    "backtrack": Method(backtrack.search, _WIDE | {"max_expansions", "backtrack_form"}, budget=200),
    "particle": Method(
        particle.search,
        _RANKED | {"shortlist", "particles"},
        splits_chances=True,
        rows=lambda options: options.particles // 4,
        candidates=lambda options: options.particles,
    ),
    "mcts": Method(mcts.search, _WIDE | {"max_expansions", "exploration"}, budget=200),
    "word-beam": Method(word_beam.search, _BEAM, keeps_rivals=True),
}


def method_of(search: str | Callable[..., object]) -> Method:
    """By its name, or for the user's own function."""
    return METHODS[search] if isinstance(search, str) else Method(search, _WIDE)
