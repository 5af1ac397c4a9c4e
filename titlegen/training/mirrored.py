"""Ordinary training with each batch split over devices. Keras's `fit` fails on several workers."""

from collections.abc import Sequence
from typing import Any

import keras
import tensorflow as tf

from titlegen.data.vocabulary import PAD
from titlegen.models import TitleModel
from titlegen.models.graphs import Tensor
from titlegen.training.batches import Batch
from titlegen.training.cluster import Cluster
from titlegen.training.config import TrainingSettings
from titlegen.training.corpus import Example
from titlegen.training.likelihood import Likelihood


class MirroredLikelihood(Likelihood):
    class Optimizer(keras.optimizers.AdamW):
        """Takes gradients that are already summed. Keras would clip each device's first."""

        def _all_reduce_sum_gradients(self, gradients_and_variables: Any) -> Any:
            return gradients_and_variables

    def __init__(self, model: TitleModel, settings: TrainingSettings, cluster: Cluster) -> None:
        """`model` must have been made in the scope of the cluster's strategy."""
        with cluster.strategy.scope():
            super().__init__(model, settings)
        self.cluster = cluster
        parts = [tuple(self._descend.input_signature)] * cluster.devices
        self._descend = tf.function(self._descend_all, input_signature=[parts], autograph=False)

    def learn(self, batch: Batch, learning_rate: float) -> float:
        """`batch` is this worker's shard, and the loss is that of all shards."""
        self.optimizer.learning_rate.assign(learning_rate)
        devices = self.cluster.devices
        return float(self._descend([tuple(batch.part(n, devices)) for n in range(devices)]))

    def _cost(self, batches: Sequence[Sequence[Example]]) -> float:
        own = batches[self.cluster.worker :: self.cluster.workers]
        return sum(self.cluster.gather_json(super()._cost(own)))

    def _descend_all(self, parts: list[tuple[Tensor, Tensor]]) -> Tensor:
        strategy = self.cluster.strategy
        own = strategy.experimental_distribute_values_from_function(
            lambda replica: parts[replica.replica_id_in_sync_group % len(parts)]
        )
        return strategy.experimental_local_results(strategy.run(self._descend_once, own))[0]

    def _descend_once(self, ids: Tensor, titles: Tensor) -> Tensor:
        variables, is_word = self.model.trainable_variables, tf.cast(titles != PAD, tf.float32)
        with tf.GradientTape() as tape:
            total = -tf.reduce_sum(self.model(ids, titles, training=True))
            loss = total + sum(self.model.losses)
        own = [total, tf.reduce_sum(is_word), tf.reduce_sum(is_word[:, 0])]
        own += map(tf.convert_to_tensor, tape.gradient(loss, variables))
        total, words, count, *gradients = tf.distribute.get_replica_context().all_reduce("SUM", own)
        self.optimizer.apply([gradient / count for gradient in gradients], variables)
        return total / words
