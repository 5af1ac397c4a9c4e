"""Say when the chosen claim may be the wrong one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from titlegen.data.claims.claim import Claim
from titlegen.data.claims.wording import is_dependent, opens_a_claim
from titlegen.data.patterns import lazy_pattern

_DEPENDENT_WORDING = lazy_pattern(
    r"(?:The|Said) (?:(?!compris|consist|combination|improvement|steps? of)[^.;:]){1,120}?"
    r"\b(?:wherein|further (?:compris|includ))"
)
_SENTENCE_BREAK = lazy_pattern(r"[a-z]{2}[.?] [A-Z]")
_FEW_SENTENCES = 3


def doubts(chosen: Claim, live: Sequence[Claim], claims: Sequence[Claim]) -> Iterator[str]:
    """Why the default choice among `claims` is a guess."""
    name = "the claim" if chosen.number is None else f"claim {chosen.number}"
    if is_dependent(chosen.text):
        why = "it comes first" if chosen.number == 1 else "no independent claim was found"
        yield f"{name} refers to another claim, but was read because {why}"
    elif _DEPENDENT_WORDING.match(chosen.text):
        yield f"{name} was read as independent since it names no claim, but is worded as dependent"
    elif live[0].number == 1 and chosen is not live[0]:
        yield f"{name} was read because claim 1 refers to another claim"
    elif len(claims) > 1 and (claims[0].number or 1) > 1:
        yield f"{name} was read, but no claim before {claims[0].number} was found"
    if any(_starts_again(*pair) for pair in pairwise(live)):
        yield f"the numbering starts again, and {name} of the first set was read"
    if chosen.is_guessed:
        yield f"a claim whose number is lost or damaged was read as {name}"
    if chosen.has_aside:
        yield f"{name} was read up to its full stop, since what follows reads like a note"
    is_prose = len(_SENTENCE_BREAK.findall(chosen.text)) >= _FEW_SENTENCES
    if is_prose and chosen.number is None:
        yield "no numbered claim was found, so several sentences were read as one claim"
    elif is_prose and not opens_a_claim(chosen.text):
        yield f"{name} was read because of its number, but isn't worded as a claim"


def _starts_again(claim: Claim, following: Claim) -> bool:
    return following.number == 1 and claim.number != 1 and not is_dependent(following.text)
