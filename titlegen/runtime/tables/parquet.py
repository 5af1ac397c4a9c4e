"""A table as Parquet."""

from collections.abc import Iterable
from datetime import date, datetime, time
from itertools import islice
from typing import IO

import pyarrow as pa
from pyarrow.parquet import ParquetWriter

from titlegen.runtime.tables.cells import as_text, encodable, shown_value
from titlegen.runtime.tables.table import Table

_GROUP_ROWS = 2048
_TEXT, _TEXTS = pa.string(), pa.list_(pa.string())
_KINDS = {
    bool: pa.bool_(),
    float: pa.float64(),
    date: pa.date32(),
    time: pa.time64("us"),
    datetime: pa.timestamp("us"),
}
_EXACT_AS_FLOAT = pa.int32()
"""Stands for whole numbers that may share a column with fractions."""


def write_parquet(table: Table, file: IO[bytes]) -> None:
    schema, rows = _schema(table), table.rows()
    with ParquetWriter(file, schema) as writer:
        while group := list(islice(rows, _GROUP_ROWS)):
            columns = [
                _array((shown_value(row, key) for row in group), kind)
                for key, kind in zip(table.columns, schema.types, strict=True)
            ]
            writer.write_table(pa.table(columns, schema=schema))


def _array(values: Iterable[object], kind: pa.DataType) -> pa.Array:
    if kind == _TEXT:
        values = (None if value is None else as_text(value) for value in values)
    return pa.array(list(values), kind)


def _schema(table: Table) -> pa.Schema:
    """A column of unknown type gets the one that holds all its values, which may be text."""
    seen: dict[str, set[pa.DataType]] = {
        key: set() for key, column in table.columns.items() if column.kind is None
    }
    for row in table.rows() if seen else ():
        for key, kinds in seen.items():
            if (value := shown_value(row, key)) is not None:
                kinds.add(_kind(value))
    return pa.schema(
        (encodable(key), _common(seen[key]) if key in seen else column.kind)
        for key, column in table.columns.items()
    )


def _kind(value: object) -> pa.DataType:
    if type(value) is int and abs(value) < 2**63:
        return _EXACT_AS_FLOAT if abs(value) <= 2**53 else pa.int64()
    if type(value) is list and all(type(part) is str and part == encodable(part) for part in value):
        return _TEXTS
    return _TEXT if getattr(value, "tzinfo", None) else _KINDS.get(type(value), _TEXT)


def _common(kinds: set[pa.DataType]) -> pa.DataType:
    if kinds and kinds <= {_EXACT_AS_FLOAT, pa.int64()}:
        return pa.int64()
    if kinds == {_EXACT_AS_FLOAT, pa.float64()}:
        return pa.float64()
    return next(iter(kinds)) if len(kinds) == 1 else _TEXT
