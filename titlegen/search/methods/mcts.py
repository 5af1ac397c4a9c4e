"""Monte Carlo tree search with the model as prior: select, expand, roll out, back up."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import exp, inf, sqrt

from titlegen.search.methods.tree import Node, Tree, improve_on_greedy
from titlegen.search.space import Space


def search(space: Space) -> None:
    improve_on_greedy(space, lambda tree, root: _Simulations(tree, root).run())


@dataclass(slots=True)
class _Record:
    visits: int = 0
    best: float = inf
    """The best score found below. The search wants one good title, not a good mean."""
    tried: int = 0
    """How many of its children have been selected. They are tried in order."""
    is_exhausted: bool = False


class _Simulations:
    def __init__(self, tree: Tree, root: Node) -> None:
        self._tree, self._root, self._options = tree, root, tree.space.options
        self._records: defaultdict[Node, _Record] = defaultdict(_Record)

    def run(self) -> Iterator[Sequence[Node]]:
        while rollouts := self._leaves():
            while rollouts:
                yield list(rollouts)
                for node, path in rollouts.items():
                    if node.title:
                        self._back_up(path, node.title.score)
                rollouts = {
                    child: path
                    for node, path in rollouts.items()
                    for child in self._tree.descend([node])
                }

    def _leaves(self) -> dict[Node, list[Node]]:
        """A batch of new leaves with their paths. None is left once the tree or budget is spent."""
        paths = filter(None, (self._select() for _ in range(self._options.width)))
        return {path[-1]: path for path in paths}

    def _select(self) -> list[Node]:
        """The path to a new leaf, if one can be had. Counting the visit now spreads a batch."""
        path = [self._root]
        while path:
            node, record = path[-1], self._records[path[-1]]
            if node.row is None and not node.title:
                self._visit(path)  # A leaf of this batch, whose children are not known yet.
                return []
            index = self._choose(node, record)
            if index is None:
                record.is_exhausted = True
                path.pop()
                continue
            path.append(self._tree.child(node, index))
            if index == record.tried:
                record.tried += 1
                self._visit(path)
                return path
        return []

    def _choose(self, node: Node, record: _Record) -> int | None:
        """The open child with the highest upper confidence bound."""
        scale = self._options.exploration * sqrt(record.visits)
        chosen, highest = None, -inf
        for index in range(record.tried + 1):
            if not self._tree.is_promising(node, index):
                break
            if index == record.tried:
                # An untried child is taken to be as much worse as its first word is.
                value = self._value(record) * exp(node.guided[index] - node.guided[0])
                visits = 0
            elif (child := self._records[node.children[index]]).is_exhausted:
                continue
            else:
                value, visits = self._value(child), child.visits
            bound = value + scale * exp(node.guided[index]) / (1 + visits)
            if bound > highest:
                chosen, highest = index, bound
        return chosen

    def _value(self, record: _Record) -> float:
        """From 0 to 1, which is the best title so far."""
        if record.best == inf:
            return 0.0
        return exp(self._records[self._root].best - record.best)

    def _visit(self, path: Sequence[Node]) -> None:
        for node in path:
            self._records[node].visits += 1

    def _back_up(self, path: Sequence[Node], score: float) -> None:
        for node in path:
            self._records[node].best = min(self._records[node].best, score)
