"""The USPTO's APS text of 1976 to 2001.

A line starts with a four-letter section name, a three-letter field name, or the spaces that
continue a field.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from titlegen.data.characters import NAMED_CHARACTERS
from titlegen.data.readers.offices.document import (
    CLAIMS_LIMIT,
    PROSE_LIMIT,
    TOO_LARGE,
    Document,
    publication_id,
)
from titlegen.errors import InputError

_SECTION = re.compile(r"[A-Z]{4}\s*")
_DELETION = re.compile(r"\.\[\..*?(?:\.\]\.|\Z)", re.DOTALL)
_CHARACTER_NAME = re.compile(r"\.([A-Za-z+-]{2,8})\.")
_LONGEST_LINE = 1_000_000

_Fields = list[tuple[str, list[str]]]


def documents(chunks: Iterable[str], name: str) -> Iterator[Document]:
    sections: dict[str, _Fields] = defaultdict(list)
    sizes: Counter[str] = Counter()
    limits = {"PATN": CLAIMS_LIMIT, "CLMS": CLAIMS_LIMIT, "ABST": PROSE_LIMIT, "BSUM": PROSE_LIMIT}
    section, position = "", 0
    for line in _lines(chunks):
        if _SECTION.fullmatch(line):
            section = line[:4]
            if section == "PATN":
                if position:
                    yield _document(sections, sizes, f"{name}:{position}")
                sections, sizes, position = defaultdict(list), Counter(), position + 1
        elif section in limits:
            sizes[section] += len(line) + 1
            if sizes[section] > limits[section]:
                continue
            if line[:1].strip():
                sections[section].append((line[:3], [line[4:]]))
            elif sections[section]:
                sections[section][-1][1].append(line)
    if position:
        yield _document(sections, sizes, f"{name}:{position}")


def _lines(chunks: Iterable[str]) -> Iterator[str]:
    held = ""
    for chunk in chunks:
        *lines, held = (held + chunk).split("\n")
        if len(held) > _LONGEST_LINE:
            raise InputError("a line is far too long for the APS format")
        yield from lines
    yield held


def _document(sections: dict[str, _Fields], sizes: Counter[str], place: str) -> Document:
    def values(section: str) -> list[tuple[str, str]]:
        return [(key, " ".join(lines)) for key, lines in sections[section]]

    front = dict(values("PATN"))
    id = publication_id("US", front.get("WKU", "").strip()[:-1]) or place  # Less its check digit.
    if sizes["PATN"] + sizes["CLMS"] > CLAIMS_LIMIT:
        return Document(id, problem=TOO_LARGE)
    claims: list[tuple[int | None, list[str]]] = []
    for key, value in values("CLMS"):
        if key == "NUM":
            digits = re.search(r"\d{1,4}", value)
            claims.append((int(digits[0]) if digits else None, []))
        elif key.startswith("PA") or key in ("TBL", "EQU"):
            claims = claims or [(None, [])]
            claims[-1][1].append(value)
    texts = [(number, _text(" ".join(parts))) for number, parts in claims]
    abstract, summary = (
        _text("\n\n".join(value for key, value in values(section) if key.startswith("PA")))
        for section in ("ABST", "BSUM")
    )
    title = _text(front.get("TTL", ""))
    return Document(id, title, texts, abstract, description=summary, needs_claims=True)


def _text(field: str) -> str:
    kept = _DELETION.sub("", field)
    return _CHARACTER_NAME.sub(lambda name: NAMED_CHARACTERS.get(name[1], name[0]), kept)
