"""The prefixes that a search has visited, for the searches that go back to earlier ones."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from titlegen.data.vocabulary import STOP
from titlegen.search.core.prefixes import Moves, Prefixes, Store
from titlegen.search.core.ranks import take_best
from titlegen.search.core.scoring import Title
from titlegen.search.space import Expansion, Space

# A node lists only its best children. The few that need more are decoded again (Yoshizumi, 2000).
_FIRST_LISTED = 24
_LIST_GROWTH = 12


@dataclass(slots=True, eq=False)
class Node:
    owner: int
    tokens: tuple[int, ...] = ()
    cost: float = 0.0
    source: int | None = None
    """The parent's row in the store."""
    title: Title | None = None
    """Set if the node is a whole title, and so has no children."""
    row: int | None = None
    """Its own row in the store, once it is expanded. The fields below are filled then."""
    coverage: float = 0.0
    to_come: float = 0.0
    next_tokens: list[int] = field(default_factory=list)
    logprobs: list[float] = field(default_factory=list)
    guided: list[float] = field(default_factory=list)
    """Falling: children are numbered in this order."""
    lists_all: bool = True
    children: dict[int, "Node"] = field(default_factory=dict)


class Tree:
    def __init__(self, space: Space, is_guided: bool) -> None:
        """`is_guided` orders children by `Expansion.guided`."""
        self.space, self._is_guided = space, is_guided
        self.roots = [Node(owner) for owner in range(len(space.claims))]
        expansion = space.expand(space.roots)
        self._store = Store(expansion.parents)
        self._record(self.roots, expansion, first_row=0)

    def expand(self, nodes: Sequence[Node]) -> None:
        """One decoder call."""
        expansion = self.space.expand(self._prefixes(nodes))
        self._record(nodes, expansion, self._store.add(expansion.parents))

    def has_child(self, node: Node, index: int) -> bool:
        if index == len(node.next_tokens) and not node.lists_all:
            expansion = self.space.expand(self._prefixes([node]))
            table = expansion.guided if self._is_guided else expansion.logprobs
            owners, listed = expansion.parents.owners, np.array([node.next_tokens])
            self.space.columns.write(table, np.arange(1), owners, listed)
            self._list([node], expansion, _LIST_GROWTH * index)
        return index < len(node.next_tokens)

    def is_promising(self, node: Node, index: int) -> bool:
        """Whether this child exists, and it or a later one could reach the list."""
        if not self.has_child(node, index):
            return False
        cost = node.cost - min(node.guided[index], 0.0)
        bound = self.space.scorer.bound(node.owner, len(node.tokens), cost)
        return bound <= self.space.finished.cutoffs[node.owner]

    def child(self, node: Node, index: int) -> Node:
        """A child that is a whole title is added to the finished ones."""
        if index not in node.children:
            token, cost = node.next_tokens[index], node.cost - node.logprobs[index]
            stops = token == STOP
            tokens = node.tokens if stops else (*node.tokens, token)
            child = node.children[index] = Node(node.owner, tokens, cost, node.row)
            if stops or len(tokens) == self.space.steps:
                finished = stops and self.space.masks.finishes(node.owner, tokens)
                child.title = self.space.scorer.title(
                    node.owner, tokens, finished, cost, node.coverage
                )
                self.space.finished.add(node.owner, child.title)
        return node.children[index]

    def descend(self, nodes: Sequence[Node]) -> list[Node]:
        """The best child of each node, where it is promising."""
        return [self.child(node, 0) for node in nodes if self.is_promising(node, 0)]

    def _prefixes(self, nodes: Sequence[Node]) -> Prefixes:
        if nodes[0].source is None:
            return self.space.roots.select(np.array([node.owner for node in nodes]))
        columns = zip(*((n.source, n.tokens[-1], n.cost) for n in nodes), strict=True)
        return self.space.grow(self._store.prefixes, Moves(*map(np.array, columns)))

    def _record(self, nodes: Sequence[Node], expansion: Expansion, first_row: int) -> None:
        parents, rows = expansion.parents, np.arange(len(nodes))
        coverages = self.space.scorer.coverage(parents.owners, parents.attended, rows).tolist()
        future = self.space.future
        to_come = [0.0] * len(nodes) if future is None else future.predict(parents.state).tolist()
        for row, node in enumerate(nodes):
            node.row, node.coverage, node.to_come = first_row + row, coverages[row], to_come[row]
        self._list(nodes, expansion, _FIRST_LISTED)

    def _list(self, nodes: Sequence[Node], expansion: Expansion, count: int) -> None:
        table = expansion.guided if self._is_guided else expansion.logprobs
        columns, guided = take_best(table, count)
        logprobs = guided
        if table is not expansion.logprobs:
            logprobs = np.take_along_axis(expansion.logprobs, columns, axis=1)
        tokens = self.space.columns.tokens(expansion.parents.owners, columns)
        for row, possible in enumerate((guided > -np.inf).sum(axis=1).tolist()):
            node = nodes[row]
            node.next_tokens += tokens[row, :possible].tolist()
            node.logprobs += logprobs[row, :possible].tolist()
            node.guided += guided[row, :possible].tolist()
            node.lists_all = possible < count


Walk = Callable[[Tree, Node], Iterator[Sequence[Node]]]
"""One claim's search from its root. It yields the nodes that it wants expanded."""


def improve_on_greedy(space: Space, walk: Walk) -> None:
    """A greedy pass, then each claim's walk until its budget is spent. Claims share calls."""
    tree = Tree(space, is_guided=True)
    nodes = tree.roots
    while nodes := _unexpanded(tree.descend(nodes)):
        tree.expand(nodes)

    walks = {root.owner: filter(None, map(_unexpanded, walk(tree, root))) for root in tree.roots}
    budgets = dict.fromkeys(walks, space.options.budget)
    while walks:
        batch = []
        for owner in list(walks):
            wanted = next(walks[owner], [])[: budgets[owner]]
            budgets[owner] -= len(wanted)
            batch += wanted
            if not wanted:
                del walks[owner]
        if batch:
            tree.expand(batch)


def _unexpanded(nodes: Sequence[Node]) -> list[Node]:
    return [node for node in nodes if node.row is None and node.title is None]
