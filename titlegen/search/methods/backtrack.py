"""Three ways to spend a budget on second thoughts after a greedy pass (Buckman, 2016)."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from math import inf

from titlegen.search.methods.tree import Node, Tree, improve_on_greedy
from titlegen.search.space import Space

_FIRST_GAP = 1.0
_GAP_GROWTH = 1.5


def search(space: Space) -> None:
    walk = _widen if space.options.backtrack_form == "dynamic" else _restart
    improve_on_greedy(space, walk)


def _restart(tree: Tree, root: Node) -> Iterator[Sequence[Node]]:
    """Go back to the closest decision, take the next choice, and finish greedily from there.

    `heuristic` ranks the decisions of all passes alike. `branch` tries all those of the greedy
    pass before any of a restart's own.
    """
    options = tree.space.options
    queue: list[tuple[int, float, int, Node, int]] = []
    arrivals = count()

    def offer(node: Node, index: int, generation: int) -> None:
        if tree.is_promising(node, index):
            margin = node.guided[0] - node.guided[index]
            heappush(queue, (generation, margin, next(arrivals), node, index))

    greedy_pass = [root]
    while greedy_pass:
        offer(greedy_pass[0], 1, generation=0)
        greedy_pass = tree.descend(greedy_pass)

    passes: list[tuple[Node, int]] = []
    while passes or queue:
        while queue and len(passes) < options.width:
            generation, _, _, node, index = heappop(queue)
            if tree.is_promising(node, index):
                offer(node, index + 1, generation)
                later = generation + (options.backtrack_form == "branch")
                passes.append((tree.child(node, index), later))
        yield [node for node, _ in passes]
        for node, generation in passes:
            offer(node, 1, generation)
        passes = [(child, age) for node, age in passes for child in tree.descend([node])]


def _widen(tree: Tree, root: Node) -> Iterator[Sequence[Node]]:
    """Beams that hold every prefix within a gap of the step's best, with ever larger gaps."""
    gap = _FIRST_GAP
    while gap < inf:
        nearest_miss = inf
        beam = {root: 0.0}  # Guided costs, so that required words are not put off.
        while beam:
            yield list(beam)
            beam = {node: cost for node, cost in beam.items() if tree.is_promising(node, 0)}
            best = min((cost - node.guided[0] for node, cost in beam.items()), default=0.0)
            children = {}
            for node, cost in beam.items():
                for index in count():
                    if not tree.is_promising(node, index):
                        break
                    total = cost - node.guided[index]
                    if total - best > gap:
                        nearest_miss = min(nearest_miss, total - best)
                        break
                    children[tree.child(node, index)] = total
            beam = children
        gap = max(_GAP_GROWTH * gap, nearest_miss)
