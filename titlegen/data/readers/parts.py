"""The abstract and the technical field, which go with a patent's claims or stand in for them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from titlegen.data import limits
from titlegen.data.description import OPENING_CHARACTERS, technical_field
from titlegen.data.patterns import lazy_pattern
from titlegen.data.readers.decoding import UNDECODED, is_undecoded
from titlegen.data.readers.translations import english
from titlegen.data.record import Record

_TAG = r"""</?(?:{})(?:\s+[\w:-]+=(?:"[^"<]*"|'[^'<]*'|[\w-]+))*\s*/?>"""
_BLOCK_TAG = lazy_pattern(_TAG.format(r"p|br|div|li|[ou]l|h\d|heading|abstract|description"), re.I)
_INLINE_TAG = lazy_pattern(_TAG.format(r"[abiu]|em|strong|span|su[bp]|mark|figref|claim-ref"), re.I)
_ENTITY = lazy_pattern(r"&#?\w{2,8};")
_LABEL = lazy_pattern(r"(?:\(57\) ?)?(?:(?:ABSTRACT|Abstract)(?: OF THE \w+)?:? (?=[A-Z]))?")
_FIELD_WORD = lazy_pattern("F(?:ield|IELD)|echnical field")
_NO_TEXT = lazy_pattern(r"[\d.]+|true|false", re.I)  # A code or a flag, in a column of that name.
_FIELD_CHARACTERS = 1500


def plain_text(text: str) -> str:
    """A database's text without its HTML."""
    if "<" in text:
        text = _INLINE_TAG.sub("", _BLOCK_TAG.sub("\n", text))
    if "&" in text:
        import html  # Its table of entities is slow to load.

        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return text


def _field(description: str) -> str:
    """The field is nearly always near the start, and looking at the rest would take longest."""
    text = plain_text(description[:OPENING_CHARACTERS])
    heading = _FIELD_WORD.search(text)
    end = text.find("\n", (heading.end() if heading else 0) + _FIELD_CHARACTERS)
    near = text[:end] if end > 0 else text
    return technical_field(english(near)) or (technical_field(text) if end > 0 else "")


@dataclass(frozen=True)
class Parts:
    abstract: str = ""
    field: str = ""
    warnings: tuple[str, ...] = ()
    """Such as why a part was left out."""

    @classmethod
    def of(cls, abstract: str, field: str = "", description: str = "") -> Self:
        """A part that can't be used is left out, since the claim can be titled without it."""
        field = field or _field(description)
        texts, problems = [], []
        for name, text in ("abstract", abstract), ("technical field", field):
            if len(text) > limits.CLAIM_CHARACTERS or is_undecoded(text):
                why = UNDECODED if is_undecoded(text) else "it is too long"
                problems.append(f"the {name} wasn't read: {why}")
                text = ""
            if _NO_TEXT.fullmatch(text):
                text = ""
            texts.append(" ".join(english(plain_text(text)).split()))
        return cls(_LABEL.sub("", texts[0], count=1), texts[1], tuple(problems))

    def beside(self, records: Iterable[Record]) -> list[Record]:
        return [record if record.error else self._added(record) for record in records]

    def alone(self, id: str, title: str | None, lack: str, advice: str = "") -> Record:
        """The record of a patent without claims. `lack` says why it has none."""
        if not self.abstract:
            return Record(id, title=title, error="; ".join([lack + advice, *self.warnings]))
        warning = f"{lack}, so the abstract was read instead{advice}"
        return self._added(Record(id, self.abstract, title, is_abstract=True, warnings=(warning,)))

    def _added(self, record: Record) -> Record:
        """A cell that holds a whole document may have brought its own parts."""
        abstract, field = self.abstract or record.abstract, self.field or record.field
        warnings = record.warnings + self.warnings
        return replace(record, abstract=abstract, field=field, warnings=warnings)
