"""The default model: the pointer-generator of `copy.py`, reading a whole application."""

import keras
from keras import layers, ops

from titlegen.data.application_encoding import ApplicationCodec
from titlegen.data.application_features import APPLICATION_FEATURES
from titlegen.data.encoding import FEATURES, TOKEN
from titlegen.data.vocabulary import PAD
from titlegen.models.base import NetworkSettings
from titlegen.models.copy import CopyModel, occurrences
from titlegen.models.graphs import Tensor, Tensors

FEATURE_WIDTH = 10
SALIENCE_WEIGHT = 0.15
"""Of a position's loss as a title word or not, against that of a word of the title."""


class ApplicationCopyModel(CopyModel):
    """It also learns each word's salience: its chance of being in the title (Gehrmann 2018)."""

    codec_class = ApplicationCodec
    cues = CopyModel.cues + 1

    def make_layers(self, settings: NetworkSettings) -> None:
        super().make_layers(settings)
        self.mix_features = layers.Dense(self.width, use_bias=False)
        self.to_mentions, self.from_mentions = (layers.Dense(self.width // n) for n in (2, 1))
        self.mention_norm = layers.RMSNormalization()
        self.salience = layers.Dense(1, bias_initializer=keras.initializers.Constant(-2))

    def feature_table(self) -> tuple[int, int]:
        return sum(APPLICATION_FEATURES.values()), FEATURE_WIDTH

    def embed_features(self, ids: Tensor) -> Tensor:
        """Narrow embeddings side by side cost far less than a sum of wide ones."""
        size = len(APPLICATION_FEATURES) * FEATURE_WIDTH
        embedded = self.features(ids[:, :, FEATURES])
        return 4 * self.mix_features(ops.reshape(embedded, (*ops.shape(ids)[:2], size)))

    def contextualise(self, embedded: Tensor, ids: Tensor, training: bool) -> Tensor:
        """Each mention of a word learns what the others do, such as "relates to" in the field."""
        memory = super().contextualise(embedded, ids, training)
        tokens = ids[:, :, TOKEN]
        same = occurrences(tokens, {"claim_tokens": tokens})
        total = ops.matmul(same, ops.relu(self.to_mentions(memory)))
        others = total * ops.rsqrt(ops.sum(same, axis=-1, keepdims=True))
        return self.mention_norm(memory + self.from_mentions(others))

    def encode(self, ids: Tensor, training: bool = False) -> Tensors:
        state = super().encode(ids, training)
        salience = ops.sigmoid(self.salience(state["claim_memory"])[:, :, 0])
        return {**state, "claim_salience": salience}

    def fixed_cues(self, state: Tensors) -> list[Tensor]:
        return [4 * state["claim_salience"][:, None]]

    def auxiliary_loss(self, titles: Tensor, state: Tensors) -> Tensor:
        is_real = ops.cast(ops.not_equal(state["claim_tokens"], PAD), "float32")
        is_in_title = ops.max(occurrences(titles, state), axis=1)
        losses = ops.binary_crossentropy(is_in_title, state["claim_salience"])
        has_title = ops.cast(ops.not_equal(titles[:, :1], PAD), "float32")
        return SALIENCE_WEIGHT * ops.sum(losses * is_real * has_title)
