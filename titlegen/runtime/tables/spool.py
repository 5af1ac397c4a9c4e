"""A list that is kept on disk."""

import pickle
import tempfile
from collections.abc import Iterator
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Spool(Generic[Item]):
    """Its file has no name, so nobody else reads or writes it, and it goes with the process."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._length = self._end = 0

    def append(self, item: Item) -> None:
        if self._file.tell() != self._end:
            self._file.seek(self._end)
        self._end += self._file.write(pickle.dumps(item))
        self._length += 1

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Item]:
        place = 0
        while place < self._end:
            self._file.seek(place)
            item, place = pickle.load(self._file), self._file.tell()
            yield item

    def close(self) -> None:
        self._file.close()
