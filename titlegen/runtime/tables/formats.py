"""Which function writes which format."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO

from titlegen.errors import needs_full_install
from titlegen.runtime.tables.kept import KeptTable
from titlegen.runtime.tables.lines import write_array, write_json, write_lines
from titlegen.runtime.tables.listed import listed_table
from titlegen.runtime.tables.table import Passes, Table


def _write_workbook(table: Table, file: IO[bytes]) -> None:
    from titlegen.runtime.tables.workbook import write_workbook

    write_workbook(table, file)


def _write_parquet(table: Table, file: IO[bytes]) -> None:
    with needs_full_install("Parquet"):
        from titlegen.runtime.tables.parquet import write_parquet

    write_parquet(table, file)


WRITERS: dict[str, Callable[[Table, IO[bytes]], None]] = {
    **{form: partial(write_lines, form) for form in ("csv", "tsv", "jsonl")},
    "json": write_json,
    "xlsx": _write_workbook,
    "parquet": _write_parquet,
}


def write_kept(form: str, table: KeptTable, k: int, predictions: Passes, path: Path) -> None:
    with path.open("wb") as file:
        WRITERS[form](table.titled(predictions, k, has_sheets=form == "xlsx"), file)


def write_listed(form: str, predictions: Passes, path: Path) -> None:
    with path.open("wb") as file:
        if form == "json":
            write_array((json.dumps(found.to_dict()) for found in predictions()), file)
        else:
            WRITERS[form](listed_table(predictions), file)


def format_of(path: Path) -> str:
    """What the name's ending says, be it a known format or not."""
    ending = path.suffix.lower().removeprefix(".")
    return {"ndjson": "jsonl", "txt": "text"}.get(ending, ending)
