"""The row that a record was read from, with a key of its own for each column."""

from functools import lru_cache
from itertools import count, zip_longest

from titlegen.data.record import Record, TableRow
from titlegen.runtime.tables.table import Column, Row


def own_row(record: Record) -> Row:
    written = _written(record)
    keys = _keys(_header(written))
    formats = zip(keys, written.number_formats, strict=False)
    shown = {key: form for key, form in formats if form and form != "General"}
    return Row(dict(zip_longest(keys, written.cells)), written.sheet or "", shown)


def own_columns(record: Record) -> dict[str, Column]:
    written = _written(record)
    header, kinds = _header(written), written.schema.types if written.schema else ()
    columns = zip_longest(_keys(header), header, kinds)
    return {key: Column(heading, kind, bool(written.separator)) for key, heading, kind in columns}


def _written(record: Record) -> TableRow:
    """A document has no columns, so its id stands for them."""
    return record.row or TableRow(("id",), (record.id,))


def _header(written: TableRow) -> tuple[str, ...]:
    return (*written.header, *[""] * (len(written.cells) - len(written.header)))


@lru_cache(maxsize=64)
def _keys(header: tuple[str, ...]) -> tuple[str, ...]:
    """The heading itself, unless it is blank or stood before: "column 3", "Date 2"."""
    keys: dict[str, None] = {}
    for place, heading in enumerate(header, 1):
        key = name = heading or f"column {place}"
        numbers = count(2)
        while key in keys or (key != heading and key in header):
            key = f"{name} {next(numbers)}"
        keys[key] = None
    return tuple(keys)
