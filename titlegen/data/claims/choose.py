"""Pick the claims to title."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from titlegen.data import limits
from titlegen.data.claims.amendments import drop_deletions, live_text
from titlegen.data.claims.layout import clean_lines, unwrap
from titlegen.data.claims.numbers import leading_number
from titlegen.data.claims.section import claims_section
from titlegen.data.claims.split import split
from titlegen.data.claims.wording import is_dependent
from titlegen.data.record import Record
from titlegen.errors import InputError

Choice = int | Literal["all"] | None
"""A claim's number, every live claim, or by default the first live independent one."""

_Claims = Sequence[tuple[int | None, str]]
_LETTER = re.compile(r"[^\W\d_]")


def records_from_text(id: str, text: str, title: str | None, choice: Choice) -> list[Record]:
    """The chosen claims of a document, a cell or one bare claim; else one record with an error."""
    try:
        if len(text) > limits.DOCUMENT_CHARACTERS:
            raise InputError(f"the text is over {limits.DOCUMENT_CHARACTERS:,} characters long")
        # Deleted text may span lines, whose numbers must go first.
        lines = drop_deletions(clean_lines(text))
        return _choose(id, split(unwrap(claims_section(lines)).strip()), title, choice)
    except InputError as error:
        return [Record(id, title=title, error=str(error))]


def records_from_claims(
    id: str, claims: _Claims, title: str | None, choice: Choice
) -> list[Record]:
    """The same for (number, text) pairs. A number printed in the text outranks the given one."""
    numbered = []
    for position, (number, text) in enumerate(claims, 1):
        text = drop_deletions(" ".join(text.split()))
        if printed := leading_number(text):
            number, text = printed.first, text[printed.end :]
        numbered.append((number or position, text))
    try:
        return _choose(id, numbered, title, choice)
    except InputError as error:
        return [Record(id, title=title, error=str(error))]


def _choose(id: str, claims: _Claims, title: str | None, choice: Choice) -> list[Record]:
    live = [(number, text) for number, claim in claims if _LETTER.search(text := live_text(claim))]
    if not live:
        is_cancelled = any(_LETTER.search(claim) for _, claim in claims)
        raise InputError("every claim is cancelled" if is_cancelled else "there is no claim")
    is_set = len(claims) > 1
    whole = tuple(text for _, text in live if is_set and len(text) <= limits.CLAIM_CHARACTERS)
    if choice == "all":
        return [replace(_record(id, title, claim, [], whole), is_chosen=True) for claim in live]
    independent = [claim for claim in live if not is_dependent(claim[1])]
    chosen = (independent or live)[0] if choice is None else _numbered(choice, live, claims)
    others = [text for _, text in independent if text != chosen[1]]
    return [replace(_record(id, title, chosen, others, whole), is_chosen=choice is not None)]


def _numbered(wanted: int, live: _Claims, claims: _Claims) -> tuple[int | None, str]:
    for claim in live:
        if (claim[0] or 1) == wanted:
            return claim
    state = "is cancelled" if wanted in dict(claims) else "is missing or cancelled"
    first, last = live[0][0] or 1, live[-1][0] or 1
    extent = f"only claim {first}" if first == last else f"claims {first} to {last}"
    raise InputError(f"claim {wanted} {state}; found {extent}")


def _record(
    id: str,
    title: str | None,
    claim: tuple[int | None, str],
    others: Sequence[str],
    whole: tuple[str, ...],
) -> Record:
    number, text = claim
    if len(text) > limits.CLAIM_CHARACTERS:
        error = f"the claim is over {limits.CLAIM_CHARACTERS:,} characters long"
        return Record(id, title=title, claim_number=number, error=error)
    fitting = tuple(other for other in others if len(other) <= limits.CLAIM_CHARACTERS)
    return Record(id, text, title, number, fitting, claims=whole)
