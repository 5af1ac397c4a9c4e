"""OpenDocument text (.odt), as it reads with all changes accepted."""

from collections.abc import Iterator
from typing import Any

from titlegen.data.readers.document import check_size, document_records
from titlegen.data.readers.options import ReadOptions
from titlegen.data.readers.source import DAMAGED, Source, refusing
from titlegen.data.readers.word_styles import spell
from titlegen.data.record import Record
from titlegen.errors import InputError

_OFFICE, _STYLE, _TEXT, _DRAW = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "text", "drawing")
)
_ID = "{http://www.w3.org/XML/1998/namespace}id"
_PARAGRAPHS = (f"{_TEXT}p", f"{_TEXT}h")
_UNSEEN = {f"{_OFFICE}annotation", f"{_DRAW}frame"} | {
    _TEXT + name for name in ("tracked-changes", "note", "table-of-content", "number")
}
_CHARACTERS = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}
_FORMATS = {
    "a": "lowerLetter",
    "A": "upperLetter",
    "i": "lowerRoman",
    "I": "upperRoman",
    "": "none",
}


def recognises(source: Source, options: ReadOptions) -> bool:
    if source.zip is None or "mimetype" not in source.zip.namelist():
        return False
    with refusing(DAMAGED), source.zip.open("mimetype") as kind:
        return kind.read(100).startswith(b"application/vnd.oasis.opendocument.text")


def read(source: Source, options: ReadOptions) -> list[Record]:
    from lxml import etree

    assert source.zip
    check_size(sum(part.file_size for part in source.zip.infolist()))
    names = source.zip.namelist()
    with refusing(DAMAGED):
        manifest = "META-INF/manifest.xml"
        if manifest in names and b"encryption-data" in source.zip.read(manifest):
            raise InputError("the file is protected by a password")
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True)
        content = etree.fromstring(source.zip.read("content.xml"), parser)
        shared = source.zip.read("styles.xml") if "styles.xml" in names else b"<none/>"
        body = _Body([etree.fromstring(shared, parser), content])
        text = "".join(body.lines(content.find(f"{_OFFICE}body")))
    return document_records(source.name, text, options)


class _Body:
    """The text of a document's blocks, with the numbers of its lists."""

    def __init__(self, parts: list[Any]) -> None:
        self._styles, self._list_styles = (
            {style.get(f"{_STYLE}name"): style for part in parts for style in part.iter(tag)}
            for tag in (f"{_STYLE}style", f"{_TEXT}list-style")
        )
        self._counts: dict[str | None, dict[int, int]] = {}
        """Each list's count at each level, under its id and, for the latest, its style's name."""

    def lines(self, block: Any) -> Iterator[str]:
        for child in block:
            if child.tag in _PARAGRAPHS:
                yield f"{self._text(child)}\n"
            elif child.tag == f"{_TEXT}list":
                style = child.get(f"{_TEXT}style-name") or self._paragraphs_list_style(child)
                yield from self._items(child, style, self._counts_of(child, style), 1)
            elif child.tag not in _UNSEEN:
                yield from self.lines(child)

    def _counts_of(self, items: Any, style: str | None) -> dict[int, int]:
        goes_on = items.get(f"{_TEXT}continue-numbering") == "true"
        earlier = items.get(f"{_TEXT}continue-list") or (style if goes_on else "")
        counts = self._counts.get(earlier, {})
        self._counts[items.get(_ID)] = self._counts[style] = counts
        return counts

    def _items(
        self, items: Any, style: str | None, counts: dict[int, int], level: int
    ) -> Iterator[str]:
        for item in items:
            # An item that only wraps a deeper list has no number.
            if item.tag == f"{_TEXT}list-item" and len(item) and item[0].tag != f"{_TEXT}list":
                yield self._label(item, style, counts, level)
            for child in item:
                if child.tag == f"{_TEXT}list":
                    yield from self._items(child, style, counts, level + 1)
                else:
                    yield from self.lines([child])

    def _label(self, item: Any, style: str | None, counts: dict[int, int], level: int) -> str:
        path = f"{_TEXT}list-level-style-number[@{_TEXT}level='{level}']"
        look = self._list_styles[style].find(path) if style in self._list_styles else None
        if look is None:
            return ""
        following = counts[level] + 1 if level in counts else look.get(f"{_TEXT}start-value", 1)
        counts[level] = int(item.get(f"{_TEXT}start-value", following))
        for deeper in [each for each in counts if each > level]:
            del counts[deeper]
        prefix, format, suffix = (
            look.get(f"{_STYLE}num-{name}", "") for name in ("prefix", "format", "suffix")
        )
        return f"{prefix}{spell(counts[level], _FORMATS.get(format))}{suffix} "

    def _paragraphs_list_style(self, items: Any) -> str | None:
        names = (
            style.get(f"{_STYLE}list-style-name")
            for paragraph in items.iter(*_PARAGRAPHS)
            for style in self._lineage(paragraph)
        )
        return next(filter(None, names), None)

    def _text(self, element: Any, is_hidden: bool = False) -> str:
        is_hidden = self._hides(element, is_hidden)
        pieces = ["" if is_hidden else element.text or ""]
        for child in element:
            if child.tag not in _UNSEEN and isinstance(child.tag, str):
                pieces.append(_CHARACTERS.get(child.tag) or self._text(child, is_hidden))
            pieces.append("" if is_hidden else child.tail or "")
        return "".join(pieces)

    def _hides(self, element: Any, inherited: bool) -> bool:
        """Whether its text is struck through or hidden."""
        for style in self._lineage(element):
            for look in style.iterfind(f"{_STYLE}text-properties"):
                if look.get(f"{_TEXT}display") == "none":
                    return True
                if line := look.get(f"{_STYLE}text-line-through-style"):
                    return bool(line != "none")
        return inherited

    def _lineage(self, element: Any) -> Iterator[Any]:
        """An element's style, then those it is based on."""
        name, seen = element.get(f"{_TEXT}style-name"), set()
        while name in self._styles and name not in seen:
            seen.add(name)
            yield self._styles[name]
            name = self._styles[name].get(f"{_STYLE}parent-style-name")
