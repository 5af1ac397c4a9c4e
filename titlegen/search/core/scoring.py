"""From a title's cost to its score: the length rules and the coverage penalty."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from titlegen.data.encoding import EncodedClaim
from titlegen.errors import OptionError
from titlegen.search.core.prefixes import Costs, Indices
from titlegen.search.hypothesis import Hypothesis
from titlegen.search.model import Model
from titlegen.search.settings import Settings

_LEAST_ATTENTION = 1e-9  # A word with none at all would make every score infinite.


class Title(NamedTuple):
    """A whole title, cheaper to make than the `Hypothesis` that few of them become."""

    score: float
    tokens: tuple[int, ...]
    finished: bool
    cost: float
    coverage: float


class Scorer:
    """score = cost / divisor(|Y|) + length cost + coverage, for titles of up to `steps` steps."""

    def __init__(
        self, model: Model, claims: Sequence[EncodedClaim], options: Settings, steps: int
    ) -> None:
        self._options = options
        self._claim_lengths = np.array([len(claim.ids) for claim in claims])
        self._divisors = [_divisor(size, options) for size in range(steps + 1)]
        self._length_costs = self._least_length_costs = None
        if options.length_norm == "predicted":
            part, sizes = model.part("lengths"), np.arange(steps + 1)
            costs = np.array([part.costs(c).take(sizes, mode="clip") for c in claims], np.float64)
            self._length_costs = costs.tolist()
            self._least_length_costs = np.minimum.accumulate(costs[:, ::-1], axis=1)[:, ::-1]

    def title(
        self, owner: int, tokens: tuple[int, ...], finished: bool, cost: float, coverage: float
    ) -> Title:
        score = cost / self._divisors[len(tokens) + finished] + coverage
        if self._length_costs:
            score += self._length_costs[owner][len(tokens)]
        return Title(score, tokens, finished, cost, coverage)

    def bound(self, owners: Any, lengths: Any, costs: Any) -> Any:
        """The least score of any title with at least these lengths and costs. Arrays or scalars."""
        return self._with_length_cost(costs / self._divisors[-1], owners, lengths)

    def if_ended(self, owners: Indices, length: int, costs: Costs) -> Costs:
        """The scores of prefixes of `length` tokens, if `STOP` came next and cost nothing."""
        length = min(length, len(self._divisors) - 2)
        return self._with_length_cost(costs / self._divisors[length + 1], owners, length)

    def _with_length_cost(self, scores: Any, owners: Any, lengths: Any) -> Any:
        """The least that any title of at least these lengths pays."""
        if self._least_length_costs is None:
            return scores
        return scores + self._least_length_costs[owners, lengths]

    def attend(self, attended: NDArray | None, attention: NDArray | None) -> NDArray | None:
        """Add a step's attention to the total, if the score depends on it."""
        if not self._options.coverage_penalty:
            return None
        if attention is None:
            raise OptionError("--coverage-penalty needs attention, which this model doesn't have")
        return attention if attended is None else attended + attention

    def coverage(self, owners: Indices, attended: NDArray | None, rows: Indices) -> Costs:
        """The penalty of titles that end after `rows`, which belong to `owners`."""
        if attended is None:
            return np.zeros(len(rows))
        is_real = np.arange(attended.shape[1]) < self._claim_lengths[owners, None]
        logs = np.log(np.clip(attended[rows].astype(np.float64), _LEAST_ATTENTION, 1))
        return -self._options.coverage_penalty * (logs * is_real).sum(axis=1)

    def hypothesis(self, title: Title) -> Hypothesis:
        breakdown = {"model": title.cost}
        if self._options.length_norm != "none":
            breakdown["length"] = title.score - title.cost - title.coverage
        if self._options.coverage_penalty:
            breakdown["coverage"] = title.coverage
        return Hypothesis(title.tokens, -title.cost, title.score, title.finished, breakdown)


def _divisor(size: int, options: Settings) -> float:
    if options.length_norm == "average":
        return size
    if options.length_norm == "gnmt":
        return ((5 + size) / 6) ** options.length_penalty
    return 1.0
