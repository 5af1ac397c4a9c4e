"""The search tree: what was kept, pruned and finished, and at what cost."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import accumulate, pairwise
from math import ceil, inf
from typing import Any

from titlegen.data.pieces import WORD_START
from titlegen.data.vocabulary import STOP
from titlegen.pictures.branches import Branch, rows, steps
from titlegen.pictures.explanation import END, Explanation
from titlegen.pictures.figure import BLUE, FAINT, GREEN, INK, MUTED, RED, tint
from titlegen.pictures.sheet import WIDTH, Sheet, shorten, text_width
from titlegen.search.fields import name_of

_ROW, _HEIGHT, _GUTTER, _SIZE = 26, 22, 11, 8
_MOST_STRETCH, _LEAST_ZOOM = 16, 0.78
_PIECES = " A step writes a piece of a word: … goes on with a word, and ␣ opens one."
_BY_SCORE = " Titles are ranked by score, so the cheapest need not win."
_LEFT_OUT = dict.fromkeys(("sample", "stochastic-beam"), "not sampled")
_LEFT_OUT |= dict.fromkeys(("astar", "backtrack", "mcts"), "not explored")
_DASHED = (0, (2.5, 1.8))
_LOOKS: dict[str, dict[str, Any]] = {
    "chosen": {"fill": BLUE},
    "listed": {"fill": tint(BLUE, 0.2)},
    "kept": {"fill": "white", "edge": FAINT},
    "pruned": {"fill": "white", "edge": tint(RED, 0.7), "ls": _DASHED},
    "winner": {"fill": GREEN},
    "finished": {"fill": tint(GREEN, 0.14), "edge": tint(GREEN, 0.6)},
}
_INKS = {"chosen": "white", "winner": "white", "pruned": RED}


def draw_tree(sheet: Sheet, found: Explanation, rank: int) -> None:
    trace, ranked = found.trace, dict(enumerate(found.accounts, 1))
    titles = {n: account.path for n, account in ranked.items() if account.path in trace.finished}
    levels = steps(trace, titles)
    unit = "−log P" if found.prediction.is_calibrated else "in margins"
    has_terms = any(len(account.title.breakdown) > 1 for account in found.accounts)
    sheet.heading(
        f"Search tree: {name_of(found.options.search)}",
        f"In {trace.calls:,} decoder calls it kept {len(trace.kept):,} prefixes and finished "
        f"{len(trace.finished):,} title{'s' * (len(trace.finished) > 1)}. "
        f"The figures are costs so far, {unit}. "
        "Beside the listed titles, a step shows only its cheapest branches."
        + _BY_SCORE * (has_terms and len(trace.finished) > 1)
        + _PIECES * (found.claim.codec.unit == "pieces"),
    )
    keys = {"chosen": f"title {rank}", "listed": "another listed title", "kept": "kept"}
    keys["pruned"] = _LEFT_OUT.get(name_of(found.options.search), "pruned")
    keys |= {"finished": "finished", "winner": "finished and listed"}
    chosen = titles.get(rank, ())
    used = {_look(branch, chosen) for level in levels[1:] for branch in level}
    sheet.legend((label, _LOOKS[look]) for look, label in keys.items() if look in used)

    widths = [max(_width(found, branch) for branch in level) + _GUTTER for level in levels]
    zoom, slack, room = _fit(widths)
    widths = [zoom * width + slack for width in widths]
    first, roots = 0, levels[0]
    while roots:  # A tree that is much wider than the page goes on below, as music does.
        last = first + sum(edge <= room for edge in accumulate(widths[first:])) - 1
        placed = rows(roots, last)
        columns = dict(
            enumerate(pairwise(accumulate(widths[first : last + 1], initial=0.0)), first)
        )
        _band(sheet, found, placed, columns, zoom, chosen)
        roots = [branch for branch in placed if len(branch.path) == last and branch.children]
        first = last

    source = "another model or " * bool(found.options.pool) + "a rewrite for the other claims"
    notes = [f"Title {n} comes from {source}, not the tree." for n in ranked if n not in titles]
    if (deepest := max(map(len, trace.kept)) + 1) >= len(levels):
        notes.append(
            f"The search went on to step {deepest}; the tree stops with the listed titles."
        )
    if found.options.shortlist:
        notes.append("Costs are those among the shortlist's words; the titles were then rescored.")
    sheet.paragraph(" ".join(notes), 8)


def _fit(widths: Sequence[float]) -> tuple[float, float, float]:
    """How to scale the tree, how much to add to each column, and the width of a band."""
    total, page = sum(widths), WIDTH + _GUTTER
    if total <= page:
        return 1, min((page - total) / len(widths), _MOST_STRETCH), inf
    if total * _LEAST_ZOOM <= page:
        return page / total, 0, inf
    spare = 2 * max(widths)  # A band repeats one column, and may lack room for another.
    bands = ceil(total / (page / _LEAST_ZOOM - spare))
    room = total / bands + spare
    return min(1, page / room), 0, min(room, page)


def _band(
    sheet: Sheet,
    found: Explanation,
    placed: Mapping[Branch, int],
    columns: Mapping[int, tuple[float, float]],
    zoom: float,
    chosen: Sequence[int],
) -> None:
    kept, gutter = Counter(map(len, found.trace.kept)), zoom * _GUTTER
    for step, (left, edge) in columns.items():
        if step:
            middle = (left + edge - gutter) / 2
            sheet.text(middle, sheet.y + 4, f"step {step}", 7 * zoom, MUTED, ha="center")
            count = f"{kept[step]:,} kept" if kept[step] else ""
            sheet.text(middle, sheet.y + 13, count, 6.5 * zoom, MUTED, ha="center")
    heights = {branch: sheet.y + 33 + zoom * _ROW * row for branch, row in placed.items()}
    for branch, y in heights.items():
        left, edge = columns[len(branch.path)]
        right, turn = edge - gutter, edge - gutter / 2
        for child in branch.children:
            onwards = [(turn, heights[child]), (edge, heights[child])] if child in placed else []
            points = [(right, y), (turn, y), *onwards]
            if child.rank is None:
                sheet.line(points, FAINT, zorder=0.1)
            elif child.path == chosen[: len(child.path)]:
                sheet.line(points, BLUE, 1.8, zorder=0.3)
            else:
                sheet.line(points, tint(BLUE, 0.5), 1.3, zorder=0.2)
        look = _look(branch, chosen)
        sheet.box(left, y, right - left, zoom * _HEIGHT, radius=4, **_LOOKS[look])
        slant = "italic" if branch.path[-1:] in ((), (STOP,)) else "normal"
        write = partial(sheet.text, (left + right) / 2, ha="center")
        write(y - 4 * zoom, _label(found, branch), _SIZE * zoom, _INKS.get(look, INK), style=slant)
        write(y + 5.5 * zoom, f"{branch.cost:.2f}", 6.5 * zoom, _INKS.get(look, MUTED))
    sheet.y = max(heights.values()) + _HEIGHT


def _look(branch: Branch, chosen: Sequence[int]) -> str:
    if branch.rank is None:
        return branch.fate
    if branch.fate == "finished":
        return "winner"
    return "chosen" if branch.path == chosen[: len(branch.path)] else "listed"


def _label(found: Explanation, branch: Branch) -> str:
    if not branch.path:
        return "start"
    token = branch.path[-1]
    word = END if token == STOP else found.claim.word(token)
    if token != STOP and found.claim.codec.unit == "pieces":
        word = (word[1:] or "␣") if word.startswith(WORD_START) else f"…{word}"
    word = shorten(word, 90, _SIZE)
    return f"{word} #{branch.rank}" if branch.fate == "finished" and branch.rank else word


def _width(found: Explanation, branch: Branch) -> float:
    return max(text_width(_label(found, branch), _SIZE) + 8, 30)
