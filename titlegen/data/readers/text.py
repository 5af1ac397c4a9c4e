"""A plain-text document, and the refusal of whatever no reader knows."""

import re

from titlegen.data import limits
from titlegen.data.readers.decoding import NOT_TEXT
from titlegen.data.readers.document import document_records
from titlegen.data.readers.options import ReadOptions
from titlegen.data.readers.source import Source
from titlegen.data.record import Record
from titlegen.errors import InputError

_UNSUPPORTED = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP": (
        "the file is an image, not text; run OCR on it first"
    ),
    rb"\xd0\xcf\x11\xe0": (
        "the file is in the old .doc format, or protected by a password; "
        "save it as a plain .docx or .xlsx"
    ),
    rb"PK\x03\x04": "this kind of office document isn't supported; save it as .docx or .xlsx",
    rb"7z\xbc\xaf|Rar!\x1a": "this kind of archive isn't supported; unpack it first",
}
_MARKUP = re.compile(r"\s*<(?:[?!]|(?!p\b|b\b|div|[ou]l|li|claim)\w[^<>]*>\s*<)", re.IGNORECASE)


def recognises(source: Source, options: ReadOptions) -> bool:
    return True


def read(source: Source, options: ReadOptions) -> list[Record]:
    for magic, reason in _UNSUPPORTED.items():
        if re.match(magic, source.head, re.DOTALL):
            raise InputError(reason)
    if not source.head.strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"):
        raise InputError("the file is empty")
    if not source.opening:
        raise InputError(NOT_TEXT)
    if _MARKUP.match(source.opening):
        raise InputError("the file is HTML, or XML of no known patent office; save it as text")
    text = source.text().read(limits.DOCUMENT_CHARACTERS + 1)
    return document_records(source.name, text, options)
