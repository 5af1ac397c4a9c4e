"""Tokens for the drafter's words that a model lacks, which it takes for its unknown word."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from titlegen.data.encoding import EncodedClaim
from titlegen.data.vocabulary import UNKNOWN
from titlegen.search.model import Decoder, State, Step


def decoder_for(infdec: Decoder, claims: Sequence[EncodedClaim]) -> Decoder:
    own = claims[0].codec.token_count
    more = max(claim.token_count for claim in claims) - own
    return _Widened(infdec, own, more) if more else infdec


class _Widened:
    def __init__(self, infdec: Decoder, own: int, more: int) -> None:
        self._infdec, self._own, self._more = infdec, own, more

    def predict(self, last_tokens: ArrayLike, state: State) -> Step:
        tokens = np.array(last_tokens, dtype=np.int32)
        tokens[tokens >= self._own] = UNKNOWN
        step = self._infdec.predict(tokens, state)
        supplied = step.logprobs[:, [UNKNOWN] * self._more]
        return step._replace(logprobs=np.hstack([step.logprobs, supplied]))
