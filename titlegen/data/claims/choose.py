"""Pick the claims to title."""

from collections.abc import Sequence
from typing import Literal

from titlegen.data import limits
from titlegen.data.claims.amendments import drop_deletions, live_text
from titlegen.data.claims.claim import Claim
from titlegen.data.claims.guard import doubts
from titlegen.data.claims.lost_numbers import without_remains
from titlegen.data.claims.numbers import leading_number
from titlegen.data.claims.wording import builds_on_a_claim, is_dependent
from titlegen.data.patterns import lazy_pattern
from titlegen.data.record import Record
from titlegen.errors import InputError

Choice = int | Literal["all"] | None
"""A claim's number, every live claim, or by default the first live independent one."""

_LETTER = lazy_pattern(r"[^\W\d_]")


def records_from_claims(
    id: str, claims: Sequence[tuple[int | None, str]], title: str | None, choice: Choice
) -> list[Record]:
    """The chosen of (number, text) pairs. A number printed in the text outranks the given one."""
    numbered = []
    for position, (number, text) in enumerate(claims, 1):
        text = drop_deletions(" ".join(text.split()))
        if printed := leading_number(text):
            number, text = printed.first, text[printed.end :]
        numbered.append(Claim(number or position, without_remains(text)))
    return choose(id, numbered, title, choice)


def choose(id: str, claims: Sequence[Claim], title: str | None, choice: Choice) -> list[Record]:
    """A record for each chosen claim; else one with an error."""
    try:
        return _chosen(id, claims, title, choice)
    except InputError as error:
        return [Record(id, title=title, error=str(error))]


def _chosen(id: str, claims: Sequence[Claim], title: str | None, choice: Choice) -> list[Record]:
    unmarked = (claim._replace(text=live_text(claim.text)) for claim in claims)
    live = [claim for claim in unmarked if _LETTER.search(claim.text)]
    if not live:
        is_cancelled = any(_LETTER.search(claim.text) for claim in claims)
        raise InputError("every claim is cancelled" if is_cancelled else "there is no claim")
    whole = _fitting(live) if len(claims) > 1 else ()

    def record(claim: Claim, others: Sequence[Claim] = (), warnings: Sequence[str] = ()) -> Record:
        if len(claim.text) > limits.CLAIM_CHARACTERS:
            error = f"the claim is over {limits.CLAIM_CHARACTERS:,} characters long"
            return Record(id, title=title, claim_number=claim.number, error=error)
        return Record(
            id,
            claim.text,
            title,
            claim.number,
            _fitting(others),
            claims=whole,
            is_chosen=choice is not None,
            warnings=(*warnings,),
        )

    if choice == "all":
        return [record(claim) for claim in live]
    independent = [claim for claim in live if _is_independent(claim)]
    chosen = (independent or live)[0] if choice is None else _numbered(choice, live, claims)
    others = [claim for claim in independent if claim.text != chosen.text]
    return [record(chosen, others, [*doubts(chosen, live, claims)] if choice is None else [])]


def _is_independent(claim: Claim) -> bool:
    """Claim 1 seldom depends on another, so it takes plainer words to say so."""
    return not (builds_on_a_claim if claim.number == 1 else is_dependent)(claim.text)


def _numbered(wanted: int, live: Sequence[Claim], claims: Sequence[Claim]) -> Claim:
    for claim in live:
        if (claim.number or 1) == wanted:
            return claim
    is_listed = any(claim.number == wanted for claim in claims)
    state = "is cancelled" if is_listed else "is missing or cancelled"
    first, last = live[0].number or 1, live[-1].number or 1
    extent = f"only claim {first}" if first == last else f"claims {first} to {last}"
    raise InputError(f"claim {wanted} {state}; found {extent}")


def _fitting(claims: Sequence[Claim]) -> tuple[str, ...]:
    return tuple(claim.text for claim in claims if len(claim.text) <= limits.CLAIM_CHARACTERS)
