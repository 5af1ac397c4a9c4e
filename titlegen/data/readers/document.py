"""What the readers of single documents share."""

from collections.abc import Iterator
from dataclasses import replace

from titlegen.data import limits
from titlegen.data.claims.patents import patents_in_text, warned
from titlegen.data.readers.options import ReadOptions
from titlegen.data.record import Record
from titlegen.errors import InputError


def document_records(name: str, text: str, options: ReadOptions) -> list[Record]:
    """The chosen claims of each patent. A document that gives none is refused as a whole."""
    if not text.strip():
        raise InputError("the document has no text")
    patents = patents_in_text(name, text, None, options.claim)
    records = patents[0] if len(patents) == 1 else list(_numbered(name, patents))
    if all(record.error for record in records):
        raise InputError(records[0].error)
    return records


def _numbered(name: str, patents: list[list[Record]]) -> Iterator[Record]:
    for number, records in enumerate(patents, 1):
        warning = f"the numbering starts again, so this was read as set {number} of {len(patents)}"
        yield from (replace(record, id=f"{name}:{number}") for record in warned(records, warning))


def check_size(size: int) -> None:
    if size > limits.DOCUMENT_BYTES:
        raise InputError(f"the document is over {limits.DOCUMENT_BYTES // 10**6} MB")
