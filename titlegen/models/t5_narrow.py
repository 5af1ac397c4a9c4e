"""T5 for decoding, with an output layer of only the pieces that titles use and the input's own."""

from collections.abc import Sequence

import numpy as np
from keras import ops

from titlegen.data.encoding import Codec
from titlegen.data.vocabulary import PAD, STOP
from titlegen.models.graphs import Tensor, Tensors
from titlegen.models.t5 import T5Model
from titlegen.models.t5_layers import Shape


class NarrowT5Model(T5Model):
    """`runtime/own_pieces.py` joins the two kinds of piece into one distribution."""

    def __init__(self, codec: Codec, shape: Shape, title_pieces: Sequence[int]) -> None:
        self.title_pieces = np.array(title_pieces, dtype=np.int32)
        super().__init__(codec, shape)

    def encode(self, ids: Tensor, training: bool = False) -> Tensors:
        tokens = ids[:, :, 0]
        kernels = ops.transpose(ops.take(self.head.kernel, tokens, axis=1), (1, 0, 2))
        # Each counts once, and is measured against `STOP`, which the output layer has too.
        is_listed = np.isin(np.arange(self.shape.vocab_size), self.title_pieces)
        places = ops.arange(ops.shape(tokens)[1], dtype="int32")
        is_same = ops.equal(tokens[:, :, None], tokens[:, None]) & (places[:, None] > places)
        is_idle = ops.any(is_same, axis=-1) | ops.take(is_listed, tokens)
        return {
            **super().encode(ids, training),
            "claim_kernels": kernels - self.head.kernel[:, STOP, None],
            "claim_pieces": ops.where(is_idle, PAD, tokens),
        }

    def advance(self, tokens: Tensor, state: Tensors) -> Tensors:
        outputs = super().advance(tokens, state)
        odds = ops.matmul(outputs["readout"], state["claim_kernels"])
        is_idle = ops.equal(state["claim_pieces"], PAD)[:, None]
        return {**outputs, "own_odds": ops.where(is_idle, -1e9, odds)}

    def logits(self, readout: Tensor) -> Tensor:
        return ops.matmul(readout, ops.take(self.head.kernel, self.title_pieces, axis=1))
