"""A record of a search, which the search reports to."""

from dataclasses import dataclass, field

import numpy as np

from titlegen.data.vocabulary import STOP
from titlegen.search.core.forcing import Path
from titlegen.search.core.scoring import Title
from titlegen.search.space import Expansion, Space

_CHILDREN_NOTED = 12


@dataclass
class Trace:
    """An `Observer` of what a search did with one claim. Each path comes with its cost."""

    kept: dict[Path, float] = field(default_factory=dict)
    """The prefixes that the decoder read."""
    finished: dict[Path, float] = field(default_factory=dict)
    """The whole titles that the search met."""
    children: dict[Path, list[tuple[float, int]]] = field(default_factory=dict)
    """The cost and token of each kept prefix's best children."""
    calls: int = 0
    space: Space = field(init=False, repr=False)

    def pruned(self, parent: Path) -> dict[Path, float]:
        """Those of `children` that the search left."""
        paths = {(*parent, token): cost for cost, token in self.children.get(parent, ())}
        return {
            p: cost for p, cost in paths.items() if p not in self.kept and p not in self.finished
        }

    def started(self, space: Space) -> None:
        """A search that finds no title may be made again, and only the last one counts."""
        self.space, self.kept, self.finished, self.children, self.calls = space, {}, {}, {}, 0

    def ended(self, title: Title) -> None:
        self.finished[title.tokens + (STOP,) * title.finished] = title.cost

    def expanded(self, expansion: Expansion) -> None:
        prefixes, logprobs, _ = expansion
        self.calls += 1
        count = min(_CHILDREN_NOTED, logprobs.shape[1])
        best = np.argpartition(-logprobs, count - 1, axis=1)[:, :count]
        moves = self.space.moves(expansion, np.arange(len(best)).repeat(count), best.ravel())
        costs, tokens = moves.costs.reshape(-1, count), moves.tokens.reshape(-1, count)
        for row, length in enumerate(prefixes.lengths.tolist()):
            path = tuple(prefixes.history[row, :length][::-1].tolist())
            self.kept[path] = float(prefixes.costs[row])
            children = zip(costs[row].tolist(), tokens[row].tolist(), strict=True)
            self.children[path] = [child for child in children if child[0] < np.inf]
