"""A file or folder that is written beside its place, so that nobody meets half of it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from titlegen.files.swap import swap


@contextmanager
def replacing(place: Path) -> Iterator[Path]:
    """A hidden path to write a file or folder at. If the block succeeds, it takes `place`.

    It is the same path every time, which clears what a killed run left. So hold `sole_writer`.
    """
    place = place.resolve()
    draft = _beside(place, "new")
    place.parent.mkdir(parents=True, exist_ok=True)
    _remove(draft)
    try:
        yield draft
        put_in_place(draft, place)
    finally:
        _remove(draft)


def put_in_place(draft: Path, place: Path) -> None:
    """Rename `draft` once it is on the disk. A folder that it replaces may end up at `draft`."""
    for path in draft.iterdir() if draft.is_dir() else [draft]:
        with path.open("r+b") as file:
            os.fsync(file.fileno())
    if not draft.is_dir():
        draft.replace(place)
        return
    old = _beside(place, "old")
    if not place.exists():
        draft.rename(place)
    elif not swap(draft, place):
        # Not sooner: after a kill between these renames, `old` is the only good folder.
        _remove(old)
        try:
            place.rename(old)
            draft.rename(place)
        finally:
            if not place.exists():
                old.rename(place)
    _remove(old)


def _beside(place: Path, age: str) -> Path:
    return place.with_name(f".{place.name}.{age}")


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)
