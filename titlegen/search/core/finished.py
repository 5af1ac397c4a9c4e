"""The best whole titles that a search has found so far."""

from bisect import insort
from collections.abc import Callable, Hashable, Sequence

import numpy as np

from titlegen.data.encoding import EncodedClaim
from titlegen.search.core.scoring import Scorer, Title
from titlegen.search.hypothesis import Hypothesis
from titlegen.search.settings import Settings
from titlegen.titles import twin_key

Tokens = tuple[int, ...]


class Finished:
    """Different tokens can spell one title. The best of them stands for all, in `draws` too."""

    is_reranked = False
    """Whether `hypotheses` have had the rerankers' costs added already."""

    def __init__(
        self,
        scorer: Scorer,
        claims: Sequence[EncodedClaim],
        options: Settings,
        spelling: Callable[[Tokens], Hashable],
        on_add: Callable[[Title], None] | None = None,
    ) -> None:
        self._scorer, self._spelling, self._on_add = scorer, spelling, on_add
        self._claims, self._options, self._size = claims, options, options.list_size
        self._twin_keys: list[dict[Tokens, Hashable]] = [{} for _ in claims]
        self.best: list[list[Title]] = [[] for _ in claims]
        self.cutoffs = np.full(len(claims), np.inf)
        """For each claim, the score that a title must beat to get in."""
        self.firsts, self.lasts = np.full((2, len(claims)), np.inf)
        """For each claim that has had k different titles, the best score and the k-th."""
        self._kinds: list[dict[Hashable, float]] = [{} for _ in claims]
        self.draws: list[dict[Tokens, int]] = [{} for _ in claims]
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
        if title.score <= self.cutoffs[owner]:
            insort(best, title)
            if needed := self.needed(owner, best):
                del best[needed:]
                self.cutoffs[owner] = best[-1].score
        kinds = self._kinds[owner]
        kind = self._twin_key(owner, title.tokens) if self._options.distinct else key
        kinds[kind] = min(title.score, kinds.get(kind, np.inf))
        if len(kinds) >= self._options.k and title.score < self.lasts[owner]:
            scores = sorted(kinds.values())
            self.firsts[owner], self.lasts[owner] = scores[0], scores[self._options.k - 1]

    def needed(self, owner: int, titles: Sequence[Title | Hypothesis]) -> int | None:
        """How many of these, best first, fill the list, if they can.

        Twins stay, since a reranker may prefer either, but k of the titles must be no twins.
        """
        if len(titles) >= self._size:
            keys = set()
            for count, title in enumerate(titles, 1):
                keys.add(self._twin_key(owner, title.tokens))
                if len(keys) == self._options.k:
                    return max(count, self._size)
        return None

    def count(self, owner: int) -> int:
        """How many different titles a claim has had."""
        return len(self._kinds[owner])

    def _twin_key(self, owner: int, tokens: Tokens) -> Hashable:
        if not self._options.distinct:
            return tokens
        keys = self._twin_keys[owner]
        if tokens not in keys:
            keys[tokens] = twin_key(self._claims[owner].title_words(tokens))
        return keys[tokens]

    def hypotheses(self) -> list[list[Hypothesis]]:
        return [list(map(self._scorer.hypothesis, best)) for best in self.best]
