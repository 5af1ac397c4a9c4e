"""What a search asks of a model: `infenc`, `infdec`, and the learned parts that it may have."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from titlegen.data.encoding import EncodedClaim
from titlegen.search.hypothesis import Hypothesis
from titlegen.search.settings import Settings

PART_OPTIONS = {
    "lengths": "--length-norm predicted",
    "lm": "--rerank lm",
    "reverse": "--rerank reverse",
    "shortlist": "--shortlist",
    "future_cost": "--future-cost",
    "chooser": "--chooser",
}
"""The option that uses each part. A part's name is also that of its module and its file."""


@dataclass(frozen=True, eq=False)
class State:
    """What a decoder remembers, one row for each title prefix."""

    rows: Mapping[str, NDArray]
    """Arrays with an entry for each row."""
    claims: Mapping[str, NDArray]
    """Arrays with an entry for each claim. Rows share them, so selecting never copies them."""
    owners: NDArray[np.intp]
    """The claim that each row belongs to."""

    def __len__(self) -> int:
        return len(self.owners)

    def select(self, rows: ArrayLike) -> "State":
        """These rows, in this order. A row may be named twice."""
        chosen = np.asarray(rows, dtype=np.intp)
        selected = {name: array[chosen] for name, array in self.rows.items()}
        return State(selected, self.claims, self.owners[chosen])

    @staticmethod
    def concatenate(states: Sequence["State"]) -> "State":
        """Join states that descend from one `infenc.predict` call."""
        first = states[0]
        rows = {name: np.concatenate([state.rows[name] for state in states]) for name in first.rows}
        return State(rows, first.claims, np.concatenate([state.owners for state in states]))


class Step(NamedTuple):
    logprobs: NDArray[np.float32]
    """[rows, tokens], a new array that the caller may change. Impossible tokens have -inf."""
    state: State
    attention: NDArray[np.float32] | None
    """[rows, claim positions], zero on padding; `None` from a model without attention."""


class Encoder(Protocol):
    def predict(self, ids: NDArray[np.int32]) -> State:
        """Read padded claims, [claims, positions, channels]. The state has one row for each."""


class Decoder(Protocol):
    def predict(self, last_tokens: ArrayLike, state: State) -> Step:
        """Feed each row its last token, `START` at first. Rows may come in any order."""


class Lengths(Protocol):
    """`model.part("lengths")`"""

    def costs(self, claim: EncodedClaim) -> NDArray[np.floating]:
        """Entry n is -log P(a title of n tokens | the claim's length), not counting `STOP`.

        The last entry also serves for all longer titles.
        """


class FutureCost(Protocol):
    """`model.part("future_cost")`"""

    def predict(self, state: State) -> NDArray[np.floating]:
        """For each row of a state that `infdec` returned, the cost of the tokens still to come."""


class Chooser(Protocol):
    """`model.part("chooser")`"""

    def overlaps(
        self, claim: EncodedClaim, salience: NDArray, titles: Sequence[Hypothesis]
    ) -> NDArray[np.floating]:
        """Each title's estimated ROUGE-L, from 0 to 1. `salience` comes from `infenc`."""

    def confidence(self, overlap: float) -> float:
        """The estimate, calibrated for a title that was chosen by it."""


class Narrowed(NamedTuple):
    infdec: Decoder
    """Reads real tokens. Its log-probabilities are normalised over the columns of `tokens`."""
    tokens: NDArray[np.integer]
    """[claims, width]: the real token of each column, none twice, and `PAD` where unused."""


class Shortlist(Protocol):
    """`model.part("shortlist")`"""

    def narrow(self, claims: Sequence[EncodedClaim], n: int) -> Narrowed:
        """The model cut down, for each claim, to `STOP`, `n` likely words and the claim's own."""


class Reranker(Protocol):
    """`model.reranker(name)`. It reads words, so its tokens may differ from the model's."""

    @property
    def weight(self) -> float:
        """What its costs are multiplied by, unless the user says otherwise."""

    def costs(
        self, claims: Sequence[EncodedClaim], titles: Sequence[Sequence[Sequence[str]]]
    ) -> Sequence[NDArray[np.floating]]:
        """For each claim, a non-negative cost for each of its titles. It has at least one."""


@runtime_checkable
class Proposer(Protocol):
    """A reranker that can search too, for `--pool`. Its cost is -log P over (words + 1)."""

    def proposals(
        self, claims: Sequence[EncodedClaim], options: Settings
    ) -> Sequence[Sequence[Sequence[str]]]:
        """For each claim, the words of finished titles that meet the constraints in `options`."""

    def judged(
        self, claims: Sequence[EncodedClaim], titles: Sequence[Sequence[Sequence[str]]]
    ) -> Sequence[Sequence[Hypothesis]]:
        """The titles as it scores them, its chooser included."""


class Model(Protocol):
    @property
    def infenc(self) -> Encoder: ...

    @property
    def infdec(self) -> Decoder: ...

    @property
    def chooser(self) -> Chooser | None: ...

    def part(self, name: str) -> Any: ...

    def reranker(self, name: str) -> Reranker: ...
