"""Actor-critic (Bahdanau and others, 2017): follow a learned value of each next word."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import keras
import numpy as np
import tensorflow as tf
from msgspec import Meta
from numpy.typing import NDArray

from titlegen.data.vocabulary import PAD, START, STOP
from titlegen.models import TitleModel
from titlegen.models.graphs import Tensor, Tensors
from titlegen.search.core.ranks import take_best
from titlegen.training.batches import Batch
from titlegen.training.config import Config
from titlegen.training.objectives.critic import FEATURES, Choices, Critic, describe
from titlegen.training.objectives.network import (
    next_token_probabilities,
    read_cells,
    safe_log,
)
from titlegen.training.objectives.overlap import extend, rouge_l, word_count
from titlegen.training.objectives.searching import POINTS, SearchObjective

_CRITIC_UPDATES = 4
"""For each of the actor's. They cost little beside writing the titles."""


@dataclass(frozen=True)
class ActorCriticSettings:
    samples: Annotated[int, Meta(ge=1, le=100)] = 4
    top_k: Annotated[int, Meta(ge=2, le=1000)] = 10
    temperature: Annotated[float, Meta(ge=0.01, le=100)] = 0.5
    critic_steps: Annotated[int, Meta(ge=0)] = 20
    critic_learning_rate: Annotated[float, Meta(ge=1e-9, le=1)] = 0.003
    target_rate: Annotated[float, Meta(ge=1e-9, le=1)] = 0.2
    variance_penalty: Annotated[float, Meta(ge=0, le=1000)] = 0.001
    likelihood_weight: Annotated[float, Meta(ge=0, le=1000)] = 0.3


class Episodes(NamedTuple):
    """Titles that the actor wrote. All but `titles` have a row for each prefix of each."""

    titles: NDArray[np.int32]
    cells: NDArray[np.int32]
    """The prefix's title and length."""
    choices: Choices
    chosen: NDArray[np.int32]
    """Which of its choices the prefix went on with."""
    successors: NDArray[np.int32]
    """The row of the prefix that this led to, if the title went on."""


class ActorCritic(SearchObjective):
    Settings = ActorCriticSettings

    def __init__(self, model: TitleModel, config: Config) -> None:
        super().__init__(model, config)
        self._seed, units = config.training.seed, config.network.units
        self.critic, self.target = (Critic(model.codec.writable, units) for _ in range(2))
        self.target.set_weights(self.critic.get_weights())
        self.critic_optimizer = keras.optimizers.Adam(self.settings.critic_learning_rate)
        self.critic_optimizer.build(self.critic.trainable_variables)
        table, rows = tf.TensorSpec([None, None]), tf.TensorSpec([None], tf.int32)
        choices = Choices(
            tf.TensorSpec([None, units]),
            tf.TensorSpec([None, None], tf.int32),
            tf.TensorSpec([None, None, FEATURES]),
            *[table] * 3,
        )
        self._criticise = tf.function(
            self._criticise_once, input_signature=[choices, rows, rows], autograph=False
        )

    @property
    def variables(self) -> list[keras.Variable]:
        own = [*self.critic.variables, *self.target.variables, *self.critic_optimizer.variables]
        return super().variables + own

    def sample(self, batch: Batch, random: np.random.Generator) -> Episodes:
        owners = np.arange(len(batch.ids)).repeat(self.settings.samples)
        state, limit = (
            self.model.infenc.predict(batch.ids).select(owners),
            self.model.codec.title_limit,
        )
        titles = np.full((len(owners), limit), PAD, np.int32)
        live, last = np.arange(len(owners)), np.full(len(owners), START)
        common = np.zeros((len(owners), 1, batch.titles.shape[1] + 1))
        steps, cells, chosen = [], [], []
        for step in range(limit):
            logprobs, state, _ = self.model.infdec.predict(last, state)
            logprobs[:, : STOP + (step == 0)] = -np.inf
            tokens, best = take_best(logprobs, self.settings.top_k)
            tokens = np.where(best > -np.inf, tokens, PAD).astype(np.int32)
            logits = (best - best[:, :1]) / self.settings.temperature
            policy = np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)

            truth = batch.titles[owners[live], None]
            matches, true_words = self.overlap.matches(tokens, truth), word_count(truth)
            longer, is_word = extend(common, matches), tokens > STOP
            gains = rouge_l(longer, step + 1, true_words) - rouge_l(common, step, true_words)
            is_new = longer[..., -1] > common[..., -1]
            features = describe(longer, matches, step + 1, true_words, is_new, np.exp(best))
            tables = gains * is_word, is_word & (step + 1 < limit), policy
            hidden = state.rows["row_hidden"]
            steps.append(Choices(hidden, tokens, features, *(t.astype(np.float32) for t in tables)))

            picks = np.argmax(logits + random.gumbel(size=logits.shape), axis=1)
            cells.append(np.column_stack([live, np.full_like(live, step)]))
            chosen.append(picks)
            titles[live, step] = tokens[np.arange(len(live)), picks]
            rows = np.flatnonzero(titles[live, step] > STOP)
            live, state, common = live[rows], state.select(rows), longer[rows, picks[rows], None]
            last = titles[live, step]
            if not len(live):
                break
        places = np.concatenate(cells, dtype=np.int32)
        numbers = np.zeros((len(owners), limit + 1), np.int32)
        numbers[*places.T] = np.arange(len(places))
        return Episodes(
            titles[:, : len(steps)],
            places,
            Choices._make(map(np.concatenate, zip(*steps, strict=True))),
            np.concatenate(chosen, dtype=np.int32),
            numbers[places[:, 0], places[:, 1] + 1],
        )

    def criticise(self, episodes: Episodes) -> NDArray[np.float32]:
        """Let the critic learn from these titles, and give its Q of every choice."""
        for _ in range(_CRITIC_UPDATES):
            values = self._criticise(episodes.choices, episodes.chosen, episodes.successors)
        return values.numpy()

    def found_specs(self) -> list[tf.TensorSpec]:
        table = tf.TensorSpec([None, None], tf.int32)
        return [table, tf.TensorSpec([None, 2], tf.int32), table, tf.TensorSpec([None, None])]

    def explore(self, batch: Batch) -> Sequence[NDArray]:
        step = int(self.optimizer.iterations.numpy())
        episodes = self.sample(batch, np.random.default_rng([self._seed, step]))
        values = self.criticise(episodes) * np.float32(step >= self.settings.critic_steps)
        return episodes.titles, episodes.cells, episodes.choices.tokens, values

    def search_loss(self, state: Tensors, titles: Tensor, found: Sequence[Tensor]) -> Tensor:
        written, cells, tokens, values = found
        samples = self.settings.samples
        owners = tf.range(tf.shape(written)[0]) // samples
        outputs, state = read_cells(self.model, state, owners, written, cells)
        probabilities = next_token_probabilities(self.model, outputs, state)[:, 0]
        logits = safe_log(tf.gather(probabilities, tokens, batch_dims=1))
        policy = tf.nn.softmax(tf.where(tokens == PAD, -1e9, logits / self.settings.temperature))
        return -POINTS * tf.reduce_sum(policy * values) / samples

    def _criticise_once(self, choices: Choices, chosen: Tensor, successors: Tensor) -> Tensor:
        delayed = choices.rewards + self.target.to_come(choices)
        expected = tf.gather(tf.reduce_sum(choices.policy * delayed, axis=1), successors)
        targets = tf.gather(choices.goes_on, chosen, batch_dims=1) * expected
        variables = self.critic.trainable_variables
        with tf.GradientTape() as tape:
            to_come = self.critic.to_come(choices)
            errors = tf.gather(to_come, chosen, batch_dims=1) - targets
            # Words that are seldom drawn get no target, and would otherwise have any value.
            count = tf.maximum(tf.reduce_sum(choices.goes_on, axis=1, keepdims=True), 1.0)
            mean = tf.reduce_sum(to_come, axis=1, keepdims=True) / count
            spread = tf.reduce_sum(choices.goes_on * tf.square(to_come - mean), axis=1)
            loss = tf.reduce_mean(tf.square(errors) + self.settings.variance_penalty * spread)
        gradients = [tf.convert_to_tensor(gradient) for gradient in tape.gradient(loss, variables)]
        self.critic_optimizer.apply(gradients, variables)
        for old, new in zip(self.target.variables, self.critic.variables, strict=True):
            old.assign_add(self.settings.target_rate * (new - old))
        return choices.rewards + to_come
