"""Records as a file of training pairs."""

import gzip
import json
import lzma
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from titlegen.data.pairs import claim_key
from titlegen.data.record import Record
from titlegen.errors import InputError
from titlegen.files.locking import sole_writer
from titlegen.files.replacing import replacing

_MOST_REASONS = 20


@dataclass
class Tally:
    """What an import wrote, and what it skipped."""

    written: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    first_skipped: dict[str, str] = field(default_factory=dict)
    """For each reason, the id of the first record that it befell."""

    def skip(self, id: str, reason: str) -> None:
        if reason not in self.skipped and len(self.skipped) >= _MOST_REASONS:
            reason = "other reasons"
        self.skipped[reason] += 1
        self.first_skipped.setdefault(reason, id)

    def reasons(self) -> list[str]:
        return [
            f"skipped {count:,}: {reason} (first: {self.first_skipped[reason]})"
            for reason, count in self.skipped.most_common()
        ]


def import_pairs(records: Iterable[Record], out: Path) -> Tally:
    """Write each distinct patent that has a title. On any failure, `out` stays as it was."""
    tally, seen = Tally(), set()
    with _replacing(out) as file:
        for record in records:
            if reason := _flaw(record):
                tally.skip(record.id, reason)
            elif (key := claim_key(record.claim)) in seen:
                tally.skip(record.id, "duplicate claim")
            else:
                seen.add(key)
                file.write(json.dumps(_row(record)) + "\n")
                tally.written += 1
        if not tally.written:
            raise InputError("; ".join(["found no pair of a claim and a title", *tally.reasons()]))
    return tally


def _row(record: Record) -> dict[str, object]:
    """The parts under the names by which a table gives them. A chosen claim is read alone."""
    parts: dict[str, object] = {"claim": "" if record.is_abstract else record.claim}
    if not record.is_chosen:
        parts |= {"claims": record.claims, "abstract": record.abstract, "field": record.field}
    return {"id": record.id, "title": record.title} | {k: part for k, part in parts.items() if part}


def _flaw(record: Record) -> str | None:
    if record.error:
        return record.error
    return None if record.title and record.title.strip() else "no title"


@contextmanager
def _replacing(out: Path) -> Iterator[IO[str]]:
    """A hidden file beside `out` that takes its place once the block has succeeded."""
    place = out.resolve()
    if place.exists() and not place.is_file():
        raise InputError(f"{out}: not a regular file")
    opener: Any = {".gz": gzip.open, ".xz": lzma.open}.get(out.suffix.lower(), open)
    with (
        sole_writer(place, InputError),
        replacing(place) as draft,
        opener(draft, "wt", encoding="ascii", newline="\n") as file,
    ):
        yield file
