"""The chooser's term in a score, and the confidence that comes with it."""

from collections.abc import Sequence
from dataclasses import replace

from titlegen.data.encoding import EncodedClaim, pad
from titlegen.search.hypothesis import Hypothesis
from titlegen.search.model import Model, Proposer, State
from titlegen.search.rerank.proposals import pooled
from titlegen.search.settings import Settings

CHOOSER_WEIGHT = 15.0


def by_chooser(
    model: Model,
    claims: Sequence[EncodedClaim],
    found: Sequence[Sequence[Hypothesis]],
    options: Settings,
    roots: State | None = None,
) -> list[list[Hypothesis]]:
    """Give each title its confidence and, with `options.chooser`, one more cost.

    A model with no chooser borrows that of the first bundle that it pools.
    `roots` is the claims' state from `infenc`, if the caller has it already.
    """
    if options.chooser and options.pool and model.chooser is None:
        return _by_pooled_chooser(pooled(model, options.pool[0]), claims, found)
    chooser = model.part("chooser") if options.chooser else model.chooser
    if chooser is None or not any(found):
        return list(map(list, found))
    if roots is None:
        roots = model.infenc.predict(pad([claim.ids for claim in claims]))

    def judged(title: Hypothesis, overlap: float) -> Hypothesis:
        if options.chooser:
            title = title.charged("chooser", CHOOSER_WEIGHT * (1 - overlap))
        return replace(title, confidence=chooser.confidence(overlap))

    return [
        list(map(judged, titles, chooser.overlaps(claim, salience, titles).tolist()))
        if titles
        else []
        for claim, titles, salience in zip(
            claims, found, roots.claims["claim_salience"], strict=True
        )
    ]


def _by_pooled_chooser(
    other: Proposer, claims: Sequence[EncodedClaim], found: Sequence[Sequence[Hypothesis]]
) -> list[list[Hypothesis]]:
    words = [
        [claim.title_words(title.tokens) for title in titles]
        for claim, titles in zip(claims, found, strict=True)
    ]
    return [
        [
            replace(own.charged("chooser", its.breakdown["chooser"]), confidence=its.confidence)
            for own, its in zip(*both, strict=True)
        ]
        for both in zip(found, other.judged(claims, words), strict=True)
    ]
