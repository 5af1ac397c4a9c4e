"""Checks of the input, made before `--out` is touched."""

import os
from collections.abc import Collection, Iterable, Iterator
from itertools import chain

from titlegen.cli.report import read_all
from titlegen.data.readers import ReadOptions
from titlegen.data.record import Record, shown_name
from titlegen.errors import InputError


def require_present(files: Iterable[str]) -> None:
    """Only a missing file is opened, for its error: a pipe can be read just once."""
    missing = (file for file in files if file != "-" and not os.access(file, os.R_OK))
    for record in read_all(missing, ReadOptions()):
        raise InputError(f"{record.id}: {record.error}")


def require_some(records: Iterator[Record], files: Collection[str]) -> Iterator[Record]:
    """The same records, once one file is known to hold any."""
    names, failures = set(files), list[Record]()
    for record in records:
        if not (record.error and record.id in names):
            return chain(failures, [record], records)
        failures.append(record)
    if failures:
        raise InputError(f"{shown_name(failures[0].id)}: {failures[0].error}")
    raise InputError("the input has no claims")
