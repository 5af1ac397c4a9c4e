"""Word documents, as they read with all changes accepted."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from titlegen.data.readers.document import check_size, document_records
from titlegen.data.readers.options import ReadOptions
from titlegen.data.readers.source import DAMAGED, Source, refusing
from titlegen.data.readers.word_fields import Fields
from titlegen.data.readers.word_styles import Numbering, Styles, W
from titlegen.data.record import Record
from titlegen.errors import InputError

_BODY = re.compile(r"word/document\d*\.xml")
_UNSEEN = {f"{W}del", f"{W}moveFrom", f"{W}txbxContent"}
_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_CHARACTERS = {f"{W}tab": " ", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}


def recognises(source: Source, options: ReadOptions) -> bool:
    return source.zip is not None and any(map(_BODY.fullmatch, source.zip.namelist()))


def read(source: Source, options: ReadOptions) -> list[Record]:
    from docx.opc.constants import RELATIONSHIP_TYPE
    from docx.opc.oxml import parse_xml
    from docx.package import Package

    assert source.zip
    check_size(sum(part.file_size for part in source.zip.infolist()))
    with refusing(DAMAGED):
        if b"purl.oclc.org/ooxml" in source.zip.read("_rels/.rels"):
            raise InputError("the file is Strict Open XML; save it as an ordinary Word document")
        # Below `docx.Document`, which refuses templates and documents with macros.
        main = Package.open(source.file).main_document_part
        parts = {
            link.reltype: link.target_part for link in main.rels.values() if not link.is_external
        }
        style_part, numbering_part = (
            parse_xml(parts[kind].blob if kind in parts else "<none/>")
            for kind in (RELATIONSHIP_TYPE.STYLES, RELATIONSHIP_TYPE.NUMBERING)
        )
        styles = Styles(style_part)
        text = "".join(_paragraphs(parse_xml(main.blob), styles, Numbering(numbering_part, styles)))
    return document_records(source.name, text, options)


def _paragraphs(document: Any, styles: Styles, numbering: Numbering) -> Iterator[str]:
    text, fields = "", Fields()
    for paragraph in _seen(document, f"{W}p"):
        shown = partial(fields.shown, is_heading=styles.is_heading(paragraph))
        text += _text(paragraph, styles, shown)
        mark = paragraph.find(f"{W}pPr/{W}rPr")
        # With its mark deleted, a paragraph runs on into the next and has no number.
        if mark is None or not any(change.tag in _UNSEEN for change in mark):
            label = numbering.next_label(paragraph)
            yield f"{label} {text}\n" if text.strip() else "\n"
            text = ""
    yield text


def _seen(element: Any, *tags: str) -> Iterator[Any]:
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSEEN and not str(child.tag).endswith("}Fallback"):
            yield from _seen(child, *tags)


def _text(paragraph: Any, styles: Styles, shown: Callable[[str, str], str]) -> str:
    """A field runs from a "begin" mark over its instruction and its result to an "end" mark."""
    texts, instructions = [""], [""]  # The paragraph's, then each open field's.
    for run in _seen(paragraph, f"{W}r", f"{_MATH}r", f"{W}fldSimple"):
        is_hidden = styles.hides(run)
        if run.tag == f"{W}fldSimple":
            stored = "".join(run.itertext())
            result = shown(run.get(f"{W}instr", ""), stored)
            texts[-1] += _text(run, styles, shown) if stored else result
            continue
        for element in run:
            mark = element.get(f"{W}fldCharType")
            if mark == "begin":
                texts.append("")
                instructions.append("")
            elif mark == "end" and len(texts) > 1:
                stored = texts.pop()
                result = shown(instructions.pop(), stored)
                texts[-1] += stored if is_hidden else result
            elif element.tag == f"{W}instrText":
                instructions[-1] += element.text or ""
            elif not is_hidden:
                texts[-1] += _characters(element)
    return "".join(texts)


def _characters(element: Any) -> str:
    if element.tag in (f"{W}t", f"{_MATH}t"):
        return element.text or ""
    if element.tag == f"{W}sym" and element.get(f"{W}font") == "Symbol":
        return chr(0xF000 + int(element.get(f"{W}char"), 16) % 256)  # As a run in that font has it.
    return _CHARACTERS.get(element.tag, "")
