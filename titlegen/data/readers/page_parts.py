"""Find a patent in a web page: by the names of its elements, or else in its text or its table."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from lxml import etree
from lxml.etree import _Element

from titlegen.data.claims import records_from_text
from titlegen.data.readers.grid import Grid, Line
from titlegen.data.readers.guessing import reads_like_claim
from titlegen.data.readers.offices.document import Document
from titlegen.data.readers.options import ReadOptions
from titlegen.data.readers.rows import table_records
from titlegen.data.readers.source import DAMAGED, refusing
from titlegen.data.record import Record
from titlegen.errors import InputError

_ROLE = re.compile(
    r"(?:biblio-|patent-|print|dc\.|invention-|citation_patent_)?"
    r"(?:(claims|abstract|description|title)|publication[-_]?number|pubnum|(?<=patent_)number)"
    r"(?:[-_](?:content|text|section|body))?",
    re.IGNORECASE,
)
_UNREAD = (
    *("script", "style", "title", "nav", "footer", "aside", "button", "select", "svg"),
    *("del", "s", "strike"),
)
_BLOCKS = (
    *("p", "div", "br", "li", "tr", "td", "th", "dd", "dt", "section", "ol", "ul", "table"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "heading", "claim", "claim-text", "pre"),
)
_BREAK = "\u2029"
_SHORTEST_PART = 20
_IN_THE_TEXT = "no part of the page is marked as its claims, so they were found in its text"


def page_records(name: str, html: str, options: ReadOptions) -> Iterable[Record]:
    page = _parse(html)
    named = _by_role(page)
    claims, abstract, description = (
        _main(named[role]) for role in ("claims", "abstract", "description")
    )
    if claims is None and (grid := _table_of_claims(page, options)):
        return table_records(name, grid.rows(), options)
    number = re.match(r"[A-Z]{2}[\w:/ ]*\w", _label(named["number"]))
    document = Document(
        id=re.sub(r"\W", "", number[0]) if number else name,
        title=_label(named["title"]),
        claims=() if claims is None else _claims(claims),
        abstract=_prose(abstract),
        description=_prose(description),
        lack="the HTML page holds no claims",
    )
    if claims is None:
        text = _text(page)
        found = records_from_text(name, text, None, None)[0]
        is_lone_claim = abstract is None and description is None and "comprising" in found.claim
        if reads_like_claim(found.claim) and (found.claim_number or is_lone_claim):
            document = replace(document, claims=text, warnings=(_IN_THE_TEXT,))
    records = document.records(options.claim)
    if all(record.error for record in records):
        raise InputError(records[0].error)
    return records


def _parse(html: str) -> _Element:
    """The page as a reader sees it, with its lists numbered and a mark where each line ends."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    with refusing(DAMAGED):
        page = etree.fromstring(html.encode(), parser)
        # Google Patents hides the original of a translated passage by a style.
        for original in page.xpath("//*[contains(@class, 'google-src-text')]"):
            original.clear(keep_tail=True)
    if parser.error_log.filter_from_fatals():
        raise InputError(DAMAGED)
    etree.strip_elements(page, *_UNREAD, with_tail=False)
    for items in page.xpath("//ol[not(ancestor::ol or .//*[@num])]"):
        start = items.get("start", "1")[:4]
        for number, item in enumerate(
            items.iterchildren("li"), int(start) if start.isdecimal() else 1
        ):
            if not _text(item)[:1].isdigit():
                item.text = f"{number}. {item.text or ''}"
    for block in page.iter(*_BLOCKS):
        block.text, block.tail = _BREAK + (block.text or ""), _BREAK + (block.tail or "")
    return page


def _by_role(page: _Element) -> dict[str, list[_Element]]:
    named = defaultdict(list)
    for element in page.iter(etree.Element):
        given = (element.get(key, "") for key in ("itemprop", "id", "class", "name"))
        for name in (element.tag, *" ".join(given).split()):
            if role := _ROLE.fullmatch(name):
                named[(role[1] or "number").lower()].append(element)
                break
    return named


def _main(elements: list[_Element]) -> _Element | None:
    """The longest in English, or the one inside it that lacks only its heading and buttons."""
    english = [e for e in elements if e.get("lang", "en").lower().startswith("en")] or elements
    lengths = {element: element.xpath("string-length(normalize-space())") for element in english}
    longest = max(lengths, key=lengths.__getitem__, default=None)
    if longest is None or lengths[longest] < _SHORTEST_PART:
        return None
    inner = [e for e in longest.iter() if lengths.get(e, 0) > 0.6 * lengths[longest]][-1]
    # Where each paragraph bears the name, their parent is the part.
    parent = inner.getparent()
    is_paragraph = parent is not None and sum(lengths.get(e, 0) > 0 for e in parent) > 1
    return parent if is_paragraph else inner


def _claims(section: _Element) -> str | list[tuple[int | None, str]]:
    """Each claim, if the page marks them, and else their text."""
    marked = section.xpath(".//*[@num][not(ancestor::*[@num])][not(self::p or self::para-num)]")
    if len(marked) < 2:
        return _text(section)
    numbers = (re.search(r"\d{1,5}", claim.get("num")) for claim in marked)
    return [(n and int(n[0]), _text(claim)) for n, claim in zip(numbers, marked, strict=True)]


def _prose(section: _Element | None) -> str:
    """Of the headings only the technical field's is kept, since another may be the title."""
    if section is None:
        return ""
    for heading in section.iter("h1", "h2", "h3", "h4", "heading", "invention-title"):
        if heading.tag == "invention-title" or "field" not in _text(heading).lower():
            heading.clear(keep_tail=True)
    return _text(section).replace("\n", "\n\n")


def _label(elements: list[_Element]) -> str:
    """What the first of them says. A `meta` element speaks for the page, and so comes first."""
    labels = (element.get("content") or _text(element) for element in elements)
    return next(filter(None, labels), "")


def _text(element: _Element) -> str:
    text = etree.tostring(element, method="text", encoding="unicode", with_tail=False)
    lines = (" ".join(line.split()) for line in text.split(_BREAK))
    return "\n".join(filter(None, lines))


def _table_of_claims(page: _Element, options: ReadOptions) -> Grid | None:
    """Some databases export such a page, and call it .xls."""
    for table in page.xpath("//table[not(.//table)]"):
        grid = Grid(_lines(table), options)
        if grid.rank[0] > 1 and grid.rank[1] > 1 and grid.worded_positions & grid.named_positions:
            return grid
    return None


def _lines(table: _Element) -> Iterator[Line]:
    for row in table.iter("tr"):
        yield Line([_text(cell) for cell in row.iterchildren("td", "th")])
