"""Cut a stream of XML into its documents.

No XML parser can: a weekly file repeats the declaration and document type for each of thousands.
"""

import re
from collections.abc import Iterable, Iterator

from titlegen.data.readers.offices.document import DAMAGED, TOO_LARGE
from titlegen.errors import InputError

DOCUMENT_LIMIT = 256_000_000
"""Characters."""

_LONGEST_ROOT_TAG = 210


def split(chunks: Iterable[str], roots: str) -> Iterator[tuple[str, str, str | None]]:
    """Each document's root element, its text, and why the text is incomplete, if it is."""
    root, size, has_any = None, 0, False
    parts: list[str] = []
    for tag, text in _pieces(chunks, re.compile(rf"<(/?)({roots})[\s>]")):
        if tag:
            is_end = tag[1] and tag[2] == root
            if root:
                problem = TOO_LARGE if size > DOCUMENT_LIMIT else None if is_end else DAMAGED
                yield root, "".join(parts), problem
            root, parts, size, has_any = None if tag[1] else tag[2], [], 0, True
        if root and (size := size + len(text)) <= DOCUMENT_LIMIT:
            parts.append(text)
    if root or not has_any:
        raise InputError("the file is cut short, in the middle of a patent document")


def _pieces(
    chunks: Iterable[str], root_tag: re.Pattern[str]
) -> Iterator[tuple[re.Match[str] | None, str]]:
    """All the text, cut at each root tag, with the tag that starts the piece if one does."""
    held = ""
    for chunk in chunks:
        text = held + chunk
        tag, start = None, 0
        for following in root_tag.finditer(text):
            yield tag, text[start : following.start()]
            tag, start = following, following.start()
        # The chunk may end inside a root tag.
        end = max(tag.end() if tag else 0, len(text) - _LONGEST_ROOT_TAG)
        yield tag, text[start:end]
        held = text[end:]
