"""JSON and JSON Lines: one patent, or a table in one of the usual shapes."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from titlegen.data.patterns import lazy_pattern
from titlegen.data.readers.json_shapes import flat, table_of
from titlegen.data.readers.json_values import NOTES, line_values, values
from titlegen.data.readers.options import ReadOptions
from titlegen.data.readers.rows import Row, lone_records, table_records
from titlegen.data.readers.source import Source
from titlegen.data.record import Record, TableRow
from titlegen.errors import InputError

_START = lazy_pattern(rf"""{NOTES}(?:\{{\s*["'}}]|\[\s*(?:[{{\]"]|\[\s*"))""")


def recognises(source: Source, options: ReadOptions) -> bool:
    is_named = source.suffix in (".json", ".jsonl", ".ndjson") and source.opening.strip()
    return bool(is_named or _START.match(source.opening))


def read(source: Source, options: ReadOptions) -> Iterable[Record]:
    rest = values(source)
    first = [*islice(rest, 2)]
    is_alone = len(first) == 1 and source.suffix not in (".jsonl", ".ndjson")
    if is_alone and isinstance(patent := first[0], dict) and not table_of(patent, options):
        return lone_records(source.name, _row(patent, options), options)
    return table_records(source.name, _rows(chain(first, rest), options), options)


def read_arriving(
    name: str, lines: Iterable[str | InputError], options: ReadOptions
) -> Iterator[Record]:
    """JSON Lines from a program that waits for each answer, so each row is judged alone."""
    for number, row in enumerate(_rows(line_values(lines), options), 1):
        try:
            yield from lone_records(f"{name}:{number}", row, options)
        except InputError as error:
            yield from lone_records(f"{name}:{number}", row._replace(error=str(error)), options)


def _rows(values: Iterable[object], options: ReadOptions) -> Iterator[Row]:
    for value in values:
        for row in (isinstance(value, dict) and table_of(value, options)) or [value]:
            yield _row(row, options)


def _row(value: object, options: ReadOptions) -> Row:
    if isinstance(value, dict):
        written = TableRow(tuple(value), tuple(value.values())) if options.keep_rows else None
        return Row(flat(value, options), written=written)
    if isinstance(value, str):
        return Row({"claim": value})
    if isinstance(value, InputError):
        return Row(error=str(value))
    return Row(error="the row is neither an object nor a claim's text")
