"""A cell's value as text, whatever the format made of it."""

import ast
import re
from collections.abc import Mapping
from contextlib import suppress

from titlegen.data.readers.decoding import encoding_of

_MISSING = re.compile(
    r"""[-–—?.\ ]*|n[/.]?a\.?|nan|nat|none|null|<na>|\\n|\[\]
    |\#(?:n/a|ref!|value!|name\?|div/0!|num!)
    |[(\[]?(?:(?:claims?\ |abstract\ )?(?:not\ |un)available
        |no\ (?:claims?|abstract|data)(?:\ available|\ found)?)[.)\]]?""",
    re.IGNORECASE | re.VERBOSE,
)
_TEXT_KEYS = ("text", "claim_text", "claim", "claims")
_LIST_CHARACTERS = 1_000_000


def cell_text(value: object) -> str:
    """The text of a cell, or nothing for the usual ways to write that it is missing."""
    return "\n".join(cell_texts(value))


def cell_texts(value: object) -> list[str]:
    """The texts in a cell. Databases give a list of them, or an object for each language."""
    if isinstance(value, str) and value.startswith(("['", '["', "[{")):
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
        return [value[key] for key in _TEXT_KEYS if key in value][:1]
    return [*filter(_is_english, value)] or [*value]


def _is_english(part: object) -> bool:
    return isinstance(part, Mapping) and part.get("language", part.get("lang")) in ("en", "EN")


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
