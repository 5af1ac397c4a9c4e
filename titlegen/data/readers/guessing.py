"""Find a table's claims by their wording, where the names of its columns don't tell."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from titlegen.data.claims.wording import opens_a_claim
from titlegen.data.patterns import lazy_pattern
from titlegen.data.readers.cells import cell_text
from titlegen.data.readers.columns import language_rank, names_claims
from titlegen.data.readers.options import ReadOptions
from titlegen.errors import InputError

_NUMBER = lazy_pattern(r"(?:(?i:claim) )?\d{1,3} ?[.):] ?")
_CLAIM_WORD = lazy_pattern(r"^An? |\b(?:compris|consisting|characteri[sz]ed|wherein|claim \d)")
_OTHER_TEXT = lazy_pattern(r"abstract|title|descr|summary|background|field", re.IGNORECASE)
_OPENING_CHARACTERS = 1000


def reads_like_claim(cell: object) -> bool:
    text = _text(cell)
    opening = " ".join(text[:_OPENING_CHARACTERS].split())
    if number := _NUMBER.match(opening):
        opening = opening[number.end() :]
    is_sentence = opening[:1].isupper() and text.endswith(".")
    return is_sentence and bool(number or _CLAIM_WORD.search(opening)) and opens_a_claim(opening)


def holds_claims(cells: Iterable[object]) -> bool:
    """Whether at least half of a column's filled cells read like claims."""
    return _is_mostly([reads_like_claim(text) for text in map(_text, cells) if text])


def holds_prose(cells: Iterable[object]) -> bool:
    return _is_mostly([text.count(" ") > 3 for text in map(_text, cells) if text])


def settle_claim_column(
    top: Sequence[Mapping[str, object]], options: ReadOptions
) -> tuple[ReadOptions, tuple[str, ...]]:
    """The options with which to read a table that starts with these rows, and any warning."""
    if options.claim_column:
        return options, ()
    header = {name: None for row in top for name in row}

    def texts(name: str) -> list[str]:
        return [text for row in top if (text := _text(row.get(name)))]

    named = [name for name in header if names_claims([name], options)]
    counts = [name for name in named if _is_mostly([*map(str.isdecimal, texts(name))])]
    if worded := [name for name in named if name not in counts]:
        is_settled = counts and len(worded) == 1
        return replace(options, claim_column=worded[0]) if is_settled else options, ()

    free = [n for n in header if n not in options.columns.values() and not _OTHER_TEXT.search(n)]
    found = [name for name in free if "claim" in name.lower() and holds_prose(texts(name))]
    found = found or [name for name in free if holds_claims(texts(name))]
    if not found:
        return options, ()
    guess = min(found, key=language_rank)
    warning = f"the claims were taken from {guess!r} by their wording; --claim-column overrides it"
    return replace(options, claim_column=guess), (warning,)


def _text(cell: object) -> str:
    try:
        return cell_text(cell)
    except InputError:  # The cell's own row will say what is wrong with it.
        return ""


def _is_mostly(findings: Sequence[bool]) -> bool:
    return any(findings) and 2 * sum(findings) >= len(findings)
