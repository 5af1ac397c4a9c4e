"""Find the claims whose numbers OCR or copying has lost or damaged: "l.", "1 -", "."."""

import re

from titlegen.data.claims.claim import Claim
from titlegen.data.claims.notes import without_title
from titlegen.data.claims.wording import has_transition, opens_a_claim, opens_a_dependent_claim
from titlegen.data.patterns import lazy_pattern

_REMAINS = r"(?:[\dlI|!\]\[VXSZLJT]{1,4}|i)?[ ]?[.,:;·•'’‘)–—-]{1,3}[ ]?|[\dlL|!]{1,3}[ ](?=[A-Z])"
# Without an article, less counts as a number: "X-Ray tube", "3 Phase motor", "S. Aureus vaccine".
_LONE = lazy_pattern(rf"(?:{_REMAINS}|I )(?=(?:An?|The|In) \w)|[lI|!]? ?\. (?=[A-Z])")
_FIRST = lazy_pattern(rf"{_LONE.pattern}|[1lI|!]? ?[.,;–—-] (?=[A-Za-z])")
_AT_LINE_START = lazy_pattern(rf"(?<=\.\n)(?:{_LONE.pattern})")
_LONG_CLAIM = 10_000
_LATER = lazy_pattern(rf"(?:(?<=\.)\n|\n(?=\d+\W+The ))(?P<remains>{_REMAINS})?(?=[A-Z][a-z ])")


def without_remains(claim: str) -> str:
    """The claim without what is left of its number."""
    remains = _LONE.match(claim)
    return claim[remains.end() :] if remains else claim


def damaged_first_number(lines: str, end: int) -> int | None:
    """Where the last line before `end` starts that opens a claim with the remains of a number."""
    for line in reversed([*_AT_LINE_START.finditer(lines, max(0, end - _LONG_CLAIM), end)]):
        if opens_a_claim(lines, line.end()) and not opens_a_dependent_claim(lines, line.end()):
            return line.start()
    return None


def with_lost_numbers(before: str, claims: list[Claim], is_headed: bool) -> list[Claim]:
    """Fill the gaps in the numbering from `before` the first claim, and from inside the others."""
    if first := _first_claim(before, claims, is_headed):
        claims = [first, *claims]
    elif len(claims) > 1 and claims[1].number == 2 and (claims[0].number or 1) > 2:
        claims = [claims[0]._replace(number=1, last=None, is_guessed=True), *claims[1:]]
    following = [claim.number for claim in claims[1:]]
    return [
        piece
        for claim, next_number in zip(claims, [*following, None], strict=False)
        for piece in _pieces(claim, next_number)
    ]


def _first_claim(before: str, claims: list[Claim], is_headed: bool) -> Claim | None:
    if not claims:
        text = without_remains(before)
        return Claim(1, text, is_guessed=True) if text != before else None
    if claims[0].number == 1 or not before:
        return None
    starts = [0, *(line.end() for line in re.finditer("\n", before[:500]))]
    for start in starts:  # A title may come first.
        if (remains := _FIRST.match(before, start)) and (not start or "1" in remains[0]):
            return Claim(1, before[remains.end() :], is_guessed=True)
    text = without_remains(without_title(before))
    is_expected = is_headed or (claims[0].number == 2 and has_transition(text))
    is_claim = opens_a_claim(text) or (is_expected and text.endswith(".") and "claim" not in text)
    return Claim(1, text, is_guessed=True) if is_claim else None


def _pieces(claim: Claim, next_number: int | None) -> list[Claim]:
    """The claim, and those that ran into it because they have no number."""
    number = claim.last or claim.number or 1
    room = None if next_number is None else max(0, next_number - number - 1)
    if room == 0:
        return [claim]
    starts = [line for line in _LATER.finditer(claim.text) if _starts_claim(line, room)][:room]
    if not starts:
        return [claim]
    ends = [line.start() for line in starts] + [len(claim.text)]
    return [
        claim._replace(text=claim.text[: ends[0]]),
        *(
            Claim(number + count, claim.text[line.end() : end], is_guessed=True)
            for count, (line, end) in enumerate(zip(starts, ends[1:], strict=True), 1)
        ),
    ]


def _starts_claim(line: re.Match[str], room: int | None) -> bool:
    text, start = line.string, line.end()
    if opens_a_dependent_claim(text, start):
        return text.startswith(("A ", "An ", "The "), start) or bool(line["remains"])
    # After the last claim no gap vouches for another, and a step may be worded like one.
    is_marked = room or (line["remains"] and not line["remains"].strip(".) ").isdecimal())
    return bool(is_marked) and text.startswith(("A ", "An "), start) and opens_a_claim(text, start)
