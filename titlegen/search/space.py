"""The titles that a batch of claims can have, as every search sees them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from titlegen.data.encoding import EncodedClaim, pad
from titlegen.data.vocabulary import START, STOP
from titlegen.search.constraints import masks_for
from titlegen.search.core.columns import Columns, NarrowColumns
from titlegen.search.core.finished import Finished
from titlegen.search.core.prefixes import Indices, Moves, Prefixes
from titlegen.search.core.scoring import Scorer, Title
from titlegen.search.core.supplied import decoder_for
from titlegen.search.model import Model
from titlegen.search.settings import Settings


class Expansion(NamedTuple):
    """Prefixes that the decoder has read to their end, and what may follow them."""

    parents: Prefixes
    logprobs: NDArray[np.float32]
    """[rows, columns], masked and not renormalised."""
    guided: NDArray[np.float32]
    """What to choose one token at a time by: `logprobs`, raised towards required phrases."""


class Observer(Protocol):
    """Is told what a search does, and changes nothing."""

    def started(self, space: "Space") -> None: ...

    def expanded(self, expansion: Expansion) -> None: ...

    def ended(self, title: Title) -> None: ...


class Space:
    def __init__(self, model: Model, claims: Sequence[EncodedClaim], options: Settings) -> None:
        self.model, self.claims, self.options = model, claims, options
        self.future = model.part("future_cost") if options.future_cost else None
        self._infdec, self.columns = decoder_for(model.infdec, claims), Columns()
        if options.shortlist:
            self._infdec, tokens = model.part("shortlist").narrow(claims, options.shortlist)
            self.columns = NarrowColumns(tokens, max(claim.token_count for claim in claims))
        self.masks = masks_for(claims, options, self.columns, self._infdec)
        self.steps = self.masks.steps
        """The most decoder steps that a title can take."""
        self.scorer = Scorer(model, claims, options, self.steps)
        count = len(claims)
        self.roots = Prefixes(
            model.infenc.predict(pad([claim.ids for claim in claims])),
            history=np.full((count, self.steps), START, dtype=np.intp),
            lengths=np.zeros(count, dtype=np.intp),
            costs=np.zeros(count),
            progress=np.arange(count),
            attended=None,
        )
        """The empty prefix of each claim."""
        self._observer: Observer | None = options.observer
        self.finished = self.no_titles()
        if self._observer:
            self._observer.started(self)

    def no_titles(self) -> Finished:
        on_add = self._observer.ended if self._observer else None
        return Finished(self.scorer, self.claims, self.options, self.masks.spelling, on_add)

    def expand(self, prefixes: Prefixes) -> Expansion:
        """One `infdec.predict` call for all prefixes, unless the masks have to look ahead."""
        last_tokens = prefixes.history[:, 0].astype(np.int32)
        logprobs, state, attention = self._infdec.predict(last_tokens, prefixes.state)
        logprobs = np.ascontiguousarray(logprobs)
        attended = self.scorer.attend(prefixes.attended, attention)
        parents = replace(prefixes, state=state, attended=attended)
        if self.options.require:
            expansion = self._guided(parents, logprobs)
        else:
            self.masks.apply(parents, logprobs)
            expansion = Expansion(parents, logprobs, logprobs)
        if self._observer:
            self._observer.expanded(expansion)
        return expansion

    def extend(self, expansion: Expansion, rows: ArrayLike, columns: ArrayLike) -> Prefixes:
        """The prefixes after these choices. Whole titles go to `finished`; masked ones nowhere."""
        moves = self.moves(expansion, np.asarray(rows, np.intp), np.asarray(columns, np.intp))
        return self.grow(expansion.parents, moves.select(self.settle(expansion.parents, moves)))

    def moves(self, expansion: Expansion, rows: Indices, columns: Indices) -> Moves:
        """The children in these columns. A masked one has an infinite cost."""
        parents, logprobs, _ = expansion
        tokens = self.columns.tokens(parents.owners[rows], columns)
        return Moves(rows, tokens, parents.costs[rows] - logprobs[rows, columns])

    def ends(self, parents: Prefixes, moves: Moves) -> NDArray[np.bool_]:
        """Which moves make a whole title, by stopping or by reaching the length limit."""
        return (moves.tokens == STOP) | (parents.lengths[moves.rows] == self.steps - 1)

    def titles(self, parents: Prefixes, endings: Moves) -> Iterator[tuple[int, Title]]:
        """The owner and the title of each ending."""
        rows = endings.rows
        owners = parents.owners[rows]
        coverages = self.scorer.coverage(owners, parents.attended, rows)
        arrays = (owners, parents.history[rows], parents.lengths[rows], *endings[1:], coverages)
        for owner, history, length, token, cost, coverage in zip(
            *(array.tolist() for array in arrays), strict=True
        ):
            tokens = tuple(history[:length][::-1]) + (token,) * (token != STOP)
            finished = token == STOP and self.masks.finishes(owner, tokens)
            yield owner, self.scorer.title(owner, tokens, finished, cost, coverage)

    def settle(self, parents: Prefixes, moves: Moves) -> NDArray[np.bool_]:
        """Add the moves that end a title to `finished`, and tell which moves go on."""
        is_possible, ends = moves.costs < np.inf, self.ends(parents, moves)
        if np.count_nonzero(ends):
            for owner, title in self.titles(parents, moves.select(ends & is_possible)):
                self.finished.add(owner, title)
        return is_possible & ~ends

    def grow(self, parents: Prefixes, moves: Moves) -> Prefixes:
        children = parents.select(moves.rows)
        children.history = np.concatenate([moves.tokens[:, None], children.history[:, :-1]], axis=1)
        children.lengths += 1
        children.costs = moves.costs
        children.progress = self.masks.advance(children.progress, moves.tokens)
        return children

    def _guided(self, parents: Prefixes, logprobs: NDArray) -> Expansion:
        owners, rows = parents.owners, np.arange(len(parents))
        stop = self.columns.read(logprobs, rows, owners, np.full((len(rows), 1), STOP))
        self.masks.apply(parents, logprobs)
        tokens, boosts = self.masks.boosts(parents, logprobs, stop[:, 0].tolist())
        plain = self.columns.read(logprobs, rows, owners, tokens)
        guided = logprobs.copy()
        raised = np.where(plain > -np.inf, np.logaddexp(plain, boosts), plain)
        self.columns.write(guided, rows, owners, tokens, raised)
        return Expansion(parents, logprobs, guided)
