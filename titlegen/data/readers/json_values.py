"""The values in a JSON or JSON Lines file, one at a time. One that is broken becomes an error.

A streaming parser such as ijson stops for good at the NaN that Python writes, a raw line break in a
string or one bad byte, and names no line.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from titlegen.data import limits
from titlegen.data.patterns import lazy_pattern
from titlegen.data.readers.source import TOO_LONG, Source
from titlegen.errors import InputError

NOTES = r"(?:\s|(?:```|\#|//)[^\n]*)*+"
"""What people leave around JSON: white space, comments and a code fence."""

_NOTES = lazy_pattern(NOTES)
_TWO_OBJECTS = lazy_pattern(rf"{NOTES}\{{[ \t]*\S.*\n{NOTES}\{{")
_SPANS_LINES = lazy_pattern(rf"{NOTES}(?:\[|\{{\s*\n)")
_BETWEEN_VALUES = lazy_pattern(rf"(?:[,\x1a]|{NOTES})*+")
_LIST_OF_OBJECTS = lazy_pattern(r"\[\s*(?=\{)")
_DECODER = json.JSONDecoder(strict=False)
_CHUNK = 1 << 20


def values(source: Source) -> Iterator[object]:
    """The lines of JSON Lines; the elements of a list; else the objects in the file."""
    is_named = source.suffix in (".jsonl", ".ndjson") and not _SPANS_LINES.match(source.opening)
    if is_named or _TWO_OBJECTS.match(source.opening):
        return line_values(source.lines())
    return _streamed_values(source.text())


def is_whole_object(line: str) -> bool:
    """Whether a line is an object, well written or not, that the next line doesn't go on with."""
    line = line.strip()
    if not re.match(r"""\{\s*["'}]""", line):
        return False
    try:
        _DECODER.decode(line)
    except (ValueError, RecursionError) as error:
        return line.endswith("}") and getattr(error, "pos", 0) < len(line)
    return True


def line_values(lines: Iterable[str | InputError]) -> Iterator[object]:
    for number, line in enumerate(lines, 1):
        if isinstance(line, InputError):
            yield line
        elif not _NOTES.fullmatch(line):
            try:
                yield _DECODER.decode(line.strip().rstrip(","))
            except (ValueError, RecursionError):
                yield InputError(f"line {number} isn't valid JSON")


def _streamed_values(text: TextIO) -> Iterator[object]:
    buffer, position, lines_before = text.read(_CHUNK), 0, 0
    is_in_list = is_wrapped = False
    while True:
        position += len(_BETWEEN_VALUES.match(buffer, position)[0])  # type: ignore[index]
        if buffer.startswith("]" if is_in_list else "[", position):
            if is_wrapped:
                return
            is_in_list, position = not is_in_list, position + 1
            continue
        try:
            value, position = _DECODER.raw_decode(buffer, position)
        except (ValueError, RecursionError) as error:
            line = lines_before + getattr(error, "lineno", 1)
        else:
            yield value
            continue
        lines_before += buffer.count("\n", 0, position)
        buffer, position = buffer[position:], 0
        if len(buffer) <= limits.ROW_CHARACTERS and (more := text.read(max(_CHUNK, len(buffer)))):
            buffer += more
        elif len(buffer) <= limits.ROW_CHARACTERS:
            if buffer or is_in_list:
                yield InputError(f"the JSON is broken or cut short at line {line}")
            return
        elif not is_in_list and (inner := _LIST_OF_OBJECTS.search(buffer)):
            # An object this large is a wrapper, such as {"patents": [...]}.
            position, is_in_list, is_wrapped = inner.end(), True, True
        else:
            yield InputError(f"the JSON is broken at line {line}, or {TOO_LONG}")
            return
