"""A user's own table, which gets its titles beside its columns."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Self

from titlegen.data.readers import ReadOptions, read_records
from titlegen.data.record import Record
from titlegen.errors import InputError
from titlegen.runtime.tables.added import AddedColumns
from titlegen.runtime.tables.own_rows import own_columns, own_row
from titlegen.runtime.tables.spool import Spool
from titlegen.runtime.tables.table import Column, Passes, Row, Table

_MOST_COLUMNS = 15_000
"""A sheet holds 16,384, and up to 1,000 titles are added."""


class KeptTable:
    """It is read once, into a temporary file, since a header must know every row's columns."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._records = Spool[Record]()
        self.columns: dict[str, Column] = {}
        self._sheets: dict[str, dict[str, Column]] = {}
        try:
            for record in records:
                self._add(record)
        except BaseException:
            self._records.close()
            raise

    @classmethod
    def read(cls, sources: Iterable[str | Path], reading: ReadOptions) -> Self:
        reading = replace(reading, keep_rows=True)
        return cls(record for source in sources for record in read_records(source, reading))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._records.close()

    def __len__(self) -> int:
        return len(self._records)

    def __iter__(self) -> Iterator[Record]:
        return iter(self._records)

    def titled(self, predictions: Passes, k: int, has_sheets: bool) -> Table:
        """For a format without sheets, a column tells several apart."""
        added = self.added(k, has_sheets)

        def rows() -> Iterator[Row]:
            for record, prediction in zip(self, predictions(), strict=True):
                yield added.beside(own_row(record), prediction)

        sheets = {name: [*own, *added.columns] for name, own in (self._sheets or {"": {}}).items()}
        return Table(self.columns | added.columns, rows, sheets, added.warnings)

    def added(self, k: int, has_sheets: bool) -> AddedColumns:
        return AddedColumns(self.columns, k, names_sheet=len(self._sheets) > 1 and not has_sheets)

    def _add(self, record: Record) -> None:
        columns, row = own_columns(record), record.row
        for key, column in columns.items():
            if (known := self.columns.setdefault(key, column)) != column:
                kind = known.kind if known.kind == column.kind else None
                self.columns[key] = Column(known.heading, kind)
        if len(self.columns) > _MOST_COLUMNS:
            raise InputError(f"the table has more than {_MOST_COLUMNS:,} columns")
        self._sheets.setdefault((row and row.sheet) or "", {}).update(columns)
        self._records.append(replace(record, row=row and row._replace(schema=None)))
