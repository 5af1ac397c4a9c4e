"""Parquet."""

from collections.abc import Iterator

from titlegen.data.readers.columns import find_columns, names_claims
from titlegen.data.readers.options import ReadOptions
from titlegen.data.readers.rows import Row, table_records
from titlegen.data.readers.source import DAMAGED, Source, refusing
from titlegen.data.record import Record, TableRow
from titlegen.errors import needs_full_install


def recognises(source: Source, options: ReadOptions) -> bool:
    return source.head.startswith(b"PAR1\x15")


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    return table_records(source.name, _rows(source, options), options)


def _rows(source: Source, options: ReadOptions) -> Iterator[Row]:
    with needs_full_install("Parquet"):
        from pyarrow.parquet import ParquetFile

    with refusing(DAMAGED):
        file = ParquetFile(source.file, buffer_size=1 << 20, pre_buffer=False)
        schema = file.schema_arrow
        names, used = tuple(schema.names), None
        is_plain = names_claims(names, options) and not options.columns
        if is_plain and not options.keep_rows:
            used = [*find_columns(names, options).used]
        for batch in file.iter_batches(256, columns=used, use_threads=False):
            header = tuple(batch.schema.names)
            for cells in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                written = TableRow(header, cells, schema=schema)
                yield Row(dict(zip(header, cells, strict=True)), written=written)
