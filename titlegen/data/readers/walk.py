"""Open folders and archives, and hand each file to the reader that recognises it."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, Protocol

from titlegen.data import limits
from titlegen.data.readers import (
    delimited,
    json_rows,
    offices,
    open_document,
    pages,
    parquet,
    pdf,
    pickled,
    rich_text,
    standard_input,
    text,
    word,
    workbook,
)
from titlegen.data.readers.containers import Member, archived, decompressed, is_side_file
from titlegen.data.readers.decoding import UNDECODED, is_undecoded
from titlegen.data.readers.options import ReadOptions
from titlegen.data.readers.source import Source
from titlegen.data.record import Record, shown_name
from titlegen.errors import InputError


class Reader(Protocol):
    """A module for one format. Its errors give the reason alone; the file's name is added here."""

    def recognises(self, source: Source, options: ReadOptions) -> bool: ...

    def read(self, source: Source, options: ReadOptions) -> Iterable[Record]: ...


READERS: tuple[Reader, ...] = (
    word,
    open_document,
    rich_text,
    workbook,
    parquet,
    pdf,
    pickled,
    offices,
    pages,
    json_rows,
    delimited,
    text,
)
"""In the order they are asked. The last takes whatever is left."""

_DEFAULTS = ReadOptions()


class _TooDeep(InputError):
    """Ends the whole source: an archive that holds itself twice would multiply at each layer."""


def read_records(source: str | Path, options: ReadOptions = _DEFAULTS) -> Iterator[Record]:
    """The chosen claims of a file, folder or archive, or of standard input for "-".

    A source that can't be read at all raises `InputError`. A bad row or member of a collection
    gives a record with an `error`, and the rest follow.
    """
    name = str(source)
    try:
        if name == "-":
            yield from _read_standard_input(options)
        elif os.path.isdir(name):  # noqa: PTH112  Path("") is a folder.
            yield from _read_members(_files(Path(name)), options, depth=0)
        else:
            with _open(name) as stream:
                yield from _read(name, stream, options, depth=0)
    except InputError as error:
        raise InputError(f"{shown_name(name)}: {error}") from error


def _read_standard_input(options: ReadOptions) -> Iterator[Record]:
    stream = standard_input.stream()
    start = standard_input.first_line(stream)
    if standard_input.opens_json_lines(start):
        lines = standard_input.arriving_lines(start, stream)
        return map(_decoded, json_rows.read_arriving("-", lines, options))
    return _read("-", stream, options, depth=0, start=start)


def _read(
    name: str, stream: IO[bytes], options: ReadOptions, depth: int, start: bytes = b""
) -> Iterator[Record]:
    if depth > limits.NESTING:
        raise _TooDeep(f"archives are nested more than {limits.NESTING} deep")
    with Source(name, stream, depth, start) as source:
        if inner := decompressed(source):
            yield from _read(name, inner, options, depth + 1)
        elif members := archived(source):
            yield from _read_members(members, options, depth + 1)
        else:
            reader = next(reader for reader in READERS if reader.recognises(source, options))
            try:
                yield from map(_decoded, reader.read(source, options))
            except UnicodeDecodeError as error:  # UTF-16 can't go on after a bad byte.
                raise InputError(UNDECODED) from error


def _read_members(members: Iterable[Member], options: ReadOptions, depth: int) -> Iterator[Record]:
    is_empty = True
    for name, open in members:
        is_empty = False
        try:
            with open() as stream:
                yield from _read(name, stream, options, depth)
        except _TooDeep:
            raise
        except InputError as error:
            yield Record(name, error=str(error))
    if is_empty:
        raise InputError("no file in it holds claims")


def _decoded(record: Record) -> Record:
    if any(map(is_undecoded, (record.claim, record.title or "", *record.other_claims))):
        return Record(record.id, error=UNDECODED, row=record.row)
    return record


def _files(folder: Path) -> Iterator[Member]:
    """The files under a folder, in the order people count: "2.txt" before "10.txt"."""
    try:
        paths = sorted(folder.iterdir(), key=lambda path: _padded(path.name))
    except OSError as error:
        raise InputError(f"can't list {folder}: {error.strerror}") from error
    for path in paths:
        if is_side_file(path.name + "/" * path.is_dir()) or pages.is_saved_beside_page(path):
            continue
        if path.is_dir():
            if not (path.is_symlink() and any(map(path.samefile, path.absolute().parents))):
                yield from _files(path)
        elif path.is_file() or not path.exists():  # A pipe would block; a broken link is reported.
            yield Member(str(path), partial(_open, str(path)))


def _padded(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name


def _open(name: str) -> IO[bytes]:
    try:
        return open(name, "rb")  # noqa: PTH123
    except OSError as error:
        raise InputError(str(error.strerror).lower()) from error
