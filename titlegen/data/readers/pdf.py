"""PDFs with a text layer."""

import io
import re
from collections.abc import Iterator

from titlegen.data import limits
from titlegen.data.claims.patents import warned
from titlegen.data.claims.wording import opens_a_claim
from titlegen.data.readers.document import check_size, document_records
from titlegen.data.readers.options import ReadOptions
from titlegen.data.readers.source import DAMAGED, Source, refusing
from titlegen.data.record import Record
from titlegen.errors import InputError

_WORDS_OF_A_STAMP = 12
_DRAWING = re.compile(r"\bfig(?:ure|\.)? ?\d", re.IGNORECASE)


def recognises(source: Source, options: ReadOptions) -> bool:
    return source.head[:1024].lstrip(b"\xef\xbb\xbf\r\n\t ").startswith(b"%PDF-")


def read(source: Source, options: ReadOptions) -> list[Record]:
    check_size(source.file.seek(0, io.SEEK_END))
    with refusing(DAMAGED):
        pages = list(_pages(source))
    text = "".join(page or "" for page in pages)
    if text.count("(cid:") > len(text) / 30:
        raise InputError("the PDF's fonts don't say which letters they draw; run OCR on it first")
    if not any(map(str.isalpha, text)):
        raise InputError("the PDF has no text, as in a scan; run OCR on it first")
    scanned = [number for number, page in enumerate(pages, 1) if page is None]
    if not scanned:
        return document_records(source.name, text, options)
    return _beside_scanned_pages(source.name, text, scanned, options)


def _beside_scanned_pages(
    name: str, text: str, scanned: list[int], options: ReadOptions
) -> list[Record]:
    """Drawings are often scanned, which matters only if the claims are missing or cut."""
    count = "1 page is" if len(scanned) == 1 else f"{len(scanned)} pages are"
    cause = f"{count} scanned, from page {scanned[0]} on; run OCR on the PDF first"
    try:
        records = document_records(name, text, options)
    except InputError as error:
        raise InputError(f"{error}, and {cause}") from error
    first = records[0]
    is_claim = first.error or first.claim_number or opens_a_claim(first.claim)
    if first.is_abstract or not is_claim:
        raise InputError(f"found no claims, and {cause}")
    is_doubtful = first.warnings or not first.claim.endswith(".")
    return warned(records, f"claims may be missing: {cause}") if is_doubtful else records


def _pages(source: Source) -> Iterator[str | None]:
    """Each page's text, with a form feed after each column; None for a picture of a page."""
    import logging

    from pdfminer.converter import PDFPageAggregator
    from pdfminer.pdfdocument import PDFEncryptionError
    from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
    from pdfminer.pdfpage import PDFPage

    from titlegen.data.readers.pdf_page import columns, is_picture

    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    try:
        pages = list(PDFPage.get_pages(source.file, maxpages=limits.PDF_PAGES + 1))  # type: ignore[arg-type]
    except PDFEncryptionError as error:
        raise InputError("the PDF is protected by a password") from error
    if len(pages) > limits.PDF_PAGES:
        raise InputError(f"the PDF has over {limits.PDF_PAGES:,} pages")
    resources = PDFResourceManager()
    device = PDFPageAggregator(resources)
    interpreter = PDFPageInterpreter(resources, device)
    for page in pages:
        interpreter.process_page(page)
        drawn = device.get_result()
        text = "".join(f"{column}\f" for column in columns(drawn))
        # A scan often carries a little real text: a filing stamp, or the scanner's name.
        if len(text.split()) > _WORDS_OF_A_STAMP or not is_picture(drawn):
            yield text
        else:
            yield "" if _DRAWING.search(text) else None
