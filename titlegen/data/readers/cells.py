"""A cell's value as text, whatever the format made of it."""

import ast
import re
from collections.abc import Mapping
from contextlib import suppress

from titlegen.data.patterns import lazy_pattern
from titlegen.data.readers.decoding import encoding_of

_MISSING = lazy_pattern(
    r"""[-–—?.\ ]*|n[/.]?a\.?|nan|nat|none|null|<na>|\\n|\[\]
    |\#(?:n/a|ref!|value!|name\?|div/0!|num!)
    |[(\[]?(?:(?:claims?\ |abstract\ )?(?:not\ |un)available
        |no\ (?:claims?|abstract|data)(?:\ available|\ found)?)[.)\]]?""",
    re.IGNORECASE | re.VERBOSE,
)
_PIECES_KEYS = ("text", "claimtext")
"""A list of strings under these is one text, cut at its line breaks."""
_TEXT_KEYS = (
    *("en", "english", "texten", "translation", "translated", "translatedtext"),
    *(*_PIECES_KEYS, "claim", "claims", "", "p", "value", "content", "original"),
)
"""By their letters, of which the "$" of XML turned into JSON has none."""
_LIST_CHARACTERS = 1_000_000


def cell_text(value: object) -> str:
    """The text of a cell, or nothing for the usual ways to write that it is missing."""
    return "\n".join(cell_texts(value))


def cell_texts(value: object) -> list[str]:
    """The texts in a cell. Databases give a list of them, or an object for each language."""
    if isinstance(value, str):
        if not value.startswith(("['", '["', "[{")):
            return [text] if (text := _scalar(value)) else []
        value = _written_list(value)
    texts, pending = [], [value]
    seen = {}  # A pickled list can hold itself.
    while pending:
        value = pending.pop()
        if hasattr(value, "tolist"):  # NumPy's arrays and numbers, as a DataFrame holds them.
            value = value.tolist()
        if isinstance(value, Mapping | list | tuple):
            if id(value) not in seen:
                seen[id(value)] = value
                pending += reversed(_parts(value))
        elif text := _scalar(value):
            texts.append(text)
    return texts


def _parts(value: Mapping | list | tuple) -> list[object]:
    if isinstance(value, Mapping):
        return _inner_text(value)
    return [*filter(_is_english, value)] or [*value]


def _inner_text(value: Mapping) -> list[object]:
    inner = {_letters(key): part for key, part in value.items()}
    if all(str(key).isdecimal() for key in value):  # Claims by their numbers.
        return [*value.values()]
    for key in _TEXT_KEYS:
        part = inner.get(key)
        if isinstance(part, list) and key in _PIECES_KEYS and all(type(p) is str for p in part):
            return ["\n".join(part)]
        if part and not isinstance(part, bool):
            return [part]
    return [part for part in value.values() if isinstance(part, list)]


def _is_english(part: object) -> bool:
    return isinstance(part, Mapping) and any(
        _letters(key) in ("lang", "language") and str(code).lower() in ("en", "eng", "english")
        for key, code in part.items()
    )


def _letters(key: object) -> str:
    return re.sub("[^a-z0-9]", "", str(key).lower())


def _written_list(text: str) -> object:
    """The list in a CSV cell, as pandas writes one."""
    if len(text) < _LIST_CHARACTERS and text.endswith("]"):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return ast.literal_eval(text)
    return text


def _scalar(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bytes):
        value = value.decode(encoding_of(value))
    text = str(value).strip()
    return "" if _MISSING.fullmatch(text) else text
