"""A pointer-generator (See 2017) that can copy any word of the claim."""

import keras
from keras import layers, ops

from titlegen.data.encoding import FEATURES, TOKEN, WORD
from titlegen.data.features import FEATURE_SIZES
from titlegen.data.vocabulary import PAD, UNKNOWN
from titlegen.models.base import NetworkSettings, TitleModel
from titlegen.models.claim_encoder import ClaimEncoder, padding_bias
from titlegen.models.graphs import Tensor, Tensors
from titlegen.models.recurrent import TitleReader

HEADS = 2
# Embeddings start small, so that they learn fast, and are scaled up to match normalised layers.
WORD_SCALE, FEATURE_SCALE = 6, 2


class CopyModel(TitleModel):
    """At each step a gate divides the probability between writing a word and pointing at one."""

    copies = True
    cues = 4
    embedding_scale = WORD_SCALE

    def make_layers(self, settings: NetworkSettings) -> None:
        width, units = settings.embedding_size, settings.units
        self.width = width
        self.embedding, self.features = (
            layers.Embedding(*shape, keras.initializers.RandomNormal(stddev=0.05))
            for shape in ((len(self.codec.vocabulary), width), self.feature_table())
        )
        self.word_dropout = layers.Dropout(settings.dropout)
        self.dropout = layers.Dropout(settings.dropout)
        self.encoder = ClaimEncoder(width, settings.dropout / 2)
        self.first_state = layers.Dense(units)
        self.title_reader = TitleReader(units)
        self.glance = layers.Dense(HEADS * (width + self.cues))
        self.combine = layers.Dense(units, activation="relu")
        self.pointer = layers.Dense(width + self.cues)
        self.gate = layers.Dense(1)
        self.readout = layers.Dense(width)
        self.word_bias = self.add_weight(shape=(self.codec.writable,), initializer="zeros")

    def feature_table(self) -> tuple[int, int]:
        return sum(FEATURE_SIZES.values()), self.width

    def embed_features(self, ids: Tensor) -> Tensor:
        return ops.sum(self.features(ids[:, :, FEATURES]), axis=2)

    def contextualise(self, embedded: Tensor, ids: Tensor, training: bool) -> Tensor:
        is_real = ops.cast(ops.not_equal(ids[:, :, WORD], PAD), "float32")
        return self.encoder(embedded, is_real, training=training)

    def fixed_cues(self, state: Tensors) -> list[Tensor]:
        """Cues for attention that are the same at every step."""
        return []

    def encode(self, ids: Tensor, training: bool = False) -> Tensors:
        words = ids[:, :, WORD]
        is_real = ops.cast(ops.not_equal(words, PAD), "float32")
        if training:
            # Hiding words teaches the model to copy those that it has never seen.
            words = ops.where(self.word_dropout(is_real, training=True) > 0, words, UNKNOWN)
        embedded = WORD_SCALE * self.embedding(words) + FEATURE_SCALE * self.embed_features(ids)
        memory = self.contextualise(embedded, ids, training)
        cell = self.first_state(_average(is_real[:, None], memory)[:, 0])
        nowhere = ops.zeros_like(is_real)
        return {
            "claim_memory": memory,
            "claim_keys": ops.transpose(memory, (0, 2, 1)) * self.width**-0.5,
            "claim_tokens": ids[:, :, TOKEN],
            "row_hidden": ops.tanh(cell),
            "row_cell": cell,
            "row_previous": nowhere,
            "row_used": nowhere,
        }

    def decode(self, tokens: Tensor, state: Tensors, training: bool = False) -> Tensors:
        here = occurrences(tokens, state)
        previous = ops.pad(here[:, :-1], [[0, 0], [1, 0], [0, 0]])
        used = ops.minimum(ops.cumsum(here, axis=1), 1.0)
        inputs, cues = self._locate(self._embed(tokens), here, previous, used, state)
        title = self.title_reader.read(self.dropout(inputs, training=training), state)
        return self._attend(title, cues, state, training)

    def advance(self, tokens: Tensor, state: Tensors) -> Tensors:
        return self._step(self._embed(tokens), occurrences(tokens, state), state)

    def advance_mixed(self, shares: Tensor, tokens: Tensor, state: Tensors) -> Tensors:
        word, here = self._embed(tokens), occurrences(tokens, state)
        return self._step(ops.matmul(shares, word), ops.matmul(shares, here), state)

    def _step(self, word: Tensor, here: Tensor, state: Tensors) -> Tensors:
        used = ops.maximum(state["row_used"], here)
        inputs, cues = self._locate(word, here, state["row_previous"], used, state)
        title, next_state = self.title_reader.step(inputs, state)
        outputs = self._attend(title, cues, state, training=False)
        return {**outputs, **next_state, "next_row_previous": here, "next_row_used": used}

    def logits(self, readout: Tensor) -> Tensor:
        return ops.matmul(readout, ops.transpose(self._writable_words())) + self.word_bias

    def token_logprobs(self, tokens: Tensor, outputs: Tensors, state: Tensors) -> Tensor:
        is_writable = tokens < self.codec.writable
        written = super().token_logprobs(ops.where(is_writable, tokens, PAD), outputs, state)
        written = ops.where(is_writable, ops.exp(written), 0.0)
        copied = ops.sum(outputs["attention"] * occurrences(tokens, state), axis=-1)
        log_gate = outputs["log_gate"][:, :, 0]
        return ops.log(ops.exp(log_gate) * written - ops.expm1(log_gate) * copied + 1e-20)

    def _writable_words(self) -> Tensor:
        return self.embedding.embeddings[: self.codec.writable]

    def _embed(self, tokens: Tensor) -> Tensor:
        known = ops.where(tokens < self.codec.writable, tokens, UNKNOWN)
        return WORD_SCALE * ops.take(self._writable_words(), known, axis=0)

    def _locate(
        self, word: Tensor, here: Tensor, previous: Tensor, used: Tensor, state: Tensors
    ) -> tuple[Tensor, list[Tensor]]:
        """Find the title's last words in the claim: the LSTM's input, and cues for attention.

        `here`, `previous` and `used` mark the claim positions that hold the last word, the word
        before it, and any word so far. The cues make it easy to go on copying a phrase.
        """
        phrase_end = here * _shift(previous)
        in_context = _average(here + 8 * phrase_end, state["claim_memory"])
        next_word = _shift(here)
        cues = [next_word, _shift(next_word), _shift(phrase_end), used, *self.fixed_cues(state)]
        return ops.concatenate([word, in_context], axis=-1), cues

    def _attend(self, title: Tensor, cues: list[Tensor], state: Tensors, training: bool) -> Tensors:
        bias = padding_bias(ops.cast(ops.not_equal(state["claim_tokens"], PAD), "float32"))[:, None]

        def attention(query: Tensor) -> Tensor:
            content, weights = ops.split(query, [self.width], axis=-1)
            logits = ops.matmul(content, state["claim_keys"]) + bias
            for weight, cue in zip(ops.split(weights, self.cues, axis=-1), cues, strict=True):
                logits = logits + weight * cue
            return ops.softmax(logits)

        queries = ops.split(self.glance(title), HEADS, axis=-1)
        glances = [ops.matmul(attention(query), state["claim_memory"]) for query in queries]
        seen = self.dropout(ops.concatenate([title, *glances], axis=-1), training=training)
        thought = self.dropout(title + self.combine(seen), training=training)
        return {
            "readout": self.readout(thought),
            "attention": attention(self.pointer(thought)),
            "log_gate": -ops.softplus(-self.gate(thought)),
        }


def occurrences(tokens: Tensor, state: Tensors) -> Tensor:
    """[claims, tokens, positions]: 1 where the claim has that token."""
    return ops.cast(ops.equal(tokens[:, :, None], state["claim_tokens"][:, None]), "float32")


def _shift(marks: Tensor) -> Tensor:
    """Move each mark to the next claim position."""
    return ops.pad(marks, [[0, 0], [0, 0], [1, 0]])[:, :, :-1]


def _average(weights: Tensor, memory: Tensor) -> Tensor:
    total = ops.maximum(ops.sum(weights, axis=-1, keepdims=True), 1.0)
    return ops.matmul(weights, memory) / total
