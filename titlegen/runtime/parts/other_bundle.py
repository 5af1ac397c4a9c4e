"""Another model's opinion of a title (Dyer 2016). It reads words, so its tokens may differ."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from titlegen.data.encoding import Codec, EncodedClaim
from titlegen.search import SearchOptions
from titlegen.search.model import Model
from titlegen.search.pipeline import candidates, force
from titlegen.search.rerank.spelling import spelling_cost
from titlegen.search.settings import Settings

_TUNED_TO_A_MODEL = ("shrink", "length_norm", "length_penalty")


class LoadedModel(Model, Protocol):
    codec: Codec

    def options(self, preset: str | None = None, **search: Any) -> SearchOptions: ...


class OtherBundle:
    weight = 1.0

    def __init__(self, model: LoadedModel) -> None:
        self._model = model

    def costs(
        self, claims: Sequence[EncodedClaim], titles: Sequence[Sequence[Sequence[str]]]
    ) -> list[NDArray[np.float64]]:
        """-log P(title | claim), averaged over the title's words and its end."""
        own = self._encode(claims)
        tokens = [
            [claim.title_tokens(title) for title in group]
            for claim, group in zip(own, titles, strict=True)
        ]
        forced = force(self._model, own, tokens, SearchOptions())
        return [
            np.array(
                [
                    (_spelling_cost(claim, title) - found.logprob) / (len(title) + 1)
                    for title, found in zip(group, hypotheses, strict=True)
                ]
            )
            for claim, group, hypotheses in zip(own, titles, forced, strict=True)
        ]

    def proposals(self, claims: Sequence[EncodedClaim], options: Settings) -> list[list[list[str]]]:
        own, usual = self._encode(claims), self._model.options(search=options.search)
        options = replace(options, **{name: getattr(usual, name) for name in _TUNED_TO_A_MODEL})
        return [
            [claim.title_words(title.tokens) for title in found if title.finished]
            for claim, found in zip(own, candidates(self._model, own, options), strict=True)
        ]

    def _encode(self, claims: Sequence[EncodedClaim]) -> list[EncodedClaim]:
        return [self._model.codec.read(claim.application) for claim in claims]


def _spelling_cost(claim: EncodedClaim, words: Sequence[str]) -> float:
    """The unknown word is one of a model's likeliest, since it stands for so many."""
    return sum(spelling_cost(word) for word in words if not claim.can_write(word))
