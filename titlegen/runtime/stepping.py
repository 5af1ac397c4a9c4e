"""`infenc` and `infdec` on top of a network's three graphs, be they Keras's or exported.

    infenc: ids                     -> claim_*, row_*
    infdec: tokens, claim_*, row_*  -> next_row_*, readout, and perhaps attention and log_gate
    output: readout                 -> logprobs

`claim_*` arrays are [claims, ...]. The rest of `infdec`'s are [claims, rows of a claim, ...], so
that all prefixes of a claim attend to one copy of it. For `row_cache`, `next_row_cache` is
only the entry to add. A cell that only fills up its claim's rows has the token `PAD`.
"""

from collections.abc import Callable, Mapping
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from titlegen.data.encoding import Codec
from titlegen.data.vocabulary import PAD
from titlegen.runtime import cache
from titlegen.runtime.cache import CACHE
from titlegen.search.model import State, Step

Arrays = Mapping[str, NDArray]
Graph = Callable[[Arrays], Arrays]


class Infenc:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def predict(self, ids: NDArray[np.int32]) -> State:
        """Read padded claims, [claims, positions, channels]. The state has one row for each."""
        outputs = self._graph({"ids": np.asarray(ids, dtype=np.int32)})
        rows = _named(outputs, "row_")
        if CACHE in rows:
            rows[CACHE] = cache.from_block(rows[CACHE])
        return State(rows, _named(outputs, "claim_"), np.arange(len(ids)))


class Infdec:
    def __init__(self, graph: Graph, output: Graph, token_count: int) -> None:
        self._graph, self.output, self._token_count = graph, output, token_count

    def predict(self, last_tokens: ArrayLike, state: State) -> Step:
        """Feed each row its last token, `START` at first. Rows may come in any order."""
        outputs, state = self.advance(last_tokens, state)
        logprobs = self.output({"readout": outputs["readout"]})["logprobs"]
        if "log_gate" in outputs:
            columns = state.claims["claim_tokens"][state.owners]
            logprobs = add_copies(logprobs, outputs, columns, self._token_count)
        return Step(logprobs, state, outputs.get("attention"))

    def advance(self, last_tokens: ArrayLike, state: State) -> tuple[Arrays, State]:
        """A step without its output layer: what the graph gives for each row, and the new state."""
        grid = RowGrid(state.owners)
        inputs = {name: array[grid.rows] for name, array in state.rows.items()}
        inputs |= {name: grid.of_claims(array) for name, array in state.claims.items()}
        tokens = np.asarray(last_tokens, dtype=np.int32)[grid.rows]
        inputs["tokens"] = np.where(grid.is_real, tokens, np.int32(PAD))
        if CACHE in inputs:
            inputs[CACHE] = cache.to_block(inputs[CACHE])
        outputs = {name: grid.flatten(array) for name, array in self._graph(inputs).items()}
        rows = {name: outputs.pop(f"next_{name}") for name in state.rows}
        if CACHE in rows:
            rows[CACHE] = cache.extended(state.rows[CACHE], rows[CACHE])
        return outputs, State(rows, state.claims, state.owners)


class Network(Protocol):
    @property
    def codec(self) -> Codec: ...
    @property
    def infenc(self) -> Infenc: ...
    @property
    def infdec(self) -> Infdec: ...


class RowGrid:
    """Rows laid out by claim. A claim with fewer rows than another is padded with row 0."""

    def __init__(self, owners: NDArray[np.intp]) -> None:
        counts = np.bincount(owners)
        self._claims = np.flatnonzero(counts)
        counts = counts[self._claims]
        self.is_real = is_real = np.arange(counts.max()) < counts[:, None]
        order = np.argsort(owners, kind="stable")
        self.rows = np.zeros(is_real.shape, dtype=np.intp)
        self.rows[is_real] = order
        self._cells = np.empty_like(order)
        self._cells[order] = np.flatnonzero(is_real)

    def of_claims(self, array: NDArray) -> NDArray:
        """The entries of the claims that still have rows."""
        return array if len(array) == len(self._claims) else array[self._claims]

    def flatten(self, array: NDArray) -> NDArray:
        """From [claims, rows of a claim, ...] back to the rows' own order."""
        return array.reshape(self.rows.size, *array.shape[2:])[self._cells]


def add_copies(written: NDArray, outputs: Arrays, columns: NDArray, width: int) -> NDArray:
    """Mix writing and copying: gate × written + (1 − gate) × attention, word by word, in logs.

    `columns` gives, for each row, the column that each claim position's attention goes to.
    """
    log_gate = outputs["log_gate"]
    logprobs = np.empty((len(written), width), dtype=np.float32)
    np.add(written, log_gate, out=logprobs[:, : written.shape[1]])
    logprobs[:, written.shape[1] :] = -np.inf
    # Only the claim's own words leave log space, which spares two passes over the vocabulary.
    cells, flat = (columns + width * np.arange(len(written))[:, None]).ravel(), logprobs.ravel()
    flat[cells] = np.exp(flat[cells])
    np.add.at(flat, cells, (-np.expm1(log_gate) * outputs["attention"]).ravel())
    with np.errstate(divide="ignore"):
        flat[cells] = np.log(flat[cells])
    return logprobs


def _named(arrays: Arrays, prefix: str) -> dict[str, NDArray]:
    return {name: array for name, array in arrays.items() if name.startswith(prefix)}
