"""The classic `claim_and_title.data`: a pickled list of (claim, title) tuples."""

import pickle
import re
from collections.abc import Iterator
from typing import NoReturn

from titlegen.data.readers.options import ReadOptions
from titlegen.data.readers.rows import Row, table_records
from titlegen.data.readers.source import DAMAGED, Source, refusing
from titlegen.data.record import Record
from titlegen.errors import InputError

# Protocols 2 to 5 name themselves; 0 and 1 open with an empty list.
_START = re.compile(rb"\x80[\x02-\x05]|\(lp\d\r?\n|\]q[\0\1]")
_NOT_PLAIN = "the pickle holds more than plain containers and strings, so it wasn't loaded"


class _PlainUnpickler(pickle._Unpickler):
    """The Python one, since one wrong memo index makes the C one allocate gigabytes."""

    def find_class(self, module: str, name: str) -> NoReturn:
        raise InputError(_NOT_PLAIN)


def recognises(source: Source, options: ReadOptions) -> bool:
    return bool(_START.match(source.head))


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    with refusing(DAMAGED):
        pairs = _PlainUnpickler(source.file, encoding="bytes").load()
    if not isinstance(pairs, list | tuple):
        raise InputError("the pickle isn't a list of (claim, title) pairs")
    return table_records(source.name, map(_row, pairs), options)


def _row(pair: object) -> Row:
    if isinstance(pair, dict):
        return Row({column: cell for column, cell in pair.items() if isinstance(column, str)})
    if isinstance(pair, list | tuple) and len(pair) == 2:
        return Row({"claim": pair[0], "title": pair[1]})
    return Row(error="the row isn't a (claim, title) pair")
