"""Find the claims in a specification or a reply to an office action, or in several."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from titlegen.data.claims.forms import is_form
from titlegen.data.claims.lost_numbers import damaged_first_number, without_remains
from titlegen.data.claims.notes import without_title
from titlegen.data.claims.numbers import find_numbers, leading_number
from titlegen.data.claims.parts import ABSTRACT_HEADING, has_description, has_front_page
from titlegen.data.claims.split import first_number
from titlegen.data.claims.wording import opens_a_claim
from titlegen.data.patterns import lazy_pattern

# A space in these patterns stands for any white space, since a heading may be wrapped.
_STATEMENT = (
    r"what (?:is|(?:i|we|i/we) (?:do )?)\s*claim(?:ed)?(?: (?:is|are|as [^:.]{1,160}?(?=:)))?"
    r"|(?:i|we|applicants?)(?: hereby| therefore)? claim(?: as [^:.]{1,80}?(?=:))?"
    r"|(?:it|following) is claimed|claimed (?:is|are)|letters patent[^:.]{0,60}(?=:)"
    r"|(?:claimed are defined|claims defining the invention are) as follows"
)
_TITLE = (
    r"(?:(?:amendments? to|listing of|list of|in|set of) )?(?:the )?"
    r"(?:(?:patent|amended|draft|proposed|pending|independent) )?"
    r"c ?l ?a ?i ?m(?: ?s)?(?: listing| set)?"
    r"(?: \(\d+\))?"
)
_HEADING = lazy_pattern(
    rf"(?<!\w)(?:(?:{_STATEMENT})".replace(" ", r"\s+")
    + r"(?:\s*:|,?[ ]*$|(?=\s+1\s?[.)]))"
    + rf"|^(?:[IVX\d]{{1,4}}\. )?(?-i:(?=[A-Z])|\A){_TITLE} ?(?::|\.?$(?!\n\d+[, ]+(?-i:[a-z])))"
    + r"|(?-i:\bCLAIMS\b)(?=:?\s+1\s?[.)])|\A(?-i:(?:CLAIMS?|Claims)(?= (?:An?|The|In) )))",
    re.IGNORECASE | re.MULTILINE,
)
_AFTER_CLAIMS = lazy_pattern(
    r"""(?<!\S)(?![abd-jl-wyz])(?:  # Most words are passed over at once.
    (?<=[.)]\s)(?:ABSTRACT\b|REMARKS\b|Respectfully\ submitted|\*\ ?\*\ ?\*
        |UNITED\ STATES\ PATENT|CERTIFICATE\ OF\ CORRECTION)
    |^(?:Dated\ this\b|(?:Patentansprüche|Revendications)$  # An EP grant has three languages.
    |(?:[*kxc]{1,2}\ ){3,}[*kxc]{1,2}$  # OCR's reading of the closing stars.
    |UNITED\ STATES\ PATENT|CERTIFICATE\ OF\ CORRECTION|ABSTRACT\b|\(57\)\ A(?i:bstract)
    |(?i:references\ cited)(?:$|\ (?i:in|by)\ )|(?:EUROPEAN|INTERNATIONAL)\ SEARCH\ REPORT
    |(?:(?:[IVX]{1,4}|\d{1,2})\.\ )?\[?(?=[A-Z])
        (?i:(?:abstract|(?:technical\ )?field|background)(?:\ of\ the\ \w+)?
        |remarks(?:\ ?(?:/|and)\ ?arguments)?|description|drawings|sequence\ listing
        |amendments\ to\ the\ (?:drawings|abstract)|conclusion)\]?\ ?(?::|$)))""",
    re.VERBOSE | re.MULTILINE,
)
_FIRST_NUMBER = lazy_pattern(r"^(?:\[?Claim )?1 ?[.):\]](?!\d)", re.MULTILINE)
_LATER_NUMBER = lazy_pattern(r"^(?:\[?Claim )?([2-9]|\d\d) ?[.):\]]", re.MULTILINE)
_CORRECTION = lazy_pattern("in the|amendment", re.IGNORECASE)
_BOILERPLATE = 400
"""How far the first claim may be from its heading: "This listing of claims replaces ..."."""


class Section(NamedTuple):
    """Where one patent's claims are in a text."""

    heading: int
    """Where their heading starts, or they themselves if they have none."""
    start: int
    end: int

    @property
    def is_headed(self) -> bool:
        return self.heading < self.start


def claims_sections(text: str) -> Iterator[Section]:
    """Each claim set. If nothing marks one, the whole text is a claim, unless it is plainly not."""
    headings = list(_HEADING.finditer(text))
    numbered = dict(filter(None, (_numbered_start(text, heading) for heading in headings)))
    # A table of contents has the heading too, before the next section's number.
    numbered = {at: first for at, first in numbered.items() if _is_worded(text, first)} or numbered
    opening = _first_opening(text, headings, numbered)
    if not opening:
        return
    later = [
        (at, first)
        for at, first in numbered.items()
        if at > opening[1] and not _CORRECTION.match(text, at) and _is_first_claim(text, first)
    ]
    for (heading, start), (limit, _) in pairwise([opening, *later, (len(text), 0)]):
        end = _end(text, start, max(start, limit))
        while restart := _restart(text, start, end):
            yield Section(heading, start, restart)
            heading = start = restart
        if start < limit or not later:  # "CLAIMS" and "We claim:" may head the same set.
            yield Section(heading, start, end)


def _numbered_start(text: str, heading: re.Match[str]) -> tuple[int, int] | None:
    """Where the heading starts and its first claim does, if that has a number."""
    # White space is swapped one for one, so that positions hold.
    following = text[heading.end() : heading.end() + 2 * _BOILERPLATE].replace("\n", " ")
    for number in find_numbers(following):
        before = following[: number.start].strip().lower()
        is_boilerplate = re.search("listing|amend|replace|hide dependent", before)
        is_near = is_boilerplate and number.start < _BOILERPLATE and number.opens_a_claim
        if is_near or (not before and number.can_be_first):
            return heading.start(), heading.end() + number.start
    return None


def _first_opening(
    text: str, headings: list[re.Match[str]], numbered: dict[int, int]
) -> tuple[int, int] | None:
    """Where the first set's heading starts, and where its first claim does."""
    is_printed = has_front_page(text)
    top = text[: min(numbered, default=None)]
    first = None if is_printed else leading_number(top)
    if first and first.opens_a_claim and not is_form(top):
        return 0, 0
    for heading in headings:
        if heading.start() in numbered:
            return heading.start(), numbered[heading.start()]
        following = text[heading.end() : heading.end() + 2 * _BOILERPLATE].lstrip()
        if following != without_remains(following) and opens_a_claim(without_remains(following)):
            return heading.start(), heading.end()
    is_specification = is_printed or has_description(text) or ABSTRACT_HEADING.search(text)
    if headings and not _has_numbered_claim(text[: min(headings[-1].end(), _BOILERPLATE)]):
        heading = headings[-1]
        claims = text[heading.end() : _end(text, heading.end(), len(text))].strip()
        is_worded = claims.startswith(("A ", "An ")) or opens_a_claim(claims)
        if not is_specification or is_worded or _has_numbered_claim(claims):
            return heading.start(), heading.end()
    start = _start_in_specification(text, is_printed) if is_specification else _start_in_note(text)
    return None if start is None else (start, start)


def _start_in_note(text: str) -> int | None:
    """Where claims without a heading start, if at most a title or a note comes before them."""
    if is_form(text):
        return None
    first = first_number(text, follows_description=False)
    return first.start if first and first.first == 1 else 0


def _start_in_specification(text: str, is_printed: bool) -> int | None:
    """Where claims without a heading start, beside a description, front page or abstract."""
    skipped = text.find("\n") + 1 if is_printed else 0  # It opens with a number: "(12)".
    first = first_number("." * skipped + text[skipped:], follows_description=True)
    if first and first.opens_a_claim and (is_printed or not is_form(text)):
        return (first.first > 1 and damaged_first_number(text, first.start)) or first.start
    top = without_title(text[: _end(text, 0, len(text))])
    is_claim = top.startswith(("A ", "An ")) and top.endswith(".\n") and opens_a_claim(top)
    return 0 if is_claim and not (is_printed or has_description(top)) else None


def _end(text: str, start: int, limit: int) -> int:
    for after in _AFTER_CLAIMS.finditer(text, start, limit):
        # A claim may list "Description" among a record's fields.
        name = after[0].rstrip(": ")
        is_plain_word = name.istitle() and name.isalpha() and name != "Abstract"
        if not (is_plain_word and _lines_between_claims(text, start, after.start()) is None):
            return after.start()
    return limit


def _lines_between_claims(text: str, start: int, position: int) -> str | None:
    """The lines since a claim's full stop, such as a patent's number; None inside a claim."""
    _, stop, gap = text[max(start, position - 1000) : position].rpartition(".\n")
    return gap if stop and not _LATER_NUMBER.search(gap) else None


def _restart(text: str, start: int, end: int) -> int | None:
    """Where the numbering starts again, as another patent's does and a list of steps doesn't."""
    second = _LATER_NUMBER.search(text, start + 1, end)
    for one in _FIRST_NUMBER.finditer(text, start + 1, end):
        gap = _lines_between_claims(text, start, one.start())
        if gap is None or gap.endswith((";\n", ",\n")) or _FIRST_NUMBER.search(gap):
            continue
        if not gap and not (second and second.start() < one.start()):
            continue  # Markdown lets every item be "1.".
        following = _LATER_NUMBER.search(text, one.end(), min(end, one.end() + 20_000))
        goes_on = following and following[1] != "2"  # OCR has made "1." of "11.".
        if not goes_on and _is_first_claim(text, one.start()):
            return one.start()
    return None


def _is_worded(text: str, position: int) -> bool:
    number = leading_number(text[position : position + 2 * _BOILERPLATE])
    if not number or _AFTER_CLAIMS.match(text, position):
        return False
    return number.opens_a_claim or number.has_article


def _is_first_claim(text: str, position: int) -> bool:
    number = leading_number(text[position : position + 2 * _BOILERPLATE])
    is_first = number is not None and number.first == 1 and not number.is_dependent
    return is_first and _is_worded(text, position)


def _has_numbered_claim(text: str) -> bool:
    return any(n.mark and n.opens_a_claim for n in find_numbers(text.replace("\n", " ")))
