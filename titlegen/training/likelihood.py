"""Ordinary training: make each word of the real title likely after the words before it."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

import keras
import numpy as np
import tensorflow as tf

from titlegen.data.vocabulary import PAD
from titlegen.errors import OptionError
from titlegen.models import TitleModel
from titlegen.models.graphs import Tensor
from titlegen.training.batches import Batch, by_length
from titlegen.training.config import Config, TrainingSettings
from titlegen.training.corpus import Example, outline


class Likelihood:
    training_defaults: ClassVar[Mapping[str, Any]] = {}
    keeps_calibration: ClassVar[bool] = True
    Optimizer: ClassVar[type[keras.optimizers.AdamW]] = keras.optimizers.AdamW

    @classmethod
    def settle(cls, config: Config, has_start: bool) -> dict[str, Any]:
        if config.objective_settings:
            raise OptionError("the config has [objective_settings], so name an --objective")
        return {}

    @classmethod
    def for_run(cls, model: TitleModel, config: Config) -> Self:
        return cls(model, config.training)

    def __init__(self, model: TitleModel, settings: TrainingSettings) -> None:
        self.model = model
        self.optimizer = self.Optimizer(
            settings.learning_rate, settings.weight_decay, beta_2=0.98, global_clipnorm=5.0
        )
        self.optimizer.build(model.trainable_variables)
        channels = model.codec.encode("claim").ids.shape[1]
        batch = [tf.TensorSpec(shape, tf.int32) for shape in ([None, None, channels], [None, None])]
        self._descend = tf.function(self._descend_once, input_signature=batch, autograph=False)
        self._logprobs = tf.function(model.call, input_signature=batch, autograph=False)

    @property
    def variables(self) -> list[keras.Variable]:
        """All that a step changes, the state of the dropout generators included."""
        return [*self.model.without_base(self.model.variables), *self.optimizer.variables]

    def learn(self, batch: Batch, learning_rate: float) -> float:
        """Take one step, and give the batch's loss per word."""
        self.optimizer.learning_rate.assign(learning_rate)
        return float(self._descend(*batch)) / np.count_nonzero(batch.titles != PAD)

    def loss_per_word(self, examples: Sequence[Example]) -> float:
        return self._cost(by_length(examples, 64)) / int(outline(examples)["title_length"].sum())

    def _cost(self, batches: Sequence[Sequence[Example]]) -> float:
        return -sum(float(np.sum(self._logprobs(*Batch.of(batch)))) for batch in batches)

    def _descend_once(self, ids: Tensor, titles: Tensor) -> Tensor:
        variables = self.model.trainable_variables
        with tf.GradientTape() as tape:
            total = -tf.reduce_sum(self.model(ids, titles, training=True))
            # By title and not by word, or a word would count for more in a batch of short titles.
            loss = (total + sum(self.model.losses)) / tf.cast(tf.shape(titles)[0], tf.float32)
        gradients = [tf.convert_to_tensor(gradient) for gradient in tape.gradient(loss, variables)]
        self.optimizer.apply(gradients, variables)
        return total
