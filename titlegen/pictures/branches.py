"""The part of a search's tree that a page has room for, and the rows that it goes on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from titlegen.pictures.tracing import Trace
from titlegen.search.core.forcing import Path

Fate = Literal["kept", "finished", "pruned"]
_MOST_AT_A_STEP: dict[Fate, int] = {"kept": 5, "finished": 1, "pruned": 1}


@dataclass(eq=False)
class Branch:
    path: Path
    cost: float
    fate: Fate
    rank: int | None = None
    """That of the best listed title that lies this way."""
    children: list["Branch"] = field(default_factory=list)


def steps(trace: Trace, titles: Mapping[int, Path]) -> list[list[Branch]]:
    """The branches at each step, from the root: the titles', and the cheapest of each fate."""
    ranks = {
        path[:length]: rank
        for rank, path in sorted(titles.items(), reverse=True)
        for length in range(len(path) + 1)
    }
    levels = [[Branch((), 0.0, "kept", ranks.get(()))]]
    for _ in range(max(map(len, titles.values() or trace.kept))):
        parents = {branch.path: branch for branch in levels[-1]}
        pruned = {path: cost for parent in parents for path, cost in trace.pruned(parent).items()}
        level: list[Branch] = []
        fates: dict[Fate, Mapping[Path, float]]
        fates = {"kept": trace.kept, "finished": trace.finished, "pruned": pruned}
        for fate, costs in fates.items():
            paths = [path for path in costs if path and path[:-1] in parents]
            branches = _best_first(Branch(p, costs[p], fate, ranks.get(p)) for p in paths)
            listed = sum(branch.rank is not None for branch in branches)
            level += branches[: max(listed, _MOST_AT_A_STEP[fate])]
        for branch in _best_first(level):
            parents[branch.path[:-1]].children.append(branch)
        levels.append(level)
    return list(filter(None, levels))


def rows(roots: Sequence[Branch], last_step: int) -> dict[Branch, int]:
    """A branch's best child carries on its row, and the others hang below. No lines cross."""
    placed: dict[Branch, int] = {}
    free = [0] * (last_step + 1)

    def place(first: Branch) -> None:
        chain = [first]
        while chain[-1].children and len(chain[-1].path) < last_step:
            chain.append(chain[-1].children[0])
        span = slice(len(first.path), len(chain[-1].path) + 1)
        row = max(free[span])
        free[span] = [row + 1] * len(chain)
        placed.update(dict.fromkeys(chain, row))
        for parent in reversed(chain[:-1]):
            for child in parent.children[1:]:
                place(child)

    for root in roots:
        place(root)
    return placed


def _best_first(branches: Iterable[Branch]) -> list[Branch]:
    return sorted(branches, key=lambda b: (b.rank is None, b.rank, b.fate != "kept", b.cost))
