"""The rerankers that judge each title by itself: other models, and the user's functions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from titlegen.data.encoding import EncodedClaim
from titlegen.errors import OptionError
from titlegen.search.fields import name_of
from titlegen.search.hypothesis import Hypothesis
from titlegen.search.model import Model, Reranker
from titlegen.search.rerank.spelling import with_spelling
from titlegen.search.rerank.style import with_style
from titlegen.search.settings import Settings

_OWN_TERMS = {"model", "length", "coverage", "spelling", "style", "chooser"}
_OWN_TERMS |= {"mbr", "complementary", "spanning"}


def by_models(
    model: Model,
    claims: Sequence[EncodedClaim],
    found: Sequence[Sequence[Hypothesis]],
    options: Settings,
) -> list[list[Hypothesis]]:
    """Add the costs of supplied words, of the style and of each reranker. The order stays."""
    charged = list(map(with_style, claims, map(with_spelling, claims, found)))
    owners = [owner for owner, group in enumerate(found) if group]
    if not options.rerank or not owners:
        return charged
    words = [[claims[owner].title_words(t.tokens) for t in found[owner]] for owner in owners]
    for name, reranker, weight in _rerankers(model, options):
        term = f"./{name}" if name in _OWN_TERMS else name  # A bundle's folder can have any name.
        all_costs = reranker.costs([claims[owner] for owner in owners], words)
        for owner, costs, titles in zip(owners, all_costs, words, strict=True):
            pairs = zip(charged[owner], costs, strict=True)
            charged[owner] = [title.charged(term, weight * float(cost)) for title, cost in pairs]
            if name in options.pool:
                charged[owner] = list(map(_with_logprob, charged[owner], costs, titles))
    return charged


class _Function:
    """The user's `scorer(claim, titles)`, which reads text and gives a cost for each title."""

    weight = 1.0

    def __init__(self, scorer: Callable[[str, list[str]], Any]) -> None:
        self._scorer = scorer

    def costs(
        self, claims: Sequence[EncodedClaim], titles: Sequence[Sequence[Sequence[str]]]
    ) -> list[NDArray]:
        return list(map(self._costs, claims, titles))

    def _costs(self, claim: EncodedClaim, titles: Sequence[Sequence[str]]) -> NDArray:
        texts = [" ".join(words).replace(" ,", ",") for words in titles]
        costs = np.asarray(
            self._scorer(claim.application.claim or claim.application.abstract, texts)
        )
        is_numbers = costs.shape == (len(titles),) and costs.dtype.kind in "biuf"
        if not (is_numbers and np.all((costs >= 0) & (costs < np.inf))):
            name = name_of(self._scorer)
            raise OptionError(f"rerank: {name} must give a finite cost of 0 or more for each title")
        return costs


def _rerankers(model: Model, options: Settings) -> Iterator[tuple[str, Reranker, float]]:
    for name, weight in options.rerankers.items():
        if name != "mbr":
            reranker = model.reranker(name)
            yield name, reranker, reranker.weight if weight is None else weight
    for scorer in filter(callable, options.rerank):
        yield name_of(scorer), _Function(scorer), _Function.weight


def _with_logprob(title: Hypothesis, mean_cost: float, words: Sequence[str]) -> Hypothesis:
    logprob = -float(mean_cost) * (len(words) + 1)
    return replace(title, pooled_logprobs=(*title.pooled_logprobs, logprob))
