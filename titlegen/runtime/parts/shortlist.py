"""Prediction-based pruning (Stern 2017): an output layer of only the words that a claim needs."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from titlegen.data.encoding import TOKEN, WORD, EncodedClaim, pad
from titlegen.data.vocabulary import MARKERS, PAD, START, STOP, UNKNOWN
from titlegen.runtime.stepping import Arrays, Infdec, Network, RowGrid, add_copies
from titlegen.search.model import Narrowed, State, Step

OPENING = 16
"""The claim's first words, which the net reads apart from the whole."""


class Shortlist:
    def __init__(self, arrays: Arrays, model: Network) -> None:
        self._arrays, self._model = arrays, model
        self._kernel, self._bias = _output_layer(model)

    def narrow(self, claims: Sequence[EncodedClaim], n: int) -> Narrowed:
        tokens = pad([self.tokens(claim, n) for claim in claims])
        decoder = NarrowDecoder(self._model.infdec, tokens, self._kernel, self._bias)
        return Narrowed(decoder, tokens)

    def tokens(self, claim: EncodedClaim, n: int) -> NDArray[np.int32]:
        """`STOP`, the claim's own words and the `n` likeliest others, in the order of their tokens.

        No search writes `UNKNOWN`, but its large probability would otherwise go to the rest.
        """
        is_listed = np.zeros(claim.codec.token_count, dtype=bool)
        is_listed[claim.ids[:, TOKEN]] = is_listed[[UNKNOWN, STOP]] = True
        others = len(MARKERS) + np.flatnonzero(~is_listed[len(MARKERS) : claim.codec.writable])
        if n < len(others):
            others = others[np.argpartition(-self.logits(claim)[others], n)[:n]]
        is_listed[others] = True
        return np.flatnonzero(is_listed).astype(np.int32)

    def logits(self, claim: EncodedClaim) -> NDArray[np.float32]:
        """One claim at a time, since a batch's rounding could change who makes the list."""
        arrays = self._arrays
        vectors = arrays["embeddings"][word_ids(claim, len(arrays["embeddings"]))]
        summary = np.concatenate([vectors[:OPENING].mean(axis=0), vectors.mean(axis=0)])
        hidden = np.maximum(summary @ arrays["hidden_kernel"] + arrays["hidden_bias"], 0)
        return hidden @ arrays["output_kernel"] + arrays["output_bias"]


class NarrowDecoder:
    def __init__(self, infdec: Infdec, tokens: NDArray, kernel: NDArray, bias: NDArray) -> None:
        self._infdec = infdec
        self._kernels, self._biases = kernel[tokens].transpose(0, 2, 1), bias[tokens]
        self._columns = np.zeros((len(tokens), len(bias)), dtype=np.int32)
        np.put_along_axis(self._columns, tokens, np.arange(tokens.shape[1]), axis=1)
        self._columns[:, PAD] = 0

    def predict(self, last_tokens: ArrayLike, state: State) -> Step:
        outputs, state = self._infdec.advance(last_tokens, state)
        owners, grid = state.owners, RowGrid(state.owners)
        logprobs = grid.flatten(outputs["readout"][grid.rows] @ grid.of_claims(self._kernels))
        logprobs += self._biases[owners]
        logprobs -= logprobs.max(axis=1, keepdims=True)
        logprobs -= np.log(np.exp(logprobs).sum(axis=1, keepdims=True))
        if "log_gate" in outputs:
            columns = np.take_along_axis(self._columns, state.claims["claim_tokens"], axis=1)
            logprobs = add_copies(logprobs, outputs, columns[owners], logprobs.shape[1])
        return Step(logprobs, state, outputs.get("attention"))


def word_ids(claim: EncodedClaim, known: int) -> NDArray[np.int32]:
    """The vocabulary's commonest words come first, and the net knows only those."""
    ids = claim.ids[:, WORD]
    return np.where(ids < known, ids, UNKNOWN)


def _output_layer(model: Network) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """A kernel row and a bias for every token, found by probing the output graph.

    They are off by a constant for each readout, which a softmax cancels. `PAD`, and the tokens that
    can only be copied, have a bias of -inf.
    """
    codec = model.codec
    outputs, _ = model.infdec.advance(
        [START], model.infenc.predict(codec.encode("claim").ids[None])
    )
    size = outputs["readout"].shape[1]
    probes = np.eye(size + 1, size, dtype=np.float32)
    logprobs = model.infdec.output({"readout": probes})["logprobs"]
    kernel = np.zeros((codec.token_count, size), dtype=np.float32)
    bias = np.full(codec.token_count, -np.inf, dtype=np.float32)
    kernel[: codec.writable] = (logprobs[:-1] - logprobs[-1]).T
    bias[UNKNOWN : codec.writable] = logprobs[-1, UNKNOWN:]
    return kernel, bias
