"""What every reader yields."""

import dataclasses
from collections.abc import Mapping
from typing import Any, NamedTuple


class TableRow(NamedTuple):
    """A row as its table has it, so that it can be written back unchanged."""

    header: tuple[str, ...]
    """By position. A name may be blank, or stand twice."""
    cells: tuple[Any, ...]
    """One for each name; more in a row of a sheet that is wider than its first rows."""
    sheet: str | None = None
    number_formats: tuple[str | None, ...] = ()
    """How an .xlsx sheet shows its first cells."""
    schema: Any = None
    """The Arrow schema of a Parquet file."""
    separator: str | None = None
    """Set for delimited text, whose cells have no types."""


@dataclasses.dataclass(frozen=True)
class Record:
    """One claim to title, with the rest of its application and its real title, where known."""

    id: str
    claim: str = ""
    title: str | None = None
    claim_number: int | None = None
    """Which claim of a set was chosen."""
    other_claims: tuple[str, ...] = ()
    """The set's other live independent claims."""
    is_abstract: bool = False
    """The file has no claims, so `claim` holds the abstract."""
    labels: Mapping[str, str] = dataclasses.field(default_factory=dict)
    """The row's `source` and `slice`, where it has them."""
    error: str | None = None
    """Why there is no claim. The row still keeps its place in the output."""
    claims: tuple[str, ...] = ()
    """Every live claim of the set, in order. Empty if the input gave a claim and no set."""
    abstract: str = ""
    field: str = ""
    """The description's "technical field" paragraph, or else its first real one."""
    warnings: tuple[str, ...] = ()
    """What the reader had to guess, and why."""
    is_chosen: bool = False
    """The user asked for this claim, so by default it is read alone."""
    row: TableRow | None = dataclasses.field(default=None, compare=False, repr=False)
    """The table's own row, if `ReadOptions.keep_rows` asked for it."""


def shown_name(id: str) -> str:
    """What a message calls a file or a record."""
    return "standard input" if id == "-" else id
