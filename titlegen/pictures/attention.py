"""Where in the application a title's words come from."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from titlegen.data.application_encoding import END_OF_PART
from titlegen.data.words import fold
from titlegen.pictures.explanation import Account, Explanation, Word, places
from titlegen.pictures.figure import BLUE, FAINT, INK, MUTED, ORANGE, PALE, tint
from titlegen.pictures.sheet import WIDTH, Sheet, flow, shorten, text_width
from titlegen.pictures.words import is_copied
from titlegen.runtime.display import spaced_words, telling_words

Spaced = tuple[str, str, int]
"""A word, with the space before it and its place."""

_NAMES = {
    "claim": "Claim",
    "claims": "Other claims' preambles",
    "abstract": "Abstract",
    "field": "Technical field",
}
_SIZE, _LINE = 9.5, 18
_LONGEST_UNREAD = 12
_CLOSING_MARKS = frozenset(",;:.)")
_MOST_COLUMNS, _CELL, _GAP = 32, 15, 4


def draw_attention(sheet: Sheet, found: Explanation, rank: int) -> None:
    account = found.accounts[rank - 1]
    rows = [word.attention for word in account.words if word.attention is not None]
    read = set(places(found.claim).tolist()) - {-1}
    peaks = np.max(rows, axis=0) if rows else np.zeros(len(found.claim.words))
    # Shades are relative, since a model that has many heads has no high peaks.
    strongest = max(float(peaks.max()), 1e-9)
    caption = (
        f"Where the model looked as it wrote. The darkest blue is a weight of {strongest:.0%}."
    )
    sheet.heading(
        f"{'Attention and copying' if rows else 'The claim'}, for title {rank}",
        (caption if rows else "This model has no attention: it sums up the claim once.")
        + " It doesn't read the grey words." * (len(read) < len(peaks)),
    )
    keys: list[tuple[str, dict[str, Any]]] = [("attended to", {"fill": tint(BLUE, 0.5)})]
    marked = "copied from here" if found.claim.codec.copies else "also in the title"
    sheet.legend([*keys * bool(rows), (marked, {"fill": "white", "edge": ORANGE, "lw": 1.3})])

    sources = _sources(found, account)
    taken = set().union(*sources)
    for name, words in _texts(found).items():
        if name:
            sheet.paragraph(name, 8)
        _text(sheet, list(_abridged(words, read)), read, peaks / strongest, taken)
    read = {place for place in read if found.claim.words[place] != END_OF_PART}
    if rows and read:
        by_interest = sorted(read, key=lambda place: (place not in taken, -peaks[place]))
        columns = sorted(by_interest[:_MOST_COLUMNS])
        sheet.y += 8
        if len(columns) < len(read):
            sheet.paragraph(f"Word by word, for the {len(columns)} words most used:", 8)
        _grid(sheet, found, account.words, np.array(rows) / strongest, columns, sources)


def _sources(found: Explanation, account: Account) -> list[set[int]]:
    """For each word of the title, the places in the claim that it is taken from."""
    folded = np.array([*map(fold, found.claim.words)], object)
    telling = telling_words([account.title])
    sources: list[set[int]] = []
    for word in account.words:
        same = np.flatnonzero(folded == fold(word.text))
        is_taken = fold(word.text) in telling if word.copied is None else is_copied(word)
        if word.is_end or not is_taken or not len(same):
            same = same[:0]
        elif word.attention is not None:
            same = same[[word.attention[same].argmax()]]
        sources.append(set(same.tolist()))
    return sources


def _texts(found: Explanation) -> dict[str, list[Spaced]]:
    """Each part under its name. A lone claim needs none."""
    claim = found.claim
    if found.prediction.read in ((), ("claim",)) or not hasattr(claim, "places_by_part"):
        return {"": [(*each, n) for n, each in enumerate(spaced_words(found.prediction.claim))]}
    spaces = [" " * (word not in _CLOSING_MARKS) for word in claim.words]
    return {
        _NAMES[part]: [(spaces[place], claim.words[place], place) for place in own]
        for part, own in claim.places_by_part().items()
    }


def _text(
    sheet: Sheet, words: Sequence[Spaced], read: set[int], strengths: NDArray, marked: set[int]
) -> None:
    labels = [shorten(word, 220, _SIZE) for _, word, _ in words]
    widths = [text_width(label, _SIZE) for label in labels]
    gaps = [5 if space else 1.2 for space, _, _ in words[1:]] + [0]
    is_closing = [not space and word in _CLOSING_MARKS for space, word, _ in words]
    spots = list(flow(np.add(widths, gaps), WIDTH, is_closing))
    for (_, _, place), label, width, (x, line) in zip(words, labels, widths, spots, strict=True):
        y, strength = sheet.y + 8 + _LINE * line, strengths[place] if place in read else 0
        if strength > 0.02 or place in marked:
            edge = ORANGE if place in marked else "none"
            sheet.box(x - 1.7, y, width + 3.4, 14.5, tint(BLUE, 0.55 * strength**0.7), edge, lw=1.3)
        colour = INK if place in read else FAINT
        sheet.text(x + width / 2, y, label, _SIZE, colour, ha="center")
    sheet.y += _LINE * (spots[-1][1] + 1)


def _abridged(words: Sequence[Spaced], read: set[int]) -> Iterator[Spaced]:
    """Less the long runs that aren't read."""
    for is_read, group in groupby(words, lambda word: word[2] in read):
        run = list(group)
        if not is_read and len(run) > _LONGEST_UNREAD:
            run = [*run[:4], (" ", f"… {len(run) - 4:,} more words and marks, not read …", -1)]
        yield from run


def _grid(
    sheet: Sheet,
    found: Explanation,
    words: Sequence[Word],
    strengths: NDArray,
    columns: Sequence[int],
    sources: Sequence[set[int]],
) -> None:
    heads = [shorten(found.claim.words[place], 90, 8) for place in columns]
    labels = [shorten(word.text, 100, 9) for word in words]
    left = max(text_width(label, 9) for label in labels) + 8
    gaps = _GAP * np.cumsum([0, *(np.diff(columns) > 1)])
    cell = min(26, (WIDTH - left - 130 - gaps[-1]) / len(columns))
    edges = left + gaps + cell * np.arange(len(columns))
    top = sheet.y + 0.82 * max(text_width(head, 8) for head in heads) + 10
    for head, x in zip(heads, edges, strict=True):
        sheet.text(x + cell / 2, top - 4, head, 8, rotation=55, rotation_mode="anchor")
    bars = edges[-1] + cell + 26
    if found.claim.codec.copies:
        sheet.text(bars, top - 7, "share by copying", 8, MUTED)
    for row, (word, label) in enumerate(zip(words, labels, strict=True)):
        y = top + _CELL * (row + 0.5)
        sheet.text(left - 8, y, label, 9, ha="right", style="italic" if word.is_end else "normal")
        for place, x in zip(columns, edges, strict=True):
            fill = tint(BLUE, 0.04 + 0.96 * strengths[row, place] ** 0.7)
            edge = ORANGE if place in sources[row] else "none"
            sheet.box(x + 0.6, y, cell - 1.2, _CELL - 1.2, fill, edge, radius=2, lw=1.3)
        if word.copied is not None and not word.is_end:
            sheet.box(bars, y, 70, 8, PALE, radius=0)
            sheet.box(bars, y, 70 * word.copied, 8, ORANGE, radius=0)
            sheet.text(bars + 100, y, f"{word.copied:.0%}", 8, MUTED, ha="right")
    sheet.y = top + _CELL * len(words)
