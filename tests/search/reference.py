"""Slow, plain answers to hold the searches to. Nothing here uses the code under test."""

import math
from typing import NamedTuple

import numpy as np

from titlegen.data.vocabulary import START, STOP


class Entry(NamedTuple):
    score: float
    tokens: tuple
    finished: bool
    cost: float


def children(model, claim, prefix):
    """(cost, token) of all that may follow, best first."""
    costs = (-model.after(claim, prefix)[0]).tolist()
    tokens = range(STOP if prefix else STOP + 1, len(costs))
    return sorted((costs[token], token) for token in tokens if costs[token] < math.inf)


def divided(cost, size, options):
    if options.length_norm == "gnmt":
        return cost / ((5 + size) / 6) ** options.length_penalty
    return cost / size if options.length_norm == "average" else cost


def entry(model, claim, tokens, finished, options):
    """A title's score by the papers' formulae."""
    path = (*tokens, STOP) if finished else tuple(tokens)
    steps = [model.after(claim, path[:n]) for n in range(len(path))]
    cost = -sum(float(logprobs[token]) for (logprobs, _), token in zip(steps, path, strict=True))
    score = divided(cost, len(path), options)
    if options.length_norm == "predicted":
        table = model.part("lengths").costs(claim)
        score = cost + table[min(len(tokens), len(table) - 1)]
    if options.coverage_penalty:
        attended = np.sum([attention for _, attention in steps], axis=0)
        score -= options.coverage_penalty * sum(math.log(min(total, 1)) for total in attended)
    return Entry(score, tuple(tokens), finished, cost)


def every_title(model, claim, options):
    """All titles, best first, with no constraint but the length limit."""
    limit = options.max_length or claim.codec.title_limit

    def below(prefix):
        if len(prefix) == limit:
            yield entry(model, claim, prefix, options.must_finish, options)
            return
        for _, token in children(model, claim, prefix):
            if token == STOP:
                yield entry(model, claim, prefix, True, options)
            else:
                yield from below((*prefix, token))

    return sorted(below(()))


def plain_beam(model, claim, options):
    """One prefix at a time, to the length limit."""
    width, beam, done = options.width, [(0.0, ())], []
    while beam and width:
        candidates = sorted(
            (cost + step + options.diversity * rank, cost + step, prefix, token)
            for cost, prefix in beam
            for rank, (step, token) in enumerate(children(model, claim, prefix))
        )
        if options.beam_threshold is not None:
            worst = min(cost for _, cost, _, _ in candidates) + options.beam_threshold
            candidates = [candidate for candidate in candidates if candidate[1] <= worst]
        beam, room = [], width
        for _, cost, prefix, token in candidates:
            if not room:
                siblings = [token for _, token in children(model, claim, prefix)]
                if options.score_threshold and token == STOP and STOP in siblings[: width + 1]:
                    done.append(entry(model, claim, prefix, True, options))
                continue
            room -= options.shrink or token != STOP
            tokens = prefix if token == STOP else (*prefix, token)
            if token == STOP or len(tokens) == claim.codec.title_limit:
                done.append(entry(model, claim, tokens, token == STOP, options))
                width -= options.shrink
            else:
                beam.append((cost, tokens))
        if options.score_threshold and len(done) >= options.k:
            margin, ranked = options.score_threshold, sorted(done)
            worst = max(ranked[0].score + margin, ranked[options.k - 1].score - margin)
            beam = [
                (c, tokens) for c, tokens in beam if divided(c, len(tokens) + 1, options) <= worst
            ]
    return sorted(done)[: options.k]


def draw_chances(model, claim, reshape=lambda chances: chances):
    """The probability of drawing each title, word by word."""

    def below(prefix, chance):
        if len(prefix) == claim.codec.title_limit:
            yield prefix, chance
            return
        following = children(model, claim, prefix)
        weights = np.exp([-cost for cost, _ in following])
        weights = np.array(reshape(weights / weights.sum()))
        for (_, token), weight in zip(following, weights / weights.sum(), strict=False):
            if token == STOP:
                yield prefix, chance * weight
            else:
                yield from below((*prefix, token), chance * weight)

    return dict(below((), 1.0))


def teacher_forced(model, claim, title):
    """The log-probability from one claim and one row at a time. It works for any model."""
    state, last, total = model.infenc.predict(claim.ids[None]), START, 0.0
    for token in title.tokens + (STOP,) * title.finished:
        logprobs, state, _ = model.infdec.predict(np.array([last], dtype=np.int32), state)
        last, total = token, total + float(logprobs[0, token])
    return total


def assert_same(found, expected):
    assert [(t.tokens, t.finished) for t in found] == [(t.tokens, t.finished) for t in expected]
    assert all(abs(a.score - b.score) <= 1e-3 for a, b in zip(found, expected, strict=True))
