"""One patent document, whichever format it came in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from titlegen.data import limits
from titlegen.data.claims import Choice, records_from_claims, records_from_text
from titlegen.data.readers.parts import Parts
from titlegen.data.record import Record

CLAIMS_LIMIT = limits.DOCUMENT_CHARACTERS
"""Characters, markup included."""
PROSE_LIMIT = 50_000
"""How much of an abstract or a description is looked at, markup included."""

# No reason names its document, so that an import can count them.
DESIGN = "design patent"
NO_CLAIMS = "the document holds no claims"
NO_ENGLISH = "the document holds no claims in English"
DAMAGED = "the document is damaged"
TOO_LARGE = "the document is too large"


@dataclass(frozen=True)
class Document:
    id: str
    title: str = ""
    claims: str | Sequence[tuple[int | None, str]] = ()
    """Each claim's number in the markup and its text, or one text if nothing marks them."""
    abstract: str = ""
    description: str = ""
    problem: str | None = None
    lack: str = NO_CLAIMS
    """What to say if there are no claims."""
    needs_claims: bool = False
    """The USPTO has a release with claims for each without, so no abstract stands in there."""
    warnings: tuple[str, ...] = ()

    def records(self, choice: Choice) -> list[Record]:
        title = " ".join(self.title.split()) or None
        problem = DESIGN if self.id.startswith("USD") else self.problem
        if problem or (self.needs_claims and not self.claims):
            return [Record(self.id, title=title, error=problem or self.lack)]
        parts = Parts.of(self.abstract, description=self.description)
        if not self.claims:
            return [parts.alone(self.id, title, self.lack)]
        if isinstance(self.claims, str):
            records = records_from_text(self.id, self.claims, title, choice)
        else:
            records = records_from_claims(self.id, self.claims, title, choice)
        return replace(parts, warnings=parts.warnings + self.warnings).beside(records)


def publication_id(country: str, number: str, kind: str = "") -> str:
    """The usual spelling, "US7272630B2", without the zeros that pad US numbers."""
    number = number.strip()
    if country == "US":
        number = re.sub(r"^([A-Z]*)0+", r"\1", number)
    return f"{country}{number}{kind.strip()}" if number else ""
