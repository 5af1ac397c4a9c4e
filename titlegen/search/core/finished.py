"""The best whole titles that a search has found so far."""

from bisect import insort
from collections.abc import Callable, Hashable

import numpy as np

from titlegen.search.core.scoring import Scorer, Title
from titlegen.search.hypothesis import Hypothesis

Tokens = tuple[int, ...]


class Finished:
    """Different tokens can spell one title. The best of them stands for all, in `draws` too."""

    is_reranked = False
    """Whether `hypotheses` have had the rerankers' costs added already."""

    def __init__(
        self,
        scorer: Scorer,
        claim_count: int,
        size: int,
        spelling: Callable[[Tokens], Hashable],
        on_add: Callable[[Title], None] | None = None,
    ) -> None:
        self._scorer, self._size, self._spelling, self._on_add = scorer, size, spelling, on_add
        self.best: list[list[Title]] = [[] for _ in range(claim_count)]
        self.cutoffs = np.full(claim_count, np.inf)
        """For each claim, the score that a title must beat to get in."""
        self.draws: list[dict[Tokens, int]] = [{} for _ in range(claim_count)]
        """For each claim, how often each title was offered, in order of arrival."""
        self.spelt: dict[tuple[int, Hashable], Title] = {}
        """Every title that was offered, by its owner and spelling."""

    def add(self, owner: int, title: Title, times: int = 1) -> None:
        if self._on_add:
            self._on_add(title)
        draws, best = self.draws[owner], self.best[owner]
        key = owner, self._spelling(title.tokens)
        if rival := self.spelt.get(key):
            if rival <= title or rival.tokens == title.tokens:
                draws[rival.tokens] += times
                return
            times += draws.pop(rival.tokens)
            if rival in best:
                best.remove(rival)
        self.spelt[key], draws[title.tokens] = title, times
        insort(best, title)
        if len(best) >= self._size:
            del best[self._size :]
            self.cutoffs[owner] = best[-1].score

    def count(self, owner: int) -> int:
        """How many different titles a claim has had."""
        return len(self.draws[owner])

    def hypotheses(self) -> list[list[Hypothesis]]:
        return [list(map(self._scorer.hypothesis, best)) for best in self.best]
