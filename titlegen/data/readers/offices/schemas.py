"""The offices' XML formats: where each keeps a document's number, title and parts."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Schema:
    """Patterns of element names. Where a document has several of a name, the first is its own."""

    country: str
    """Empty if the document names it."""
    number: str
    kind: str
    title: str
    claims: str
    claim: str
    abstract: str = "abstract"
    description: str = "description"
    titles: str | None = None
    """A path, inside `title`, to the English one of several."""


_US = Schema("US", "doc-number", "kind", "invention-title", "claims", "claim")
SCHEMAS = {
    "us-patent-grant": _US,
    "us-patent-application": _US,
    "patent-application-publication": Schema(
        country="US",
        number="doc-number",
        kind="kind-code",
        title="title-of-invention",
        claims="subdoc-claims",
        claim="claim",
        abstract="subdoc-abstract",
        description="subdoc-description",
    ),
    "PATDOC": Schema("US", "B110", "B130", "B540", "SDOCL", "CLM", "SDOAB", "SDODE"),
    "ep-patent-document": Schema(
        country="EP",
        number="B110",
        kind="B130",
        title="B540",
        claims="claims",
        claim="claim",
        titles="B541[normalize-space() = 'en']/following-sibling::B542[1]",
    ),
}
"""The weekly releases, by root element."""

WIPO = Schema(
    country="",
    number="doc-number|PublicationNumber|PatentNumber|ApplicationNumberText",
    kind="kind|PatentDocumentKindCode",
    title="invention-title|InventionTitle",
    claims="claims|Claims",
    claim="claim|Claim",
    abstract="abstract|Abstract",
    description="description|Description",
)
"""ST.36 and ST.96, which each office puts under a root of its own. The EPO's OPS follows ST.36."""

ROOTS = "|".join(SCHEMAS)
# A document type may list so many drawings that the root lies beyond a file's head.
ANNOUNCEMENT = re.compile(rf"<(?:!DOCTYPE\s+)?(?:{ROOTS})[\s>]")

_NAME = r"[A-Za-z_][\w.:-]{0,200}"
_START_TAG = re.compile(rf"<({_NAME})[\s>]")
_PART_TAG = re.compile(r"<(?:[\w.-]{1,40}:)?(?:[cC]laims?|[aA]bstract|invention-title)[\s>]")
_DOCUMENT_TAG = re.compile(
    r"<((?:[A-Za-z_][\w.:-]{0,60})?(?:patent|document|application|publication|body|record|row))[\s>]",
    re.IGNORECASE,
)
_FRAGMENT = re.compile(r"\s*<(?:p|b|div|[ou]l|li|claims?|claim-text)[\s>]")
_HTML = re.compile(r"<(?:!doctype\s+)?html|\sitemprop=", re.IGNORECASE)


def wipo_root(head: str) -> str | None:
    """The element that holds one patent, in XML that has the standards' names for its parts."""
    part = _PART_TAG.search(head)
    if not part or _FRAGMENT.match(head) or _HTML.search(head, 0, part.start()):
        return None
    before = head[: part.start()]
    for name in dict.fromkeys(_DOCUMENT_TAG.findall(before)[:20]):
        if f"</{name}>" not in before:
            return name
    root = _START_TAG.search(head)
    return root[1] if root else None
