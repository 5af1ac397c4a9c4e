"""Going on with an `--out` file that the first release began.

Its `copy` is no longer shipped, its defaults differ, and it read some inputs otherwise. None of
that is the user's doing, so its rows are kept, and the user is told.
"""

import zlib
from collections.abc import Collection, Sequence
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import Any

from titlegen.cli.journal import VERSION, Settings, read_journal
from titlegen.cli.output import Layout
from titlegen.data.record import Record
from titlegen.runtime.bundle import ADAPTER, WEIGHTS, Bundle
from titlegen.runtime.results import Prediction

_WEIGHTS_OF_COPY = 626028722


def wrote(settings: Settings) -> bool:
    return not VERSION.keys() <= settings.keys()


def format_begun(out: Path) -> str | None:
    """The format of a file that it began. It wrote the listing under most names."""
    settings, _ = next(read_journal(out), (None, 0))
    if isinstance(settings, dict) and wrote(settings) and out.exists():
        return settings["--format"]
    return None


def is_upgrade(name: str, saved: Any, own: Settings, defaulted: Collection[str]) -> bool:
    """Whether the release explains that a setting has changed."""
    if name in defaulted or name not in own:
        return True
    if not name.startswith(("the model", "the bundle")):
        return False
    before, now = _weights(saved[0]), _weights(own[name][0])
    if before == _WEIGHTS_OF_COPY != now:
        return now == _weights(Bundle.open("copy").checksums)
    return before == now


def input_checksum(records: Sequence[Record]) -> int:
    read = [(r.id, r.claim, r.claim_number, r.other_claims, r.error) for r in records]
    return zlib.crc32(ascii(read).encode())


def has_ids(text: bytes, records: Sequence[Record], layout: Layout) -> bool:
    """Whether lines of `text` open with the records' ids, in their order."""
    text, place = b"\n" + text, 0
    for record in records:
        plain, numbered = (layout.text(Prediction(record.id, claim_number=n), 0) for n in (None, 1))
        same = sum(takewhile(bool, map(eq, plain, numbered)))
        opening = f"\n{plain[:same]}".encode(errors="replace")
        if (place := text.find(opening, place) + 1) == 0:
            return False
    return True


def _weights(checksums: Any) -> int | None:
    return checksums.get(WEIGHTS) or checksums.get(ADAPTER)
