"""One input, whether a file, standard input or a member of an archive."""

import io
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from typing import IO, TYPE_CHECKING, Any, BinaryIO, TextIO

from titlegen.data import limits
from titlegen.data.readers.decoding import HEAD_BYTES, encoding_of
from titlegen.errors import InputError

if TYPE_CHECKING:
    from zipfile import ZipFile

DAMAGED = "the file is damaged or cut short"
TOO_LONG = f"the row is over {limits.ROW_CHARACTERS:,} characters long"

_OPENING_CHARACTERS = 1 << 16
_CONTROL = re.compile("[\0-\x08\x0e-\x19]")
_SUFFIX = re.compile(r"(\.\w+)(?:\.(?:gz|bz2|xz|zst))*$")


@contextmanager
def refusing(reason: str) -> Iterator[None]:
    """Turn a library's errors into `reason`. Parsers of damaged files raise any kind."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(reason) from error


class Source(ExitStack):
    """A named stream whose start can be looked at before a reader takes it."""

    def __init__(self, name: str, stream: IO[bytes], depth: int = 0, start: bytes = b"") -> None:
        """`start` is what has been read of the stream already."""
        super().__init__()
        self.name, self.depth = name, depth
        self._on_disk = stream if depth == 0 and stream.seekable() and not stream.tell() else None
        self.head = start + _read(stream, HEAD_BYTES - len(start))
        rest = stream if len(self.head) == HEAD_BYTES else io.BytesIO()  # A terminal ends once.
        self.stream: BinaryIO = io.BufferedReader(_Replay(self.head, rest), 1 << 16)

    @property
    def suffix(self) -> str:
        """The file's extension in lower case, under any for compression."""
        match = _SUFFIX.search(self.name.lower())
        return match[1] if match else ""

    @cached_property
    def file(self) -> IO[bytes]:
        """The content with random access, which a stream gets through a temporary file."""
        file = self._on_disk
        if file is None:
            import shutil
            import tempfile

            file = self.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            shutil.copyfileobj(self.stream, file)
        file.seek(0)
        return file

    @cached_property
    def zip(self) -> "ZipFile | None":
        if not self.head.startswith((b"PK\3\4", b"PK\5\6")):
            return None
        from zipfile import ZipFile

        with refusing(DAMAGED):
            return self.enter_context(ZipFile(self.file))

    @cached_property
    def opening(self) -> str:
        """The first lines, decoded. Empty if the file isn't text."""
        try:
            opening = self._decoded(io.BytesIO(self.head)).read(_OPENING_CHARACTERS)
        except InputError:
            return ""
        return "" if len(_CONTROL.findall(opening)) > 1 + len(opening) / 50 else opening

    def head_text(self) -> str:
        """The whole head, decoded, for a format that may show itself only late."""
        return self.head.decode(self._encoding, "replace")

    def text(self) -> TextIO:
        """The content decoded, with "\\n" for every kind of line end."""
        return self._decoded(self.stream)

    def lines(self) -> Iterator[str | InputError]:
        """Each line of the text, or an error in the place of one that is too long."""
        text = self.text()
        while line := text.readline(limits.ROW_CHARACTERS + 1):
            if len(line) <= limits.ROW_CHARACTERS:
                # Old Windows programs end with Ctrl-Z, and joined files keep their marks.
                yield line.strip("\x1a\ufeff")
                continue
            while line and not line.endswith("\n"):
                line = text.readline(1 << 20)
            yield InputError(TOO_LONG)

    def _decoded(self, stream: BinaryIO) -> TextIO:
        """A later byte that doesn't fit becomes a surrogate, and so spoils only its own row."""
        return io.TextIOWrapper(stream, self._encoding, "surrogateescape")

    @cached_property
    def _encoding(self) -> str:
        end = len(self.head)
        if end == HEAD_BYTES:  # The head may stop inside a character.
            end = next((n for n in range(end, 0, -4) if self.head[n - 2 : n].isascii()), end)
        return encoding_of(self.head[:end])


class _Replay(io.RawIOBase):
    """A stream with its head put back."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or _read(self._rest, len(buffer))
        buffer[: len(data)] = data
        return len(data)


def _read(stream: IO[bytes], size: int) -> bytes:
    with refusing(DAMAGED):
        return stream.read(size)
