"""Another model's opinion of a title (Dyer 2016). It reads words, so its tokens may differ."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, filterfalse
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from titlegen.data.encoding import Codec, EncodedClaim
from titlegen.search import Hypothesis, SearchOptions
from titlegen.search.model import Model
from titlegen.search.pipeline import best_candidates, candidates, force
from titlegen.search.rerank.spelling import spelling_cost
from titlegen.search.settings import Settings

_TUNED_TO_A_MODEL = ("shrink", "score_threshold", "length_norm", "length_penalty")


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
        forced = self._force(own, titles, SearchOptions())
        return [
            np.array(
                [
                    (_spelling_cost(claim, title) - found.logprob) / (len(title) + 1)
                    for title, found in zip(group, hypotheses, strict=True)
                ]
            )
            for claim, group, hypotheses in zip(own, titles, forced, strict=True)
        ]

    def judged(
        self, claims: Sequence[EncodedClaim], titles: Sequence[Sequence[Sequence[str]]]
    ) -> list[list[Hypothesis]]:
        own = [
            claim.supplied_with([*claim.supplied, *filterfalse(claim.can_write, {*chain(*group)})])
            for claim, group in zip(self._encode(claims), titles, strict=True)
        ]
        return self._force(own, titles, SearchOptions(chooser=True))

    def proposals(self, claims: Sequence[EncodedClaim], options: Settings) -> list[list[list[str]]]:
        own, usual = self._encode(claims), self._model.options(search=options.search)
        options = replace(options, **{name: getattr(usual, name) for name in _TUNED_TO_A_MODEL})
        if options.chooser and usual.chooser:
            # The searching model scores each proposal, perhaps at far greater cost than this one.
            options = replace(options, beam_size=max(options.width, usual.width))
            found = best_candidates(self._model, own, options)
        else:
            found = candidates(self._model, own, options)
        return [
            [claim.title_words(title.tokens) for title in titles if title.finished]
            for claim, titles in zip(own, found, strict=True)
        ]

    def _encode(self, claims: Sequence[EncodedClaim]) -> list[EncodedClaim]:
        read = self._model.codec.read
        return [read(claim.application).supplied_with(claim.supplied) for claim in claims]

    def _force(
        self,
        own: Sequence[EncodedClaim],
        titles: Sequence[Sequence[Sequence[str]]],
        options: Settings,
    ) -> list[list[Hypothesis]]:
        tokens = [
            list(map(claim.title_tokens, group)) for claim, group in zip(own, titles, strict=True)
        ]
        return force(self._model, own, tokens, options)


def _spelling_cost(claim: EncodedClaim, words: Sequence[str]) -> float:
    """The unknown word is one of a model's likeliest, since it stands for so many."""
    return sum(spelling_cost(word) for word in words if not claim.can_write(word))
