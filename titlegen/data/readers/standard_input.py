"""Standard input, where JSON Lines is read a line at a time, as it arrives."""

import sys
from collections.abc import Iterator
from typing import IO

from titlegen.data import limits
from titlegen.data.readers.decoding import HEAD_BYTES, encoding_of
from titlegen.data.readers.json_values import is_whole_object
from titlegen.data.readers.source import TOO_LONG
from titlegen.errors import InputError

_MARK = b"\xef\xbb\xbf"


def stream() -> IO[bytes]:
    if sys.stdin is None:
        raise InputError("it is closed; name a file instead")
    return sys.stdin.buffer


def first_line(stream: IO[bytes]) -> bytes:
    """All up to the end of the first line that isn't blank."""
    start = bytearray()
    while line := stream.readline(HEAD_BYTES - len(start)):
        start += line
        if line.removeprefix(_MARK).strip():
            break
    return bytes(start)


def opens_json_lines(start: bytes) -> bool:
    """Without a line end, the input is over, or is one long object."""
    return start.endswith(b"\n") and is_whole_object(start.removeprefix(_MARK).decode("latin-1"))


def arriving_lines(start: bytes, stream: IO[bytes]) -> Iterator[str | InputError]:
    yield from map(_decoded, start.splitlines())
    while line := stream.readline(limits.ROW_CHARACTERS + 1):
        if len(line) <= limits.ROW_CHARACTERS:
            yield _decoded(line)
            continue
        while line and not line.endswith(b"\n"):
            line = stream.readline(1 << 20)
        yield InputError(TOO_LONG)


def _decoded(line: bytes) -> str | InputError:
    try:
        return line.decode(encoding_of(line)).strip("\x1a\ufeff")
    except InputError as error:
        return error
