"""A table on its way to a file of any format."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from titlegen.runtime.results import Prediction

Passes = Callable[[], Iterable[Prediction]]
"""Each call goes through a run's predictions from the start."""


class Column(NamedTuple):
    heading: str
    """As the user wrote it, so it may be blank or stand twice."""
    kind: Any = None
    """Its Arrow type or that type's name, where it is known."""
    is_verbatim: bool = False
    """It comes from delimited text, and goes back to delimited text just as it was."""


class Row(NamedTuple):
    cells: Mapping[str, object]
    sheet: str = ""
    number_formats: Mapping[str, str] = {}
    """How a workbook showed the cells."""


class Table(NamedTuple):
    """Its columns have keys that differ, and rows and sheets use those."""

    columns: Mapping[str, Column]
    rows: Callable[[], Iterator[Row]]
    """Each call goes through them from the start."""
    sheets: Mapping[str, Sequence[str]]
    """The columns of each sheet."""
    warnings: str = "warnings"
    """The column in which a writer may say what it couldn't keep of a row."""
