"""The decoder of `models/t5_narrow.py`."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from titlegen.data.vocabulary import PAD, STOP
from titlegen.runtime.stepping import Graph, Infdec
from titlegen.search.model import State, Step

OTHERS_SHARE = 0.01
"""Of the probability, spread evenly over the pieces with no logit, so that any word has a cost."""


class NarrowInfdec(Infdec):
    def __init__(self, graph: Graph, output: Graph, token_count: int, listed: Sequence[int]):
        super().__init__(graph, output, token_count)
        self._listed, self._stop = np.array(listed), listed.index(STOP)

    def predict(self, last_tokens: ArrayLike, state: State) -> Step:
        outputs, state = self.advance(last_tokens, state)
        listed = self.output({"readout": outputs["readout"]})["logprobs"]
        own = outputs["own_odds"] + listed[:, self._stop, None]
        total = np.logaddexp.reduce(own, axis=1, initial=0, keepdims=True)
        total -= math.log(1 - OTHERS_SHARE)
        pieces = state.claims["claim_pieces"][state.owners]
        others = self._token_count - len(self._listed) - (pieces != PAD).sum(axis=1, keepdims=True)
        logprobs = np.empty((len(listed), self._token_count), dtype=np.float32)
        logprobs[:] = np.log(OTHERS_SHARE / np.maximum(others, 1), dtype=np.float32)
        rows, places = np.nonzero(pieces != PAD)
        logprobs[rows, pieces[rows, places]] = (own - total)[rows, places]
        for row, values in zip(logprobs, listed - total, strict=True):
            row[self._listed] = values
        return Step(logprobs, state, outputs.get("attention"))
