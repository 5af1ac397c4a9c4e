"""A patent's web page as a browser saves it. Nothing that it links to is fetched."""

import re
from collections.abc import Iterable
from pathlib import Path

from titlegen.data import limits
from titlegen.data.patterns import lazy_pattern
from titlegen.data.readers.decoding import encoding_of
from titlegen.data.readers.options import ReadOptions
from titlegen.data.readers.source import DAMAGED, Source, refusing
from titlegen.data.record import Record
from titlegen.errors import InputError

_HTML = lazy_pattern(
    r"(?:\s|<\?xml[^>]*>|<!--.*?-->)*+<(?:!doctype\s+html|html|head|meta|body|table|section|article)\b",
    re.IGNORECASE | re.DOTALL,
)
_SINGLE_FILE = re.compile(
    rb"(?:From|MIME-Version|Subject|Content-Type):.{0,4000}?multipart/related",
    re.IGNORECASE | re.DOTALL,
)


def is_saved_beside_page(path: Path) -> bool:
    """Whether it is the folder in which a browser put a page's images, scripts and frames."""
    page = str(path).removesuffix("_files")
    return page != str(path) and any(Path(page + end).is_file() for end in (".html", ".htm"))


def recognises(source: Source, options: ReadOptions) -> bool:
    return bool(_HTML.match(source.opening) or _SINGLE_FILE.match(source.head))


def read(source: Source, options: ReadOptions) -> Iterable[Record]:
    from titlegen.data.readers.page_parts import page_records

    content = source.stream.read(limits.PAGE_BYTES + 1)
    if len(content) > limits.PAGE_BYTES:
        raise InputError(f"the page is over {limits.PAGE_BYTES // 10**6} MB")
    if _SINGLE_FILE.match(content):
        content = _first_page(content)
    return page_records(source.name, content.decode(encoding_of(content)), options)


def _first_page(archive: bytes) -> bytes:
    """An .mhtml file is the page and its images, written as an e-mail."""
    from email import message_from_bytes

    with refusing(DAMAGED):
        parts = message_from_bytes(archive).walk()
        page = next(part for part in parts if part.get_content_type() == "text/html")
        return bytes(page.get_payload(decode=True))
