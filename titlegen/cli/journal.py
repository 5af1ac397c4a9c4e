"""The hidden journal beside `--out`, which lets a later run go on.

A window of claims gets its entry before it is written. So resuming needs no parser for any format:
it keeps the whole windows, and does the rest again. Entries follow a line with their settings.
"""

import json
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from titlegen.data.record import Record

Settings = dict[str, Any]
"""All that decides the results apart from the claims, under the names that users know."""

VERSION = {"the journal's version": 2}
"""Among the settings. The first release wrote none."""


class Entry(NamedTuple):
    input_checksum: int
    size: int
    checksum: int
    tally: dict[str, Any]


def journal_path(out: Path) -> Path:
    place = out.resolve()
    return place.with_name(f".{place.name}.progress")


def read_journal(out: Path) -> Iterator[tuple[Settings | Entry, int]]:
    """Each whole line, and the byte at which it ends."""
    if not journal_path(out).exists():
        return
    with journal_path(out).open("rb") as file:
        for line in file:
            try:
                fields = json.loads(line[: line.rindex(b"\n")])
                content = fields if isinstance(fields, dict) else Entry(*fields)
            except (ValueError, TypeError):  # The run stopped in this line.
                return
            yield content, file.tell()


def journal_line(content: Settings | Entry) -> bytes:
    return f"{json.dumps(content)}\n".encode()


def input_checksum(records: Iterable[Record]) -> int:
    def read(r: Record) -> tuple[object, ...]:
        parts = r.other_claims, r.claims, r.abstract, r.field
        cells = r.row and (r.row.sheet, r.row.cells)
        return r.id, r.claim, r.claim_number, r.error, parts, cells

    return zlib.crc32(ascii(list(map(read, records))).encode())
