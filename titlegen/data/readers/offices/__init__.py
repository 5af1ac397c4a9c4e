"""The patent offices' own files, from one document to a week's release."""

import re
from collections.abc import Iterator
from functools import partial

from titlegen.data.readers.options import ReadOptions
from titlegen.data.readers.source import Source
from titlegen.data.record import Record

_APS = re.compile(r"^PATN\s+^WKU ", re.MULTILINE)
_CHUNK_CHARACTERS = 1 << 18


def recognises(source: Source, options: ReadOptions) -> bool:
    return bool(_xml_roots(source) or _APS.search(source.opening))


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    """The chosen claims of each document. One that has none gives a record that says why."""
    from titlegen.data.readers.offices import aps, markup

    chunks = iter(partial(source.text().read, _CHUNK_CHARACTERS), "")
    roots = _xml_roots(source)
    documents = partial(markup.documents, roots=roots) if roots else aps.documents
    for document in documents(chunks, source.name):
        yield from document.records(options.claim)


def _xml_roots(source: Source) -> str | None:
    """A pattern for the elements that each hold a patent, if the file is such XML."""
    if not source.opening.lstrip().startswith("<"):
        return None
    from titlegen.data.readers.offices.schemas import ANNOUNCEMENT, ROOTS, wipo_root

    if ANNOUNCEMENT.search(source.opening):
        return ROOTS
    root = wipo_root(source.head_text())
    return root and re.escape(root)
