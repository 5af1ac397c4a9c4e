"""From whatever Python callers give as claims to records."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from itertools import islice
from typing import Any

from titlegen.data.claims import records_from_text
from titlegen.data.readers import ReadOptions, read_records
from titlegen.data.readers.columns import check_columns, find_columns
from titlegen.data.readers.options import parse_choice
from titlegen.data.readers.rows import record_from_mapping
from titlegen.data.record import Record
from titlegen.errors import InputError, OptionError

_DEFAULTS = ReadOptions()


def split_reading(options: Mapping[str, Any]) -> tuple[ReadOptions, dict[str, Any]]:
    """The options that say how to read, and the rest."""
    names = {field.name for field in fields(ReadOptions)} & options.keys()
    rest = {name: value for name, value in options.items() if name not in names}
    return ReadOptions(**{name: options[name] for name in names}), rest


def is_frame(claims: object) -> bool:
    return hasattr(claims, "itertuples")


def is_many(claims: object) -> bool:
    """Bytes, dicts and matrices can be iterated too, but not for claims."""
    is_flat = getattr(claims, "ndim", 1) == 1 and not isinstance(claims, str | bytes | Mapping)
    return is_frame(claims) or (is_flat and isinstance(claims, Iterable))


def given_records(claims: Any, reading: ReadOptions = _DEFAULTS) -> Iterator[Record]:
    """Among many, one that can't be read gives a record with an `error`."""
    if is_frame(claims):
        header = tuple(map(str, claims.columns))
        check_columns(header, reading)
        find_columns(header, reading)  # A row's mapping would hide a name that stands twice.
        rows = claims.itertuples(index=False, name=None)
        claims = (dict(zip(header, row, strict=True)) for row in rows)
    elif not is_many(claims):
        return iter(_records(claims, "0", reading))
    return _each(claims, reading)


def as_record(claim: object, id: str) -> Record:
    try:
        record, *more = islice(_records(claim, id, _DEFAULTS), 2)
    except InputError as error:
        return Record(id, error=str(error))
    return Record(id, error=f"{claim} holds more than one application") if more else record


def is_lone(claims: object, ids: Sequence[str], choice: object) -> bool:
    """Whether it was one claim or document. A table is not, even if it has just one row."""
    if is_many(claims) or parse_choice(choice) == "all" or len(ids) != 1:
        return False
    return not isinstance(claims, os.PathLike) or ids[0] == os.fsdecode(claims)


def _each(claims: Iterable[object], reading: ReadOptions) -> Iterator[Record]:
    for place, claim in enumerate(claims):
        try:
            yield from _records(claim, str(place), reading)
        except InputError as error:
            id = claim if isinstance(claim, os.PathLike) else place
            yield Record(str(id), error=str(error))


def _records(claim: object, id: str, reading: ReadOptions) -> Iterable[Record]:
    match claim:
        case Record() if reading.claim not in (None, claim.claim_number):
            raise OptionError("a record's claim is chosen already; give claim to ReadOptions")
        case Record():
            return [claim]
        case str():
            return records_from_text(id, claim, None, reading.claim)
        case Mapping():
            return [record_from_mapping(claim, reading, id)]
        case os.PathLike():
            return read_records(os.fsdecode(claim), reading)
    return [Record(id, error=f"a claim must be text, not {type(claim).__name__}")]
