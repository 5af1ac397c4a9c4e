"""What the objectives with a search in the loop share: their own loss, plus some likelihood."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, ClassVar, Self, cast

import keras
import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

from titlegen.data.vocabulary import PAD
from titlegen.errors import InputError, OptionError
from titlegen.models import TitleModel
from titlegen.models.architectures import ARCHITECTURES
from titlegen.models.graphs import Tensor, Tensors
from titlegen.search import SearchOptions
from titlegen.search.core.scoring import Scorer
from titlegen.search.model import Model
from titlegen.training.batches import Batch, by_length
from titlegen.training.config import Config
from titlegen.training.corpus import Example
from titlegen.training.objectives.network import title_logprobs
from titlegen.training.objectives.overlap import Overlap
from titlegen.validation import validate

POINTS = 100
"""Losses count ROUGE-L in points, which gives gradients of about the size of the likelihood's."""
OVERRUN = 4
"""A beam in training goes on for this many steps after the true title has ended."""


class SearchObjective:
    """A subclass may `explore` without gradients, and says what that or its own search costs."""

    Settings: ClassVar[type[Any]]
    """A dataclass, with `likelihood_weight` among its fields."""
    training_defaults: ClassVar[Mapping[str, Any]] = {
        "epochs": 2,
        "learning_rate": 0.0001,
        "anneal": True,
    }
    keeps_calibration: ClassVar[bool] = False

    @classmethod
    def settle(cls, config: Config, has_start: bool) -> dict[str, Any]:
        if config.architecture not in ARCHITECTURES:
            raise OptionError(
                f"--objective {config.objective} can't train {config.architecture}, "
                f"only {', '.join(ARCHITECTURES)}"
            )
        if not has_start:
            raise OptionError(f"--objective {config.objective} needs --from with a trained bundle")
        try:
            return asdict(cls._parse(config))
        except InputError as error:
            raise InputError(f"for --objective {config.objective}: {error}") from None

    @classmethod
    def for_run(cls, model: TitleModel, config: Config) -> Self:
        return cls(model, config)

    def __init__(self, model: TitleModel, config: Config) -> None:
        self.model, self.settings = model, self._parse(config)
        self.overlap = Overlap(model.codec)
        self.length_scales = _length_scales(model, config)
        """By a title's size, what the bundle's length rule multiplies its log-probability by."""
        training = config.training
        self.optimizer = keras.optimizers.AdamW(
            training.learning_rate, training.weight_decay, beta_2=0.98, global_clipnorm=5.0
        )
        self.optimizer.build(model.trainable_variables)
        channels = model.codec.encode("claim").ids.shape[1]
        batch = [tf.TensorSpec(shape, tf.int32) for shape in ([None, None, channels], [None, None])]
        self._logprobs = tf.function(model.call, input_signature=batch, autograph=False)
        self._descend = tf.function(
            self._descend_once, input_signature=[*batch, *self.found_specs()], autograph=False
        )

    def found_specs(self) -> list[tf.TensorSpec]:
        """Of what `explore` gives."""
        return []

    def explore(self, batch: Batch) -> Sequence[NDArray]:
        return ()

    def search_loss(self, state: Tensors, titles: Tensor, found: Sequence[Tensor]) -> Tensor:
        """Summed over the batch. `state` is the encoder's, with dropout."""
        raise NotImplementedError

    @property
    def variables(self) -> list[keras.Variable]:
        return [*self.model.variables, *self.optimizer.variables]

    def learn(self, batch: Batch, learning_rate: float) -> float:
        self.optimizer.learning_rate.assign(learning_rate)
        cost, loss = map(float, self._descend(*batch, *self.explore(batch)))
        return cost / np.count_nonzero(batch.titles != PAD) if math.isfinite(loss) else loss

    def loss_per_word(self, examples: Sequence[Example]) -> float:
        batches = map(Batch.of, by_length(examples, 64))
        total = -sum(float(np.sum(self._logprobs(*batch))) for batch in batches)
        return total / sum(len(example.title) for example in examples)

    @classmethod
    def _parse(cls, config: Config) -> Any:
        return validate(cls.Settings, config.objective_settings, "objective_settings")

    def _descend_once(self, ids: Tensor, titles: Tensor, *found: Tensor) -> tuple[Tensor, Tensor]:
        variables = self.model.trainable_variables
        with tf.GradientTape() as tape:
            state = self.model.encode(ids, training=True)
            cost = -tf.reduce_sum(title_logprobs(self.model, titles, state))
            total = self.search_loss(state, titles, found) + self.settings.likelihood_weight * cost
            loss = total / tf.cast(tf.shape(titles)[0], tf.float32)
        gradients = [tf.convert_to_tensor(gradient) for gradient in tape.gradient(loss, variables)]
        self.optimizer.apply(gradients, variables)
        return cost, loss


def _length_scales(model: TitleModel, config: Config) -> NDArray[np.float32]:
    own = SearchOptions.resolve({}, config.decoding)
    rule = "none" if own.length_norm == "predicted" else own.length_norm
    most = model.codec.title_limit + 1
    options = SearchOptions.resolve({"length_norm": rule}, config.decoding)
    scorer = Scorer(cast(Model, model), [], options, most)
    scales = [scorer.title(0, (PAD,) * words, True, 1, 0).score for words in range(most)]
    return np.array([1, *scales], np.float32)
