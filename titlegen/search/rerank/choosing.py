"""The final list, after the terms that compare a claim's candidates with each other."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from titlegen.data.application import STYLES
from titlegen.data.encoding import EncodedClaim
from titlegen.search.hypothesis import Hypothesis
from titlegen.search.settings import Settings
from titlegen.titles import twin_key
from titlegen.titles.overlap import overlaps
from titlegen.titles.style import style_of

MBR_WEIGHT = 3.0
_VARIETY_TEMPERATURE, _VARIETY_MARGIN = 3.0, 4.0


def choose(
    claim: EncodedClaim,
    candidates: Sequence[Hypothesis],
    draws: Mapping[tuple[int, ...], int],
    options: Settings,
) -> list[Hypothesis]:
    """The best k."""
    if candidates and options.chooser and not options.rival_terms:
        return _varied(claim, sorted(candidates, key=_rank), options)
    words = [claim.title_words(title.tokens) for title in candidates]
    if not candidates or not options.rival_terms:
        by_score = sorted(range(len(candidates)), key=lambda index: _rank(candidates[index]))
        return [candidates[n] for n in islice(_without_twins(by_score, words, options), options.k)]
    overlap = overlaps(words)
    scores = np.array([title.score for title in candidates])
    if options.method.counts_draws:
        weights = np.array([draws.get(title.tokens, 1) for title in candidates], dtype=np.float64)
        others = weights - np.eye(len(candidates))  # A title's other draws speak for it.
    else:
        weights = _shares(candidates, options.mbr_temperature)
        others = weights * (1 - np.eye(len(candidates)))
    risks = np.zeros(len(candidates))
    if "mbr" in options.rerankers and len(candidates) > 1:
        weight = options.rerankers["mbr"]
        expected = (overlap * others).sum(axis=1) / others.sum(axis=1)
        risks = (MBR_WEIGHT if weight is None else weight) * (1 - expected)
    order = np.lexsort((scores, scores + risks))
    kept = list(_without_twins(order.tolist(), words, options))
    if options.complementary:
        if options.chooser:
            kept = _near_the_best(kept, scores + risks, options.k)
        places = _complementary(overlap[kept][:, order], weights[order], options.k, [0])
        kept = [kept[place] for place in places]

    chosen: list[Hypothesis] = []
    for index in kept[: options.k]:
        title = replace(candidates[index], proved=False)
        if "mbr" in options.rerankers:
            title = title.charged("mbr", float(risks[index]))
        if options.complementary:
            score = max(title.score, chosen[-1].score) if chosen else title.score
            title = replace(title.charged("complementary", score - title.score), score=score)
        chosen.append(title)
    return chosen


def _varied(
    claim: EncodedClaim, ranked: Sequence[Hypothesis], options: Settings
) -> list[Hypothesis]:
    """The best title, the best of each style, and those that cover what these miss."""
    words = [claim.title_words(title.tokens) for title in ranked]
    kept = list(_without_twins(range(len(ranked)), words, options))
    kept = _near_the_best(kept, np.array([title.score for title in ranked]), options.k)
    styles = [style_of(words[index]) for index in kept]
    wanted = () if options.style or options.k <= len(STYLES) else STYLES
    first = dict.fromkeys([0, *(styles.index(style) for style in wanted if style in styles)])
    weights = _shares(ranked, _VARIETY_TEMPERATURE)
    chosen = _complementary(overlaps(words)[kept], weights, options.k, list(first))
    return [replace(ranked[kept[place]], proved=False) for place in sorted(chosen)]


def _near_the_best(order: list[int], scores: NDArray, k: int) -> list[int]:
    """A poor title differs most from the rest, and a varied list would take it for that."""
    is_near = scores[order] <= scores[order[0]] + _VARIETY_MARGIN
    return order[: max(k, int(is_near.sum()))]


def _without_twins(
    order: Iterable[int], words: Sequence[Sequence[str]], options: Settings
) -> Iterator[int]:
    met = set()
    for index in order:
        if (key := twin_key(words[index]) if options.distinct else index) not in met:
            met.add(key)
            yield index


def _shares(candidates: Sequence[Hypothesis], temperature: float) -> NDArray[np.float64]:
    """Each title's share of the candidates' tempered probability. Every model has an equal say."""
    logprobs = np.array([(title.logprob, *title.pooled_logprobs) for title in candidates])
    # The floor leaves a title that outweighs all others something to be compared with.
    weights = np.exp(np.maximum((logprobs - logprobs.max(axis=0)) / temperature, -600))
    return (weights / weights.sum(axis=0)).mean(axis=1)


def _complementary(overlap: NDArray, weights: NDArray, count: int, first: list[int]) -> list[int]:
    """`first`, then each time the one that most raises the list's expected best overlap."""
    chosen, covered = [*first], overlap[first].max(axis=0)
    while len(chosen) < min(count, len(overlap)):
        gains = (np.maximum(overlap - covered, 0) * weights).sum(axis=1)
        gains[chosen] = -1
        chosen.append(int(gains.argmax()))
        covered = np.maximum(covered, overlap[chosen[-1]])
    return chosen


def _rank(title: Hypothesis) -> tuple[float, tuple[int, ...]]:
    return title.score, title.tokens
