"""The abstract and the technical field, from the text around a document's claims."""

import re
from itertools import takewhile

from titlegen.data import description
from titlegen.data.claims.broken_words import Spelling
from titlegen.data.description import ANNOUNCES_FIELD, HEADING, OPENING_CHARACTERS
from titlegen.data.patterns import lazy_pattern

ABSTRACT_HEADING = lazy_pattern(
    r"""^(?:[(\[]?\ ?57\ ?[)\]]?\ ?|(?:[IVX]{1,4}|\d{1,2}|[A-Z])[.)]\ )?\[?
        (?i:a\ ?b\ ?s\ ?t\ ?r\ ?a\ ?c\ ?t(?:\ of\ (?:the\ )?(?:disclosure|invention))?)\]?
        (?:\ \([^()\n]{1,30}\))?(?:[.:]?$|\ ?[:.–—]\ |\ -\ )
    |\bABSTRACT(?:\ OF\ THE\ (?:DISCLOSURE|INVENTION))?:?(?=\ (?:[A-Z][a-z]|A\ [a-z]))""",
    re.VERBOSE | re.MULTILINE,
)
_ABSTRACT_CODE = lazy_pattern(r"^\(57\) ", re.MULTILINE)
"""All that marks the abstract on the EPO's front page."""
_FRONT_PAGE_ENTRY = lazy_pattern(
    r"[(\[] ?(?:(?:1[0-29]|2[12]|4[35]|5[126]|7[1-6]) ?[)\]] (?=[A-Z])(?i:united states|patent|pub"
    r"|appl|filed|date|int\b|international|u\.s\.|references|inventor|assignee|europ|world)"
    r"|54 ?[)\]] (?:[A-Z]{4}|Title))"
)
_ABSTRACT_END = lazy_pattern(
    r"\b\d+ Claims? ?, (?:\d+|No) Drawing|^\d+ Claims?$|^[(\[]\d\d[)\]] [A-Z]|[\[(]00\d\d+[\])]"
    r"|^[(\[]?(?i:(?:selected |representative )?(?:fig(?:ure|\.)?|drawing):?"
    r" ?\w{0,8} ?\w{0,3})\W*$",
    re.MULTILINE,
)
_LEADING_PARAGRAPH_NUMBER = lazy_pattern(r"\s*[\[(]0\d+[\])]")
_DESCRIPTION_HEADING = lazy_pattern(rf"^(?:{HEADING.pattern})$", re.IGNORECASE | re.MULTILINE)
_PARAGRAPH_NUMBER = lazy_pattern(r"^(?:- )?[\[(]00\d\d+[\])]", re.MULTILINE)
_DESCRIBES = lazy_pattern(r"\b(?:invention|disclosure|embodiments?)\b|TECHNICAL FIELD|BACKGROUND")
_REPLY = lazy_pattern(r"office action|please (?:amend|replace|enter)|dear \w", re.IGNORECASE)
_FRONT_PAGE_CHARACTERS = 8_000
_LONGEST_LEAD = 2_000
_ABSTRACT_CHARACTERS = 4_000


def has_front_page(lines: str) -> bool:
    """A printed patent numbers its entries by WIPO's codes: "(12) United States Patent"."""
    return len(_FRONT_PAGE_ENTRY.findall(lines, 0, _FRONT_PAGE_CHARACTERS)) > 1


def has_description(lines: str) -> bool:
    opening = lines[:OPENING_CHARACTERS]
    return len(_DESCRIPTION_HEADING.findall(opening) + _PARAGRAPH_NUMBER.findall(opening)) > 1


def cut_abstract(lines: str, spelling: Spelling) -> tuple[str, str]:
    """The abstract, and the text without it. A front page goes with it."""
    is_printed = has_front_page(lines)
    headings = list(ABSTRACT_HEADING.finditer(lines))
    if is_printed and not headings:
        headings = list(_ABSTRACT_CODE.finditer(lines, 0, _FRONT_PAGE_CHARACTERS))
    for heading in headings[:5]:  # The first may be in a table of contents.
        number = _LEADING_PARAGRAPH_NUMBER.match(lines, heading.end())
        start = (number or heading).end()
        text = _ABSTRACT_END.split(lines[start : start + _ABSTRACT_CHARACTERS], maxsplit=1)[0]
        mended = spelling.mend(text)
        if abstract := _abstract(mended):
            rest = mended[mended.replace("\n", " ").find(abstract[-1]) + len(abstract[-1]) :]
            before = "" if is_printed else lines[: heading.start()]
            return " ".join(abstract), before + rest + lines[start + len(text) :]
    return "", lines


def _abstract(text: str) -> list[str]:
    """Its paragraphs, without the title that often stands between the heading and them."""
    paragraphs = list(
        takewhile(lambda each: not _ends_abstract(each), description.paragraphs(text))
    )
    prose = [index for index, each in enumerate(paragraphs[:4]) if description.is_prose(each)]
    phrases = [index for index, each in enumerate(paragraphs[:4]) if each.endswith(".")]
    if not (prose or phrases):
        return []
    first, *rest = paragraphs[prose[0] if prose else phrases[-1] :]
    more = takewhile(
        lambda each: description.is_prose(each) and not ANNOUNCES_FIELD.search(each), rest
    )
    return [description.without_title(first), *more]


def _ends_abstract(paragraph: str) -> bool:
    is_section = HEADING.fullmatch(paragraph) and "title" not in paragraph.lower()
    return bool(is_section) or paragraph.lower().rstrip(":") == "claims"


def field(lines: str, spelling: Spelling) -> str:
    """Nothing, if the text is a cover note or a reply to an office, and no description."""
    opening = spelling.mend(lines[:OPENING_CHARACTERS])
    marks = (pattern.search(opening) for pattern in (_DESCRIPTION_HEADING, _PARAGRAPH_NUMBER))
    start = min((mark.start() for mark in marks if mark), default=None)
    if _REPLY.search(opening, 0, 2_000) or (start is None and not _DESCRIBES.search(opening)):
        return description.headed_field(opening)
    # Much text before the first heading is a cover sheet, or a patent's list of references.
    is_earlier = not start or start < _LONGEST_LEAD or ANNOUNCES_FIELD.search(opening, 0, start)
    return description.technical_field(opening if is_earlier else opening[start:])
