"""What every Keras network shares."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar

import keras
import numpy as np
from keras import ops
from msgspec import Meta

from titlegen.data.encoding import Codec, pad
from titlegen.data.vocabulary import PAD, START, STOP
from titlegen.models.graphs import KerasGraph, Tensor, Tensors, network_graphs
from titlegen.runtime.stepping import Infdec, Infenc
from titlegen.search import BeamSearchMixin


@dataclass(frozen=True)
class NetworkSettings:
    """The `[network]` table of a config."""

    embedding_size: Annotated[int, Meta(ge=1, le=4_096)] = 100
    units: Annotated[int, Meta(ge=1, le=4_096)] = 128
    dropout: Annotated[float, Meta(ge=0, le=0.9)] = 0.0


class TitleModel(BeamSearchMixin, keras.Model):
    """A network that reads a claim and gives the next word of its title.

    A subclass says how in five methods. `titlegen.runtime.stepping` lists the tensors' names.
    """

    codec_class: ClassVar[type[Codec]] = Codec
    copies: ClassVar[bool] = False
    embedding_scale: ClassVar[float] = 1
    """What the network multiplies `embedding`'s vectors by."""
    embedding: keras.layers.Embedding

    def __init__(self, codec: Codec, settings: Any) -> None:
        super().__init__()
        if codec.unit == "words" and (type(codec), codec.copies) != (self.codec_class, self.copies):
            # Another architecture's codec lends its words and limits.
            limits = codec.claim_limit, codec.title_limit, codec.writable
            codec = self.codec_class(codec.vocabulary, *limits, self.copies)
        self.codec = codec
        self.make_layers(settings)
        self(pad([codec.encode("a claim").ids]), np.array([[STOP, PAD]], dtype=np.int32))

    def make_layers(self, settings: Any) -> None:
        raise NotImplementedError

    def encode(self, ids: Tensor, training: bool = False) -> Tensors:
        """The `claim_*` tensors, and the `row_*` tensors that a title starts from."""
        raise NotImplementedError

    def decode(self, tokens: Tensor, state: Tensors, training: bool = False) -> Tensors:
        """Outputs for whole titles: `tokens` is [claims, steps]."""
        raise NotImplementedError

    def advance(self, tokens: Tensor, state: Tensors) -> Tensors:
        """Outputs and `next_row_*` for one step: `tokens` is [claims, rows of a claim]."""
        raise NotImplementedError

    def logits(self, readout: Tensor) -> Tensor:
        raise NotImplementedError

    def call(self, ids: Tensor, titles: Tensor, training: bool = False) -> Tensor:
        """The log-probability of each token of `titles` after those before it; 0 on padding."""
        state = self.encode(ids, training)
        before = ops.pad(titles[:, :-1], [[0, 0], [1, 0]], constant_values=START)
        logprobs = self.token_logprobs(titles, self.decode(before, state, training), state)
        if training:
            self.add_loss(self.auxiliary_loss(titles, state))
        return ops.where(ops.equal(titles, PAD), 0.0, logprobs)

    def auxiliary_loss(self, titles: Tensor, state: Tensors) -> Tensor:
        """What ordinary training lowers besides the titles' cost, summed over the batch."""
        return ops.zeros(())

    def token_logprobs(self, tokens: Tensor, outputs: Tensors, state: Tensors) -> Tensor:
        logits = self.logits(outputs["readout"])
        return -ops.sparse_categorical_crossentropy(tokens, logits, from_logits=True)

    def build(self, *shapes: Any) -> None:
        """Layers build themselves in the first call, which the constructor makes."""

    def without_base(self, variables: list[keras.Variable]) -> list[keras.Variable]:
        """Those that checkpoints and bundles store: all, unless some can be fetched instead."""
        return variables

    @cached_property
    def infenc(self) -> Infenc:
        return Infenc(KerasGraph(network_graphs(self)["infenc"]))

    @cached_property
    def infdec(self) -> Infdec:
        graphs = network_graphs(self)
        step, output = KerasGraph(graphs["infdec"]), KerasGraph(graphs["output"])
        return Infdec(step, output, self.codec.token_count)
