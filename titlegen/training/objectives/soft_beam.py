"""A continuous relaxation of beam search (Goyal and others, 2017), trained on its task cost."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple, Protocol, cast

import tensorflow as tf
from msgspec import Meta

from titlegen.data.vocabulary import PAD, START, STOP
from titlegen.models.graphs import Tensor, Tensors
from titlegen.training.objectives.network import next_token_probabilities, safe_log
from titlegen.training.objectives.searching import OVERRUN, POINTS, SearchObjective

_CANDIDATES_PER_PLACE = 3
"""The peaked softmax is over this many times the beam's size. The rest would get next to none."""
_EMPTY = -1e4
"""The score of a place that holds no prefix. Infinity would give gradients of NaN."""


@dataclass(frozen=True)
class SoftBeamSettings:
    beam_size: Annotated[int, Meta(ge=1, le=100)] = 3
    temperature: Annotated[float, Meta(ge=1e-4, le=100)] = 0.2
    final_temperature: Annotated[float, Meta(ge=1e-4, le=100)] = 0.05
    cooling_steps: Annotated[int, Meta(ge=1)] = 500
    likelihood_weight: Annotated[float, Meta(ge=0, le=1000)] = 0.3


class Mixing(Protocol):
    def advance_mixed(self, shares: Tensor, tokens: Tensor, state: Tensors) -> Tensors:
        """`advance`, where each row reads a mixture: `shares` is [claims, rows, tokens]."""


class Beam(NamedTuple):
    """Tensors of [claims, places, ...], each place a mixture of prefixes of one length."""

    scores: Tensor
    common: Tensor
    """The longest common subsequence with each prefix of the true title."""
    rows: Tensors
    shares: Tensor
    tokens: Tensor
    """[claims, candidates]: the last words, of which each place has its `shares`."""


class SoftBeam(SearchObjective):
    Settings = SoftBeamSettings

    def temperature(self) -> Tensor:
        """Falls geometrically, by the optimiser's count of steps."""
        first, last = self.settings.temperature, self.settings.final_temperature
        steps = tf.cast(self.optimizer.iterations, tf.float32)
        return first * (last / first) ** tf.minimum(steps / self.settings.cooling_steps, 1.0)

    def search_loss(self, state: Tensors, titles: Tensor, found: Sequence[Tensor]) -> Tensor:
        return POINTS * tf.reduce_sum(self.expected_cost(state, titles, self.temperature()))

    def expected_cost(self, state: Tensors, titles: Tensor, temperature: Tensor) -> Tensor:
        """For each claim, 1 − ROUGE-L of a soft choice among the endings of every place."""
        claims = {name: tensor for name, tensor in state.items() if name.startswith("claim_")}
        is_word = (titles != PAD) & (titles != STOP)
        true_words = tf.math.count_nonzero(is_word, axis=1, keepdims=True, dtype=tf.float32)
        truth = tf.where(titles > STOP, tf.gather(self.overlap.classes, titles), -1)
        steps = tf.minimum(tf.shape(titles)[1] + OVERRUN, self.model.codec.title_limit + 1)

        def advance(step: Tensor, beam: Beam, scores: Tensor, costs: Tensor) -> tuple[Tensor, ...]:
            model = cast(Mixing, self.model)
            outputs = model.advance_mixed(beam.shares, beam.tokens, {**claims, **beam.rows})
            probabilities = next_token_probabilities(self.model, outputs, claims)
            ended = beam.scores + safe_log(probabilities[:, :, STOP])
            words = tf.cast(step, tf.float32)
            counts = (words > 0) & (words <= true_words + OVERRUN)
            score = tf.where(counts, ended * tf.gather(self.length_scales, step + 1), _EMPTY)
            scores = scores.write(step, score)
            costs = costs.write(step, 1 - 2 * beam.common[:, :, -1] / (words + true_words))
            read = beam._replace(rows={name: outputs[f"next_{name}"] for name in beam.rows})
            return step + 1, self._select(read, probabilities, truth, temperature), scores, costs

        first = self._first_beam(state, titles)
        *_, scores, costs = tf.while_loop(
            lambda step, *_: step < steps,
            advance,
            (0, first, tf.TensorArray(tf.float32, steps), tf.TensorArray(tf.float32, steps)),
        )
        scores, costs = (
            tf.reshape(tf.transpose(array.stack(), [1, 0, 2]), [tf.shape(titles)[0], -1])
            for array in (scores, costs)
        )
        return tf.reduce_sum(tf.nn.softmax(scores / temperature) * costs, axis=1)

    def _first_beam(self, state: Tensors, titles: Tensor) -> Beam:
        count, width = tf.shape(titles)[0], self.settings.beam_size
        candidates = self._candidates()
        return Beam(
            scores=tf.tile([[0.0] + [_EMPTY] * (width - 1)], [count, 1]),
            common=tf.zeros([count, width, tf.shape(titles)[1]]),
            rows={
                name: tf.tile(tensor[:, None], [1, width, 1])
                for name, tensor in state.items()
                if name.startswith("row_")
            },
            shares=tf.one_hot(tf.zeros([count, width], tf.int32), candidates),
            tokens=tf.fill([count, candidates], START),
        )

    def _candidates(self) -> int:
        words = self.model.codec.token_count - STOP - 1
        return self.settings.beam_size * min(_CANDIDATES_PER_PLACE, words)

    def _select(
        self, beam: Beam, probabilities: Tensor, truth: Tensor, temperature: Tensor
    ) -> Beam:
        """Top-k made continuous: place i is a mixture of the children that score like the i-th."""
        width, candidates = self.settings.beam_size, self._candidates()
        words = probabilities[:, :, STOP + 1 :]
        each = min(candidates, words.shape[2])
        likeliest, tokens = tf.math.top_k(words, each)
        children = tf.reshape(beam.scores[:, :, None] + safe_log(likeliest), [-1, width * each])
        scores, cells = tf.math.top_k(children, candidates)
        tokens = tf.gather(tf.reshape(tokens, [-1, width * each]), cells, batch_dims=1) + STOP + 1
        parents = tf.one_hot(cells // each, width)

        distances = (scores[:, None] - scores[:, :width, None]) / temperature
        shares = tf.nn.softmax(-tf.square(distances))
        back_pointers = shares @ parents
        matches = tf.gather(self.overlap.classes, tokens)[:, :, None] == truth[:, None]
        return Beam(
            scores=tf.linalg.matvec(shares, scores),
            common=shares @ _extend(parents @ beam.common, matches),
            rows={name: back_pointers @ tensor for name, tensor in beam.rows.items()},
            shares=shares,
            tokens=tokens,
        )


def _extend(common: Tensor, matches: Tensor) -> Tensor:
    """`overlap.extend`, with gradients and without the entry for the empty prefix."""
    before = tf.pad(common[:, :, :-1], [[0, 0], [0, 0], [1, 0]])
    longer = tf.where(matches, before + 1, common)
    size = tf.shape(common)[2]
    is_earlier = tf.linalg.band_part(tf.ones([size, size]), -1, 0)
    return tf.reduce_max(longer[:, :, None] * is_earlier, axis=3)
