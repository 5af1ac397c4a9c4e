"""Beam-search optimisation (Wiseman and Rush, 2016): keep the true title on the beam."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np
import tensorflow as tf
from msgspec import Meta
from numpy.typing import NDArray

from titlegen.data.encoding import pad
from titlegen.data.vocabulary import PAD, START, STOP
from titlegen.models.graphs import Tensor, Tensors
from titlegen.search.core.ranks import take_best
from titlegen.training.batches import Batch
from titlegen.training.objectives.network import read_cells
from titlegen.training.objectives.searching import OVERRUN, SearchObjective


@dataclass(frozen=True)
class BsoSettings:
    beam_size: Annotated[int, Meta(ge=1, le=100)] = 5
    margin: Annotated[float, Meta(ge=0, le=100)] = 1.0
    likelihood_weight: Annotated[float, Meta(ge=0, le=1000)] = 0.1


class Violation(NamedTuple):
    owner: int
    rival: NDArray[np.int32]
    """A wrong prefix that the true one should have beaten, or a whole title with its `STOP`."""
    restart: int
    """How many true tokens the beam last started from."""
    start_score: float
    """The score that it gave them."""


class BeamSearchOptimisation(SearchObjective):
    Settings = BsoSettings

    def violations(self, batch: Batch) -> list[Violation]:
        """Run the beam. A claim's row 0 holds the true prefix, and the rest the best wrong ones."""
        count, width, margin = len(batch.ids), self.settings.beam_size, self.settings.margin
        claims, sizes = np.arange(count), np.count_nonzero(batch.titles, axis=1)
        steps = min(sizes.max() + OVERRUN, self.model.codec.title_limit + 1)
        truth = np.pad(batch.titles, [(0, 0), (0, steps - batch.titles.shape[1])])
        state = self.model.infenc.predict(batch.ids).select(claims.repeat(width + 1))
        prefixes = np.full((count, width + 1, steps + 1), START, np.int32)
        scores = np.full((count, width + 1), -np.inf, np.float32)
        scores[:, 0] = 0
        restarts, start_scores = np.zeros(count, int), np.zeros(count)
        endings: dict[int, NDArray] = {}
        best_ending, true_ending = np.full(count, -np.inf), np.full(count, np.inf)

        def violation(claim: int, rival: NDArray) -> Violation:
            return Violation(claim, rival.copy(), restarts[claim], start_scores[claim])

        found = []
        for step, true in enumerate(truth.T):
            logprobs, state, _ = self.model.infdec.predict(prefixes[:, :, step].ravel(), state)
            table = logprobs.reshape(count, width + 1, -1)
            table += scores[:, :, None]
            true_score, scale = table[claims, 0, true], self.length_scales[step + 1]
            table[claims, 0, true] = -np.inf
            stopper, stop_score = table[:, :, STOP].argmax(1), table[:, :, STOP].max(1)
            table[:, :, : STOP + 1] = -np.inf
            cells, wrong = take_best(table.reshape(count, -1), width)

            # As in decoding, an ending must earn a place on the beam but doesn't take it up.
            has_place = (stop_score >= wrong[:, -1]) & (step > 0) & (step < sizes + OVERRUN)
            for claim in np.flatnonzero(has_place & (stop_score * scale > best_ending)).tolist():
                endings[claim] = np.append(prefixes[claim, stopper[claim], 1 : step + 1], STOP)
                best_ending[claim] = stop_score[claim] * scale
            true_ending = np.where(true == STOP, true_score * scale, true_ending)

            parents, tokens = np.divmod(cells, table.shape[2])
            parents = np.pad(parents, [(0, 0), (1, 0)])
            prefixes = prefixes[claims[:, None], parents]
            prefixes[:, :, step + 1] = np.column_stack([true, tokens])
            state = state.select((claims[:, None] * (width + 1) + parents).ravel())
            goes_on = (true != PAD) & (true != STOP)
            scores = np.column_stack([np.where(goes_on, true_score, -np.inf), wrong])

            for claim in np.flatnonzero(goes_on & (true_score < wrong[:, -1] + margin)).tolist():
                found.append(violation(claim, prefixes[claim, -1, 1 : step + 2]))
                # A length rule favours long titles the more, the more a prefix has cost. The
                # true one takes over the beam's best score, to be treated as in decoding.
                scores[claim, 0] = start_scores[claim] = scores[claim].max()
                scores[claim, 1:] = best_ending[claim] = -np.inf
                restarts[claim] = step + 1
        has_lost = np.flatnonzero(true_ending < best_ending + margin).tolist()
        return found + [violation(claim, endings[claim]) for claim in has_lost]

    def found_specs(self) -> list[tf.TensorSpec]:
        whole = [tf.TensorSpec(s, tf.int32) for s in ([None], [None, None], [None, 2], [None])]
        return whole + [tf.TensorSpec([None], tf.float32)] * 3

    def explore(self, batch: Batch) -> Sequence[NDArray]:
        """Each violation's shortfall, as an offset plus weighted log-probabilities of cells."""
        found, count = self.violations(batch), len(batch.ids)
        cells, numbers, weights, offsets, mistakes = [], [], [], [], []
        for number, (owner, rival, restart, start_score) in enumerate(found):
            true = np.trim_zeros(batch.titles[owner], "b")
            if rival[-1] == STOP:
                true_scale, scale = self.length_scales[[len(true), len(rival)]]
            else:
                true, true_scale, scale = true[: len(rival)], 1, 1
            for row, title, weight in (owner, true, -true_scale), (count + number, rival, scale):
                for place in range(restart, len(title)):
                    cells.append((row, place))
                    numbers.append(number)
                    weights.append(weight)
            offsets.append(self.settings.margin + start_score * (scale - true_scale))
            mistakes.append(1 - self.overlap.of(rival[restart:], true[restart:]))
        return (
            np.array([*range(count), *(each.owner for each in found)], np.int32),
            pad([*batch.titles, *(each.rival for each in found)]),
            np.array(cells, np.int32).reshape(-1, 2),
            np.array(numbers, np.int32),
            *(np.array(values, np.float32) for values in (weights, offsets, mistakes)),
        )

    def search_loss(self, state: Tensors, titles: Tensor, found: Sequence[Tensor]) -> Tensor:
        owners, paths, cells, numbers, weights, offsets, mistakes = found
        outputs, state = read_cells(self.model, state, owners, paths, cells)
        logprobs = self.model.token_logprobs(tf.gather_nd(paths, cells)[:, None], outputs, state)
        sums = tf.math.unsorted_segment_sum(weights * logprobs[:, 0], numbers, tf.size(offsets))
        return tf.reduce_sum(mistakes * tf.nn.relu(offsets + sums))
