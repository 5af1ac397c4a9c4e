"""The layers of T5 (Raffel and others, 2020), each with room for a LoRA (Hu and others, 2021)."""

import math
from dataclasses import dataclass
from functools import partial

import keras
import numpy as np
from keras import ops

from titlegen.models.graphs import Tensor

Read = tuple[Tensor, Tensor]
"""Flat hidden states, and the attention's weights, [groups, heads, queries, keys]."""


@dataclass(frozen=True)
class Shape:
    """How the network is trained, then its sizes under the names in its `config.json`."""

    rank: int
    precision: str
    """Of the matrix products. Sums, norms and whatever is learned stay in float32."""
    vocab_size: int
    d_model: int
    d_kv: int
    d_ff: int
    num_heads: int
    num_layers: int
    num_decoder_layers: int
    relative_attention_num_buckets: int = 32
    relative_attention_max_distance: int = 128
    layer_norm_epsilon: float = 1e-6


class Linear(keras.layers.Layer):
    """With a rank, the kernel is frozen and a product of two thin matrices is learned beside it.

    Keras's own LoRA adds the product to the kernel, and so pays for the kernel's whole gradient.
    """

    def __init__(self, inputs: int, outputs: int, rank: int, precision: str) -> None:
        super().__init__()
        self.precision = precision
        stored = precision if rank else "float32"
        self.kernel = self.add_weight((inputs, outputs), "zeros", stored, trainable=not rank)
        self.down = self.add_weight((inputs, rank), "lecun_uniform") if rank else None
        self.up = self.add_weight((rank, outputs), "zeros") if rank else None

    def __call__(self, inputs: Tensor) -> Tensor:
        inputs = ops.cast(inputs, self.precision)
        outputs = self._times(inputs, self.kernel)
        if self.up is not None:
            outputs += self._times(self._times(inputs, self.down), self.up)
        return ops.cast(outputs, "float32")

    def _times(self, inputs: Tensor, matrix: keras.Variable) -> Tensor:
        return ops.matmul(inputs, ops.cast(matrix, self.precision))


class Norm(keras.layers.Layer):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.scale = self.add_weight((shape.d_model,), "ones")
        self.epsilon = shape.layer_norm_epsilon

    def __call__(self, inputs: Tensor) -> Tensor:
        mean_square = ops.mean(ops.square(inputs), axis=-1, keepdims=True)
        return inputs * ops.rsqrt(mean_square + self.epsilon) * self.scale


class FeedForward(keras.layers.Layer):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.norm = Norm(shape)
        linear = partial(Linear, rank=shape.rank, precision=shape.precision)
        self.wi_0, self.wi_1 = (linear(shape.d_model, shape.d_ff) for _ in range(2))
        self.wo = linear(shape.d_ff, shape.d_model)

    def __call__(self, hidden: Tensor) -> Tensor:
        normed = self.norm(hidden)
        return hidden + self.wo(ops.gelu(self.wi_0(normed), approximate=True) * self.wi_1(normed))


class Attention(keras.layers.Layer):
    """Hidden states are flat, [claims × positions, width], so that each product is one matrix's."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads, self.size = shape.num_heads, shape.d_kv
        self.norm = Norm(shape)
        inner = self.heads * self.size
        linear = partial(Linear, rank=shape.rank, precision=shape.precision)
        self.q, self.k, self.v = (linear(shape.d_model, inner) for _ in range(3))
        self.o = linear(inner, shape.d_model)

    def memory(self, hidden: Tensor, groups: Tensor) -> tuple[Tensor, Tensor]:
        """Keys and values, [groups, heads, positions, size]."""
        return self._by_head(self.k(hidden), groups), self._by_head(self.v(hidden), groups)

    def read(self, normed: Tensor, keys: Tensor, values: Tensor, bias: Tensor) -> Read:
        mixed, weights = self.mix(self.q(normed), keys, values, bias)
        return self.o(mixed), weights

    def mix(self, queries: Tensor, keys: Tensor, values: Tensor, bias: Tensor) -> Read:
        queries = self._by_head(queries, ops.shape(keys)[0])
        weights = ops.softmax(ops.matmul(queries, ops.swapaxes(keys, 2, 3)) + bias)
        mixed = ops.swapaxes(ops.matmul(weights, values), 1, 2)
        return ops.reshape(mixed, (-1, self.heads * self.size)), weights

    def _by_head(self, flat: Tensor, groups: Tensor) -> Tensor:
        return ops.swapaxes(ops.reshape(flat, (groups, -1, self.heads, self.size)), 1, 2)


class PositionBias(keras.layers.Layer):
    """What each head adds to a score for how far the key stands after the query."""

    def __init__(self, shape: Shape, looks_ahead: bool) -> None:
        super().__init__()
        self.table = self.add_weight(
            (shape.relative_attention_num_buckets, shape.num_heads), "zeros"
        )
        self.reach = shape.relative_attention_max_distance
        self.buckets = _buckets(shape.relative_attention_num_buckets, self.reach, looks_ahead)

    def __call__(self, offsets: Tensor) -> Tensor:
        """From [queries, keys] to [heads, queries, keys]."""
        by_offset = ops.transpose(ops.take(self.table, self.buckets, axis=0))
        places = ops.minimum(ops.maximum(offsets, -self.reach), self.reach) + self.reach
        return ops.take(by_offset, places, axis=1)


def _buckets(count: int, reach: int, looks_ahead: bool) -> Tensor:
    """For offsets from -reach to reach. Near ones have a bucket each, and far ones share."""
    offsets = np.arange(-reach, reach + 1)
    side = count // 2 if looks_ahead else count
    distances = np.abs(offsets) if looks_ahead else np.maximum(-offsets, 0)
    near = side // 2
    growth = np.log(np.maximum(distances, 1) / near) / math.log(reach / near)
    far = np.minimum(near + (growth * (side - near) + 1e-6).astype(int), side - 1)
    buckets = np.where(distances < near, distances, far) + side * (looks_ahead & (offsets > 0))
    return buckets.astype(np.int32)
