"""Cut claims apart. Numbers are sought in one long line, so wrapping can't hide or fake one."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from titlegen.data.claims.claim import Claim
from titlegen.data.claims.lost_numbers import with_lost_numbers
from titlegen.data.claims.notes import without_labelled_note, without_note, without_title
from titlegen.data.claims.numbers import Number, find_numbers
from titlegen.data.claims.wording import is_dependent, opens_a_claim
from titlegen.data.description import is_prose
from titlegen.data.patterns import lazy_pattern

_SENTENCE_START = lazy_pattern(r"(?<=\.\s)(?=[A-Z])")
_NEW_SUBJECT = lazy_pattern(r"(?:An?|Method|Process|Use|Device|Apparatus|System) ")
_INTRODUCES_LIST = lazy_pattern(r"(?:[:;,]|comprising|including|having) $")
_CITING = lazy_pattern(
    r"(?:\b(?:figs?\.?|figure|table|example|of|in|to|is|and|than)|\d[,;]) $", re.IGNORECASE
)
_TITLE_CHARACTERS = 300


def split(lines: str, is_headed: bool) -> list[Claim]:
    """The claims, each on one line. A lone claim may have no number."""
    text = lines.replace("\n", " ")
    numbers = list(find_numbers(text))
    first = _first_claim(numbers)
    starts = [] if first is None else list(_claim_starts(numbers[first:]))
    edges = [number.start for number in starts] + [len(text)]
    claims = [
        Claim(number.first, lines[number.end : end].removesuffix(";;").strip("| \n"), number.last)
        for number, end in zip(starts, edges[1:], strict=True)
    ]
    claims = with_lost_numbers(lines[: edges[0]].strip(), claims, is_headed)
    if not claims:
        return _split_unnumbered(without_title(lines), is_headed)
    return list(map(_trimmed, claims))


def _trimmed(claim: Claim) -> Claim:
    text = without_labelled_note(claim.text)
    kept = without_note(text)
    has_aside = kept != text and is_prose(_on_one_line(text[len(kept) :]))
    return claim._replace(text=_on_one_line(kept), has_aside=has_aside)


def first_number(lines: str, follows_description: bool) -> Number | None:
    """The number that starts the claims, where no heading does."""
    numbers = list(find_numbers(lines.replace("\n", " ")))
    first = _first_claim(numbers, follows_description)
    return None if first is None else numbers[first]


def _first_claim(numbers: Sequence[Number], follows_description: bool = False) -> int | None:
    is_leading = bool(numbers) and numbers[0].start == 0 and numbers[0].can_be_first
    if is_leading and (numbers[0].first != 1 or not _is_section(numbers[0])):
        return 0
    openings = [index for index, number in enumerate(numbers) if _could_open_the_set(number)]
    ones = [index for index in openings if numbers[index].first == 1]
    # Numbered examples come before the claims, but only claims refer to a "claim".
    for one, following in pairwise(ones):
        is_set = any(number.first == 2 and number.is_dependent for number in numbers[one:following])
        if is_set or not follows_description:
            return one
    return ones[-1] if ones else min(openings, default=None)


def _is_section(number: Number) -> bool:
    headings = ("field", "technical field", "background", "introduction", "title")
    opening = number.text[number.end : number.end + 20].lower()
    is_heading = opening.startswith(headings) and not opening.startswith(("field-", "field e"))
    return is_heading and "1. A" in number.text[number.end :]


def _is_cited(number: Number) -> bool:
    """Whether it ends a sentence, as in "... shown in Table 1. The lamp comprises"."""
    before = number.text[max(0, number.start - 12) : number.start]
    return bool(_CITING.search(before))


def _could_open_the_set(number: Number) -> bool:
    """Whether the claims could start here, after a title or a description but no heading."""
    if not (number.mark or number.has_status) or number.prefix == "(" or _is_cited(number):
        return False
    is_near_top = number.first == 1 and number.start < _TITLE_CHARACTERS
    top = number.text[: min(number.start, _TITLE_CHARACTERS)]
    if not opens_a_claim(top):
        is_marked = number.first == 1 or number.follows_full_stop or number.has_article
        is_short_claim = is_near_top and number.has_article
        return number.has_status or (is_marked and number.opens_a_claim) or is_short_claim
    # The text opens like a claim, so this may be one of its steps.
    is_after_claim = number.first <= 2 and number.follows_full_stop
    is_after_title = is_near_top and number.has_article and not _INTRODUCES_LIST.search(top)
    return (is_after_claim or is_after_title) and number.opens_a_claim


def _claim_starts(numbers: Sequence[Number]) -> Iterator[Number]:
    """The numbers of claims, without those of steps and those in running text."""
    claim, step = numbers[0], None
    yield claim
    for number in numbers[1:]:
        if step and _is_next_step(number, step):
            step = number
        elif _is_next_claim(number, claim):
            claim, step = number, None
            yield claim
        elif number.first == 1 and number.mark and not number.prefix.endswith("claim"):
            step = number


def _is_next_step(number: Number, step: Number) -> bool:
    if number.first != step.first + 1 or number.style != step.style or number.has_status:
        return False
    if not number.follows_full_stop:
        return True
    # A full stop ends the claim, unless its steps are written as sentences.
    return (step.first == 1 or step.follows_full_stop) and not number.opens_a_claim


def _is_next_claim(number: Number, claim: Number) -> bool:
    is_next, is_alike = number.first == claim.last + 1, number.style == claim.style
    if number.has_status:
        return number.first > claim.last or number.follows_full_stop
    if number.prefix == "(" and not is_alike:
        return False
    if not number.follows_full_stop:
        is_distinct = number.mark and number.prefix != "(" and number.is_capitalised
        is_cited = _is_cited(number) and not number.opens_a_claim
        if is_distinct and number.first > claim.last and not _is_cited(number):
            # A heading or a note may stand between claims.
            is_alike = is_alike or (number.has_article and number.opens_a_claim)
            is_next = is_next or (number.has_article and number.is_dependent)
        return bool(is_next and is_alike and is_distinct) and not is_cited
    if number.mark:
        is_later = claim.last < number.first and number.is_capitalised
        return number.opens_a_claim or (is_alike and (is_next or is_later))
    return is_next and (is_alike or number.opens_a_claim)


def _split_unnumbered(lines: str, is_headed: bool) -> list[Claim]:
    """Claims whose numbers were lost are sentences. So is an abstract, which stays whole."""
    sentences = [match.start() for match in _SENTENCE_START.finditer(lines)]
    starts = [0, *(start for start in sentences if opens_a_claim(lines, start)), len(lines)]
    claims = [_on_one_line(without_note(lines[start:end])) for start, end in pairwise(starts)]
    is_set = any(map(is_dependent, claims[1:])) or all(
        claim.startswith(("A ", "An ")) and "comprising" in claim for claim in claims
    )
    # Under a heading for claims, a sentence with a new subject is the next claim.
    is_set = is_set or (is_headed and all(map(_NEW_SUBJECT.match, claims[1:])))
    if is_set and len(claims) > 1:
        return [Claim(number, claim) for number, claim in enumerate(claims, 1)]
    return [
        Claim(None, _on_one_line((without_note if is_headed else without_labelled_note)(lines)))
    ]


def _on_one_line(lines: str) -> str:
    return lines.replace("\n", " ").strip()
