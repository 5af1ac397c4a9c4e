"""Why a claim got its titles, in one picture."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from titlegen.data.record import Record
from titlegen.errors import OptionError
from titlegen.pictures.attention import draw_attention
from titlegen.pictures.explanation import Explanation, explanation
from titlegen.pictures.figure import INK, RED, Picture
from titlegen.pictures.scores import draw_scores
from titlegen.pictures.sheet import Sheet
from titlegen.pictures.tree import draw_tree
from titlegen.pictures.words import draw_words
from titlegen.runtime.titler import Titler
from titlegen.search import SearchOptions
from titlegen.search.fields import flag, name_of
from titlegen.search.options import SPECS

PANELS: dict[str, Callable[[Sheet, Explanation, int], None]] = {
    "scores": draw_scores,
    "words": draw_words,
    "attention": draw_attention,
    "tree": draw_tree,
}


def explain(
    model: Titler,
    claim: str | Record,
    /,
    *,
    panels: str | Sequence[str] = tuple(PANELS),
    rank: int = 1,
    **options: Any,
) -> Picture:
    """A matplotlib figure of `model.predict(claim, **options)`.

    `panels` are any of "scores", "words", "attention" and "tree". `rank` is the title to follow.
    """
    names = [panels] if isinstance(panels, str) else list(panels)
    if not names or not PANELS.keys() >= set(names):
        raise OptionError(f"panels must be among {', '.join(PANELS)}")
    return draw(explanation(model, claim, **options), names, rank)


def draw(found: Explanation, panels: Sequence[str], rank: int) -> Picture:
    require_rank(found, rank)
    sheet = Sheet(list(_rows(found)))
    if len(panels) > 1:
        sheet.paragraph(found.accounts[rank - 1].title.title, 17, INK, weight="bold")
        sheet.paragraph(byline(found, rank))
        for warning in found.prediction.warnings:
            sheet.paragraph(f"Warning: {warning}", colour=RED)
    for name in panels:
        PANELS[name](sheet, found, rank)
    return sheet.finish()


def require_rank(found: Explanation, rank: int) -> None:
    if not isinstance(rank, int) or not 1 <= rank <= len(found.accounts):
        raise OptionError(f"--rank must be from 1 to {len(found.accounts)}, the titles shown")


def byline(found: Explanation, rank: int) -> str:
    """Which title this is, and the settings in force."""
    options, usual = found.options, SearchOptions()
    flags = [f"--model {shlex.quote(found.model_name)}"] if found.model_name else []
    for name in SPECS:
        value = getattr(options, name)
        if name not in ("search", "length_norm") and value == getattr(usual, name):
            continue
        if isinstance(value, bool):
            flags.append(flag(name if value else f"no_{name}"))
        else:
            values = value if isinstance(value, tuple) else [value]
            flags += [f"{flag(name)} {shlex.quote(name_of(each))}" for each in values[:5]]
            flags += ["…"] * (len(values) > 5)
    return f"Title {rank} of {len(found.prediction)}. Settings: {' '.join(flags)}"


def _rows(found: Explanation) -> Iterator[dict[str, Any]]:
    for rank, account in enumerate(found.accounts, 1):
        for word in account.words:
            place = None if word.attention is None else int(word.attention.argmax())
            yield {
                "rank": rank,
                "word": None if word.is_end else word.text,
                "probability": word.probability,
                "copied": word.copied,
                "attends_to": None if place is None else found.claim.words[place],
            }
