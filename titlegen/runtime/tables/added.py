"""The columns that a user's table gains."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import fields
from itertools import chain, islice, repeat
from typing import TYPE_CHECKING, Any

from titlegen.runtime.results import Prediction
from titlegen.runtime.tables.cells import encodable
from titlegen.runtime.tables.table import Column, Row
from titlegen.search import SearchOptions

if TYPE_CHECKING:
    from titlegen.runtime.titler import Titler


class AddedColumns:
    """A name that the table has already gets "titlegen_" in front."""

    def __init__(self, own: Iterable[object], k: int, names_sheet: bool = False) -> None:
        titles = ["proposed_title", *(f"proposed_title_{rank}" for rank in range(2, k + 1))]
        wanted = [*["sheet"] * names_sheet, *titles, "confidence", "warnings", "error"]
        taken = {str(name).strip().casefold() for name in own}
        names = [_free(name, taken) for name in wanted]
        confidence, self.warnings = names[-3:-1]
        self.columns = {n: Column(n, "float64" if n == confidence else "string") for n in names}
        self._k, self._names_sheet = k, names_sheet

    def cells(self, prediction: Prediction, sheet: str = "") -> dict[str, object]:
        titles = islice(chain(map(str, prediction), repeat(None)), self._k)
        notes = prediction[0].notes if prediction else ()
        remarks = "; ".join([*prediction.warnings, *notes]), prediction.error
        values = (
            *[sheet or None] * self._names_sheet,
            *titles,
            prediction.confidence,
            *(encodable(remark) if remark else None for remark in remarks),
        )
        return dict(zip(self.columns, values, strict=True))

    def beside(self, row: Row, prediction: Prediction) -> Row:
        return row._replace(cells={**row.cells, **self.cells(prediction, row.sheet)})


def title_count(titler: "Titler", options: Mapping[str, Any]) -> int:
    """The k in force under the options of `Titler.stream`."""
    names = {"preset", *(field.name for field in fields(SearchOptions))} & options.keys()
    return titler.options(**{name: options[name] for name in names}).k


def _free(name: str, taken: Collection[str]) -> str:
    return _free(f"titlegen_{name}", taken) if name in taken else name
