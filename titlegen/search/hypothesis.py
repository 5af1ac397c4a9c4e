"""What a search gives back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Hypothesis:
    tokens: tuple[int, ...]
    """The title, without `START` and `STOP`."""
    logprob: float
    """The model's own log-probability of `tokens`, and of `STOP` after them if `finished`."""
    score: float
    """The cost that ranked the title. Lower is better."""
    finished: bool
    """False if the length limit cut the title."""
    breakdown: Mapping[str, float]
    """The terms that sum to `score`."""
    proved: bool = False
    """Whether the search proved that no title outside its list scores better."""
    pooled_logprobs: tuple[float, ...] = ()
    """Its log-probability under each other model that both proposed titles and judged them."""
    confidence: float | None = None
    """Its expected overlap with a real title, if the model has a chooser."""

    def charged(self, name: str, cost: float) -> "Hypothesis":
        """The same title with one more term in its score."""
        breakdown = {**self.breakdown, name: self.breakdown.get(name, 0.0) + cost}
        return replace(self, score=self.score + cost, breakdown=breakdown)


class Ranking(list[Hypothesis]):
    """One claim's titles, best first. If there are none, `problem` says why in one line."""

    warnings: tuple[str, ...] = ()

    def __init__(self, hypotheses: Iterable[Hypothesis] = (), problem: str | None = None) -> None:
        super().__init__(hypotheses)
        self.problem = problem
