"""The offices' XML.

Only the number, title and claims are parsed. They are a small part of a document, and as they
come without its document type, the parser has no DTD or external entity that it could fetch.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice

from lxml import etree

from titlegen.data.readers.decoding import UNDECODED, is_undecoded
from titlegen.data.readers.offices import document as problems
from titlegen.data.readers.offices.document import PROSE_LIMIT, Document, publication_id
from titlegen.data.readers.offices.entities import resolve_entities
from titlegen.data.readers.offices.prose import prose
from titlegen.data.readers.offices.schemas import SCHEMAS, WIPO, Schema
from titlegen.data.readers.offices.split import split

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_PREFIX = re.compile(r"(</?)[\w.-]{1,40}:")
_DEFAULT_NAMESPACE = re.compile(r"""\sxmlns=(?:"[^"<>]*"|'[^'<>]*')""")
_LANGUAGE = re.compile(r"""[^>]*\blang(?:uage(?:Code)?)?\s*=\s*["']([A-Za-z]+)""")
# A reissue marks the ends of deleted text, which may run across elements and claims.
_DELETION = re.compile(
    r"<(?:\?delete-start|DEL-S\b).*?(?:<(?:\?delete-end|DEL-E\b)[^<>]*>|\Z)", re.DOTALL
)
_ELEMENT_TAG = re.compile(r"<(?!\?|DEL-[SE]\b)[^<>]*>")
# The 2001 format wraps even the words "claim 1" in a claim-text, which is no new line.
_LINE_TAG = re.compile(
    r"<(?=/?(?:claim-text(?!></dependent)|br|li|dt|dd|p|entry|maths|chemistry|PARA|CLMSTEP|CWU"
    r"|ClaimText|Br|LI|P|BoundaryData|boundary-data)[\s/>])"
)
_NOT_CLAIM_TEXT = (
    *("ClaimNumber", "ClaimNumberRange", "ClaimStatusCategory", "ClaimTypeCategory"),
    *("Del", "DeletedText", "S", "BoundaryData", "BoundaryDataBag", "boundary-data", "Image"),
)
_OWN_NUMBERS = (
    "publication-reference|PatentGrantIdentification|PatentPublicationIdentification",
    "application-reference|ApplicationIdentification|DocumentMetadata",
)
"""Where a document of any office has its own number, and not one that it cites."""


class _UnreadableError(Exception):
    """Holds the reason."""


def documents(chunks: Iterable[str], name: str, roots: str) -> Iterator[Document]:
    """`roots` is a pattern for the elements that each hold one."""
    for position, (root, text, problem) in enumerate(split(chunks, roots), 1):
        schema, text = SCHEMAS.get(root, WIPO), _COMMENT.sub("", text) + f"</{root}>"
        if schema is WIPO:
            text = _PREFIX.sub(r"\1", text)
        document = Document(f"{name}:{position}", problem=problem)
        try:
            document = replace(document, id=_id(text, schema) or document.id)
            if not problem:
                document = replace(document, title=_title(text, schema))
                document = _with_prose(document, text, schema)
                document = _with_claims(document, text, schema)
        except _UnreadableError as error:
            document = replace(document, problem=str(error))
        yield document


def _id(text: str, schema: Schema) -> str:
    if schema.country:
        return publication_id(
            schema.country, _first(text, schema.number), _first(text, schema.kind)
        )
    root = dict(re.findall(r"""([\w-]{1,40})=["']([^"']*)""", text[: text.find(">")][:2000]))
    if "doc-number" in root:
        return publication_id(root.get("country", ""), root["doc-number"], root.get("kind", ""))
    own = next((element for names in _OWN_NUMBERS for element in _elements(text, names)), "")
    country, number = _first(own, "country|IPOfficeCode"), _first(own, schema.number)
    return publication_id(country, number.removeprefix(country), _first(own, schema.kind))


def _first(text: str, names: str) -> str:
    return "".join(map(_text, map(_parse, islice(_elements(text, names), 1)))).strip()


def _title(text: str, schema: Schema) -> str:
    titles = list(islice(_elements(text, schema.title), 1 if schema.country else 5))
    for title in map(_parse, [*filter(_is_english, titles)] or titles):
        return "".join(map(_text, title.xpath(schema.titles)[:1] if schema.titles else [title]))
    return ""


def _with_prose(document: Document, text: str, schema: Schema) -> Document:
    def opening(names: str) -> str:
        start_tag, end_tag = _tags(names)
        for start in start_tag.finditer(text):
            if _is_english(start[0]):
                end = end_tag.search(text, start.end(), start.end() + PROSE_LIMIT)
                markup = text[start.end() : end.start() if end else start.end() + PROSE_LIMIT]
                return prose(_DELETION.sub("", markup))
        return ""

    return replace(
        document,
        abstract=opening(schema.abstract),
        description=opening(schema.description),
        needs_claims=schema.country == "US",
    )


def _with_claims(document: Document, text: str, schema: Schema) -> Document:
    sets = list(_elements(text, schema.claims))
    if not sets and (loose := "".join(_elements(text, schema.claim))):
        sets = [f"<claims>{loose}</claims>"]
    english = [*filter(_is_english, sets)]
    if not english:
        return replace(document, lack=problems.NO_ENGLISH) if sets else document
    if len(english) > 1:
        warning = f"the document holds {len(english)} sets of claims, and the first was read"
        document = replace(document, warnings=(warning,))
    element = _parse(english[0])
    claims = [*element.iter(*schema.claim.split("|"))]
    if schema is WIPO and len(claims) < 2:  # OPS puts a whole set into one element.
        etree.strip_elements(element, *_NOT_CLAIM_TEXT, with_tail=False)
        return replace(document, claims=_text(element))
    return replace(document, claims=[*filter(None, map(_claim, claims))])


def _claim(claim: etree._Element) -> tuple[int | None, str] | None:
    """None for a page's heading, which the USPTO's OCR makes a claim of unknown number."""
    label = claim.findtext("ClaimNumber") or claim.get("num") or claim.get("id") or claim.get("ID")
    is_cancelled = (claim.findtext("ClaimStatusCategory") or "").lower().startswith("cancel")
    etree.strip_elements(claim, *_NOT_CLAIM_TEXT, with_tail=False)
    text = "(cancelled)" if is_cancelled else _text(claim)
    if "UNKNOWN" in (label or "") and not text.lstrip()[:1].isdigit():
        return None
    digits = re.search(r"\d{1,5}", label or "")
    return int(digits[0]) if digits else None, text


def _is_english(markup: str) -> bool:
    language = _LANGUAGE.match(markup)
    return not language or language[1].lower() in ("en", "eng")


def _text(element: etree._Element) -> str:
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def _elements(text: str, names: str) -> Iterator[str]:
    """The markup of each element of these names."""
    opening, closing = _tags(names)
    position = 0
    while start := opening.search(text, position):
        if not (end := closing.search(text, start.end())):
            raise _UnreadableError(problems.DAMAGED)
        position = end.end()
        yield text[start.start() : position]


@cache
def _tags(names: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    return re.compile(rf"<(?:{names})(?:\s[^<>]*)?(?<!/)>"), re.compile(rf"</(?:{names})\s*>")


def _parse(markup: str) -> etree._Element:
    if len(markup) > problems.CLAIMS_LIMIT:
        raise _UnreadableError(problems.TOO_LARGE)
    if is_undecoded(markup):
        raise _UnreadableError(UNDECODED)
    markup = _DELETION.sub(lambda deleted: "".join(_ELEMENT_TAG.findall(deleted[0])), markup)
    markup = _DEFAULT_NAMESPACE.sub("", _LINE_TAG.sub("\n<", markup))
    # Recovery is only for namespace prefixes, which the root declared. Those errors aren't fatal.
    parser = etree.XMLParser(recover=True, resolve_entities=False)
    element = etree.fromstring(resolve_entities(markup), parser)
    if parser.error_log.filter_from_fatals():
        raise _UnreadableError(problems.DAMAGED)
    return element
