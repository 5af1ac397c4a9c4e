"""Find the "technical field" paragraph of a description, and never its title."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from titlegen.data.patterns import lazy_pattern

FIELD_WORDS = 120
OPENING_CHARACTERS = 40_000
"""How much of a description is looked at. The field follows the notices of priority, at most."""

_OF = r"(?: (?:of|to) (?:the |this )?(?:present )?(?:invention|disclosure|application|technology))"
_FIELD = (
    r"(?:(?:technical|technological|technology|general) (?:field|area)s?|fields?)"
    rf"(?: and background)?(?:{_OF}| of (?:the )?(?:art|use|endeavou?r|embodiments))?"
)
_SECTION = (
    rf"(?:background(?: art| information| and summary)?|(?:brief )?summary|introduction){_OF}?"
    rf"|(?:detailed )?description{_OF}?|specification|title{_OF}?"
    r"|(?:(?:description|discussion) of )?(?:the )?(?:related|prior) art"
    r"|(?:cross[- ]?references? to )?related (?:patent )?applications?(?:\(s\))?"
)
_LABEL = r"(?:\(?(?:\d{1,2}|[A-Ia-i]|[IVX]{1,4})[.)] ?|\d{1,2} )?\[?"
_FIELD_HEADING = lazy_pattern(rf"{_LABEL}{_FIELD}\]? ?[.:]?", re.IGNORECASE)
HEADING = lazy_pattern(rf"{_LABEL}(?:{_FIELD}|{_SECTION})\]? ?[.:]?", re.IGNORECASE)
_RUN_IN_HEADING = lazy_pattern(
    rf"(?:^| )(?={_LABEL}[A-Z])((?i:{HEADING.pattern}))(?: [-–—])?"
    r"(?= (?:[A-Z][a-z]|A [a-z]|\(?\w[.)] |FIELD|TECHNICAL|BACKGROUND)|$)"
)
_PARAGRAPH_NUMBER = lazy_pattern(
    r"(?:^- )?[\[(]0\d{2,4}[\])]\.?|^0\d{3}\b\.?|^\[\d+\]|^\d{1,2}\.(?= [A-Z])"
)
_VERB = lazy_pattern(
    r"\b(?:is|are|was|were|has|have|can be|may|will|must|relates?|pertains?|concerns?|provides?"
    r"|involves?|refers?|describes?|discloses?"
    r"|(?:invention|disclosure|application) \w+(?:s|ed|ly))\b"
)
_RELATIVE_CLAUSE = lazy_pattern(r"\b(?:that|which|whose|where\w*|when|while)\b.*")
_SENTENCE_END = lazy_pattern(r"[.:;!?][\"'”’)]?$")
_SENTENCE_BREAK = lazy_pattern(r"[a-z)]{2}\. [A-Z]")
_RUN_IN_TITLE = lazy_pattern(
    r"[^a-z]{4,500}? (?=[A-Z][a-z]+,? [a-z]|A [a-z])"
    r"|(?:(?!\. ).){3,500}?(?<![,;:.]) (?=(?:The|This|These|There|It|In|An|Embodiments"
    r"|Aspects|Various) (?:[a-z]|Invention))"
    r"|[^.]{3,100}\. (?=(?:The|This) (?:present )?(?:invention|disclosure) (?:relates|concerns))"
)
_NOTICE = lazy_pattern(
    r"claim(?:s|ed|ing)? (?:\w+ ){0,3}(?:priority|benefit)|priority (?:is|of|to|from|under)\b"
    r"|\b(?:is|as) an? (?:[\w.§-]+ ){0,4}(?:continuation|division|national (?:stage|phase)|reissue)"
    r"|application.{0,200}\bfiled\b|\bSer(?:ial|\.) No|incorporated (?:\w+ ){0,2}by reference"
    r"|government (?:support|(?:has|may have) (?:\w+ ){0,2}rights)"
    r"|(?:grant|contract) (?:no\b|number)"
    r"|by or for the government|copyright (?:protection|owner)|sequence listing|^not applicable"
    r"|subject to any disclaimer|^(?:status|date|version|note|inventors?|applicants?):"
    r"|\b(?:this|the) draft\b|^this document (?:is|contains)",
    re.IGNORECASE,
)
ANNOUNCES_FIELD = lazy_pattern(
    r"(?:invention|disclosure|matter) (?:\w+ ){0,2}(?:relates|pertains|concerns|directed)"
)
_UNFINISHED = lazy_pattern(r"(?:,| (?:an?|the|of|and|or|for|to|in|on|with|by|from|as|such))$")
_ACRONYM = lazy_pattern(r"[A-Z][A-Z\d]\S* [a-z]")
_OPENER = lazy_pattern(r"(?:An?|The|This|These|There|It|In) ")
_LONGEST_TITLE = 500


def technical_field(description: str, title: str | None = None) -> str:
    """The paragraph under the "field" heading, or else the first that is no notice or title.

    Paragraphs may be lines, wrapped, or all on one line. `title` helps only to find where a title
    that has run into the first paragraph ends.
    """
    opening = paragraphs(description[:OPENING_CHARACTERS])
    return _first_real(chain(_under_field_headings(opening), opening), title)


def headed_field(text: str) -> str:
    """The paragraph under the "field" heading, if there is one."""
    return _first_real(_under_field_headings(paragraphs(text[:OPENING_CHARACTERS])), None)


def _under_field_headings(paragraphs: list[str]) -> Iterator[str]:
    return (text for heading, text in pairwise(paragraphs) if _FIELD_HEADING.fullmatch(heading))


def _first_real(paragraphs: Iterable[str], title: str | None) -> str:
    for paragraph in paragraphs:
        text = without_title(paragraph, title)
        if is_prose(text) and not _is_notice(text):
            return " ".join(text.split()[:FIELD_WORDS])
    return ""


def is_prose(paragraph: str) -> bool:
    """Whether it is written in sentences, unlike a title, a heading or an address."""
    if paragraph.isupper():
        return len(paragraph) > _LONGEST_TITLE or bool(ANNOUNCES_FIELD.search(paragraph.lower()))
    if len(paragraph) > _LONGEST_TITLE or _SENTENCE_BREAK.search(paragraph, 40):
        return True
    if _SENTENCE_END.search(paragraph):
        return paragraph.count(" ") > (2 if _has_verb(paragraph) else 20)
    return bool(ANNOUNCES_FIELD.search(paragraph))


def _has_verb(text: str) -> bool:
    return bool(_VERB.search(_RELATIVE_CLAUSE.sub("", text)))


def _is_notice(paragraph: str) -> bool:
    notice = _NOTICE.search(paragraph[:400])
    return notice is not None and not ANNOUNCES_FIELD.search(paragraph, 0, notice.start())


def without_title(paragraph: str, title: str | None = None) -> str:
    known = title and re.match(
        rf"(?i:{re.escape(' '.join(title.split()))})[.:]? (?=[A-Z][a-z]*,? [a-z])", paragraph
    )
    run_in = known or _RUN_IN_TITLE.match(paragraph)
    return paragraph[run_in.end() :] if run_in and not _has_verb(run_in[0]) else paragraph


def paragraphs(text: str) -> list[str]:
    """Each on one line, without its number. A heading counts as one."""
    found: list[list[str]] = [[]]
    for line in _lines(text):
        if found[-1] and not _continues(found[-1], line):
            found.append([])
        if line:
            found[-1].append(line)
    return [" ".join(lines) for lines in found if lines]


def _lines(text: str) -> Iterator[str]:
    """A heading has a line to itself, and an empty line stands for a paragraph's number."""
    for line in text.splitlines():
        line = _PARAGRAPH_NUMBER.sub("\n\n", " ".join(line.split()))
        for piece in map(str.strip, line.split("\n")):
            if not HEADING.fullmatch(piece):
                piece = _RUN_IN_HEADING.sub(_set_apart, piece)
            yield from map(str.strip, piece.split("\n"))


def _set_apart(heading: re.Match[str]) -> str:
    """In "the Electric Field Sensor", a lone capitalised word is no heading."""
    name, text = heading[1], heading.string
    is_word = name.istitle() and name.isalpha()
    follows_sentence = heading.start() == 0 or text[heading.start() - 1] == "."
    opens_sentence = heading.end() == len(text) or text.startswith(
        (" The ", " This "), heading.end()
    )
    return heading[0] if is_word and not (follows_sentence and opens_sentence) else f"\n{name}\n"


def _continues(lines: list[str], line: str) -> bool:
    """Whether `line` is the next of a wrapped paragraph."""
    last = lines[-1]
    if not line or HEADING.fullmatch(last) or (HEADING.fullmatch(line) and not line.islower()):
        return False
    if line[0].islower():
        return True
    if _SENTENCE_END.search(last):
        # The line ended only because the next word didn't fit.
        is_wrapped = not _SENTENCE_END.search(line) and len(line) > 0.8 * len(last) > 30
        width = max(map(len, lines[-4:-1] + [line] * is_wrapped), default=None)
        return width is not None and len(last) + len(line.split()[0]) >= width
    if len(lines) > 8 or _UNFINISHED.search(last) or not line[0].isalpha():
        return not last.isupper() or line.isupper()
    is_full = len(last) > 0.8 * len(line) and not last.isupper()
    if is_full and (len(lines) > 3 or _ACRONYM.match(line)) and not _OPENER.match(line):
        return True
    return _has_verb(" ".join(lines)) and (is_full or not _OPENER.match(line))
