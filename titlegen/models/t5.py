"""A pretrained Transformer that reads and writes pieces of words."""

from collections.abc import Callable, Iterator
from typing import Self

import keras
from keras import ops

from titlegen.data.encoding import Codec
from titlegen.data.vocabulary import PAD
from titlegen.models.base import TitleModel
from titlegen.models.graphs import Tensor, Tensors
from titlegen.models.t5_layers import (
    Attention,
    FeedForward,
    Linear,
    Norm,
    PositionBias,
    Read,
    Shape,
)
from titlegen.runtime.pretrained.base import Base

_NEVER = -1e9


class Block(keras.layers.Layer):
    def __init__(self, shape: Shape, reads_claim: bool) -> None:
        super().__init__()
        self.own, self.reads_claim = Attention(shape), reads_claim
        if reads_claim:
            self.claim = Attention(shape)
        self.feed_forward = FeedForward(shape)

    def named_weights(self) -> Iterator[tuple[str, keras.Variable]]:
        layers = [("SelfAttention", self.own, "q k v o")]
        if self.reads_claim:
            layers.append(("EncDecAttention", self.claim, "q k v o"))
        layers.append(("DenseReluDense", self.feed_forward, "wi_0 wi_1 wo"))
        for number, (kind, layer, matrices) in enumerate(layers):
            yield f"{number}.layer_norm", layer.norm.scale
            for matrix in matrices.split():
                name, linear = f"{number}.{kind}.{matrix}", getattr(layer, matrix)
                yield name, linear.kernel
                if linear.up is not None:
                    yield from ((f"{name}.down", linear.down), (f"{name}.up", linear.up))


class T5Model(TitleModel):
    base_name: str

    @classmethod
    def pretrained(cls, codec: Codec, base: Base, rank: int, precision: str = "float32") -> Self:
        """The makers' network, with an adapter that changes nothing yet. Rank 0 trains it all."""
        sizes = {key: value for key, value in base.config.items() if key in Shape.__annotations__}
        model, weights = cls(codec, Shape(rank, precision, **sizes)), base.weights()
        for name, variable in model.named_weights():
            if not name.endswith((".down", ".up")):
                variable.assign(weights.pop(name))
        model.base_name = base.name
        return model

    def make_layers(self, shape: Shape) -> None:
        self.shape = shape
        self.embedding = keras.layers.Embedding(shape.vocab_size, shape.d_model, "zeros")
        self.encoder = [Block(shape, False) for _ in range(shape.num_layers)]
        self.decoder = [Block(shape, True) for _ in range(shape.num_decoder_layers)]
        self.encoder_bias, self.decoder_bias = PositionBias(shape, True), PositionBias(shape, False)
        self.encoder_norm, self.decoder_norm = Norm(shape), Norm(shape)
        self.head = Linear(shape.d_model, shape.vocab_size, 0, shape.precision)
        self.embedding.trainable = self.head.trainable = not shape.rank

    def without_base(self, variables: list[keras.Variable]) -> list[keras.Variable]:
        return [variable for variable in variables if variable.trainable]

    def named_weights(self) -> Iterator[tuple[str, keras.Variable]]:
        """Every weight, under the name that the makers give it."""
        yield "shared", self.embedding.embeddings
        yield "lm_head", self.head.kernel
        for stack, blocks, bias, norm in (
            ("encoder", self.encoder, self.encoder_bias, self.encoder_norm),
            ("decoder", self.decoder, self.decoder_bias, self.decoder_norm),
        ):
            yield f"{stack}.final_layer_norm", norm.scale
            yield f"{stack}.block.0.layer.0.SelfAttention.relative_attention_bias", bias.table
            for number, block in enumerate(blocks):
                for name, variable in block.named_weights():
                    yield f"{stack}.block.{number}.layer.{name}", variable

    def encode(self, ids: Tensor, training: bool = False) -> Tensors:
        tokens = ids[:, :, 0]
        claims = ops.shape(tokens)[0]
        padding = ops.where(ops.equal(tokens, PAD), _NEVER, 0.0)[:, None, None]
        bias = self.encoder_bias(_offsets(tokens)) + padding
        hidden = self.embedding(ops.reshape(tokens, (-1,)))
        for block in self.encoder:
            normed = block.own.norm(hidden)
            hidden += block.own.read(normed, *block.own.memory(normed, claims), bias)[0]
            hidden = block.feed_forward(hidden)
        hidden = self.encoder_norm(hidden)
        entry = (2 * len(self.decoder), self.shape.num_heads, self.shape.d_kv)
        state = {
            "claim_padding": padding,
            # The cache starts with an entry that is never read, since runtimes balk at empty ones.
            "row_cache": ops.zeros((claims, 1, *entry)),
            "row_length": ops.zeros_like(tokens[:, 0]),
        }
        for number, block in enumerate(self.decoder):
            memory = block.claim.memory(hidden, claims)
            state[f"claim_keys_{number}"], state[f"claim_values_{number}"] = memory
        return state

    def decode(self, tokens: Tensor, state: Tensors, training: bool = False) -> Tensors:
        offsets = _offsets(tokens)
        bias = self.decoder_bias(offsets) + ops.where(offsets > 0, _NEVER, 0.0)

        def look_back(number: int, attention: Attention, normed: Tensor) -> Tensor:
            return attention.read(normed, *attention.memory(normed, ops.shape(tokens)[0]), bias)[0]

        flat = ops.reshape(tokens, (-1,))
        readout, attention = self._write(flat, state, look_back, Attention.read)
        return {"readout": _as_grid(readout, tokens), "attention": attention}

    def advance(self, tokens: Tensor, state: Tensors) -> Tensors:
        """Cells of padding skip the matrix products, and take the outputs of the cell before."""
        flat = ops.reshape(tokens, (-1,))
        is_first = ops.equal(ops.arange(ops.shape(flat)[0], dtype="int32"), 0)
        is_real = ops.not_equal(flat, PAD) | is_first
        real, cells = ops.nonzero(is_real)[0], ops.cumsum(ops.cast(is_real, "int32")) - 1
        _, _, entries, *entry = ops.shape(state["row_cache"])
        cache = ops.take(ops.reshape(state["row_cache"], (-1, entries, *entry)), real, axis=0)
        cache = ops.unstack(ops.transpose(cache, (2, 0, 3, 1, 4)))
        lengths = ops.take(ops.reshape(state["row_length"], (-1, 1, 1, 1)), real, axis=0)
        ages = ops.arange(entries + 1, dtype="int32")
        bias = self.decoder_bias(-ages[None]) + ops.where(ages > lengths, _NEVER, 0.0)
        latest: list[Tensor] = []

        def look_back(number: int, attention: Attention, normed: Tensor) -> Tensor:
            latest.extend(attention.memory(normed, ops.shape(normed)[0]))
            pairs = zip(latest[-2:], cache[2 * number :], strict=False)
            keys, values = (ops.concatenate(pair, axis=2) for pair in pairs)
            return attention.read(normed, keys, values, bias)[0]

        def read_claim(attention: Attention, normed: Tensor, *memory: Tensor) -> Read:
            mixed, weights = attention.mix(ops.take(attention.q(normed), cells, axis=0), *memory)
            return attention.o(ops.take(mixed, real, axis=0)), weights

        readout, attention = self._write(ops.take(flat, real), state, look_back, read_claim)
        added = ops.take(ops.stack(latest, axis=1), cells, axis=0)
        return {
            "readout": _as_grid(ops.take(readout, cells, axis=0), tokens),
            "attention": attention,
            "next_row_cache": ops.reshape(added, (*ops.shape(tokens), *entry)),
            "next_row_length": state["row_length"] + 1,
        }

    def logits(self, readout: Tensor) -> Tensor:
        flat = self.head(ops.reshape(readout, (-1, readout.shape[-1])))
        return ops.reshape(flat, (*ops.shape(readout)[:-1], flat.shape[-1]))

    def _write(
        self,
        tokens: Tensor,
        state: Tensors,
        look_back: Callable[[int, Attention, Tensor], Tensor],
        read_claim: Callable[..., Read],
    ) -> Read:
        """The decoder, on flat tokens. Whole titles and single steps differ in how they attend."""
        hidden = self.embedding(tokens)
        for number, block in enumerate(self.decoder):
            hidden += look_back(number, block.own, block.own.norm(hidden))
            memory = state[f"claim_keys_{number}"], state[f"claim_values_{number}"]
            normed = block.claim.norm(hidden)
            read, weights = read_claim(block.claim, normed, *memory, state["claim_padding"])
            hidden = block.feed_forward(hidden + read)
        return self.decoder_norm(hidden), ops.mean(weights, axis=1)


def _as_grid(flat: Tensor, tokens: Tensor) -> Tensor:
    return ops.reshape(flat, (*ops.shape(tokens), flat.shape[-1]))


def _offsets(tokens: Tensor) -> Tensor:
    """[queries, keys]: how far each key stands after each query."""
    places = ops.arange(ops.shape(tokens)[1], dtype="int32")
    return places[None] - places[:, None]
