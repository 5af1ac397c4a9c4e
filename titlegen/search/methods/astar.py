"""Best-first search on a lower bound of the score, with rerankers asked as late as possible."""

from bisect import insort
from collections.abc import Hashable
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count
from math import inf
from operator import attrgetter

import numpy as np

from titlegen.search.core.finished import Finished
from titlegen.search.core.scoring import Title
from titlegen.search.hypothesis import Hypothesis
from titlegen.search.methods.beam import Beam
from titlegen.search.methods.tree import Node, Tree
from titlegen.search.rerank.models import by_models
from titlegen.search.space import Space


def search(space: Space) -> None:
    tree = Tree(space, is_guided=False)
    frontiers = active = [_Frontier(tree, root) for root in tree.roots]
    while active:
        popped = [frontier.pop() for frontier in active]
        if nodes := [node for prefixes, _ in popped for node in prefixes]:
            tree.expand(nodes)
        for node in nodes:
            frontiers[node.owner].push(node, 0)
        _judge(space, active, [titles for _, titles in popped])
        active = [frontier for frontier, work in zip(active, popped, strict=True) if any(work)]

    # Best-first search may spend its whole budget on short prefixes. A beam always arrives.
    if unsettled := [frontier for frontier in frontiers if frontier.floor < frontier.cutoff]:
        roots = space.roots.select(np.array([frontier.owner for frontier in unsettled]))
        space.finished = found = space.no_titles()
        Beam(space).run(roots)
        _judge(space, unsettled, [f.unknown(found.best[f.owner]) for f in unsettled])
    space.finished = _Result(space, frontiers)


class _Frontier:
    """One claim's open nodes and best titles.

    Only the best open child of a node is on the heap. Taking it puts on its next sibling.
    """

    def __init__(self, tree: Tree, root: Node) -> None:
        self._tree, self._options, self.owner = tree, tree.space.options, root.owner
        self._heap: list[tuple[float, int, Node, int | None]] = []
        self._arrivals = count()
        self._budget = self._options.budget - 1
        self.best: list[Hypothesis] = []
        self.cutoff = inf
        self.push(root, 0)

    @property
    def floor(self) -> float:
        """With no future cost, no title that is not judged yet scores below this."""
        return self._heap[0][0] if self._heap else inf

    def push(self, node: Node, index: int) -> None:
        if self._tree.has_child(node, index):
            ahead = max(-node.logprobs[index], self._options.future_cost * node.to_come)
            bound = self._tree.space.scorer.bound(self.owner, len(node.tokens), node.cost + ahead)
            heappush(self._heap, (bound, next(self._arrivals), node, index))

    def pop(self) -> tuple[list[Node], list[Title]]:
        """The prefixes to expand and the titles to judge next."""
        prefixes: list[Node] = []
        titles: list[Title] = []
        cutoff, width = self.cutoff, self._options.width
        while self.floor < cutoff and len(prefixes) + len(titles) < width:
            _, _, node, index = self._heap[0]
            if index is None:
                assert node.title
                heappop(self._heap)
                titles.append(node.title)
                continue
            child = self._tree.child(node, index)
            if not child.title and not self._budget:
                break
            heappop(self._heap)
            self.push(node, index + 1)
            if child.title:
                heappush(self._heap, (child.title.score, next(self._arrivals), child, None))
            else:
                prefixes.append(child)
                self._budget -= 1
        return prefixes, titles

    def unknown(self, titles: list[Title]) -> list[Title]:
        known = {title.tokens for title in self.best}
        return [title for title in titles if title.tokens not in known]

    def accept(self, titles: list[Hypothesis]) -> None:
        for title in titles:
            insort(self.best, title, key=attrgetter("score"))
        spelt: dict[Hashable, Hypothesis] = {}
        for title in self.best if titles else ():
            spelt.setdefault(self._tree.space.masks.spelling(title.tokens), title)
        self.best = list(spelt.values()) or self.best
        if needed := self._tree.space.finished.needed(self.owner, self.best):
            del self.best[needed:]
            self.cutoff = self.best[-1].score


def _judge(space: Space, frontiers: list[_Frontier], titles: list[list[Title]]) -> None:
    """Rerankers only add cost, so a title that never reaches the top needs no judging."""
    claims = [space.claims[frontier.owner] for frontier in frontiers]
    found = [list(map(space.scorer.hypothesis, group)) for group in titles]
    judged = by_models(space.model, claims, found, space.options)
    for frontier, group in zip(frontiers, judged, strict=True):
        frontier.accept(group)


class _Result(Finished):
    is_reranked = True

    def __init__(self, space: Space, frontiers: list[_Frontier]) -> None:
        super().__init__(space.scorer, space.claims, space.options, tuple)
        self._frontiers, self._is_admissible = frontiers, space.future is None

    def hypotheses(self) -> list[list[Hypothesis]]:
        return [
            [replace(h, proved=self._is_admissible and h.score <= f.floor) for h in f.best]
            for f in self._frontiers
        ]
