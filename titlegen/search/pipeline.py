"""From claims to ranked titles: batch, search, rescore, pool, rerank."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from titlegen.data.encoding import Codec, EncodedClaim
from titlegen.data.vocabulary import STOP
from titlegen.errors import OptionError
from titlegen.search.constraints.feasibility import no_title, obstacle, require_room
from titlegen.search.core.forcing import rows_at_once, score_paths
from titlegen.search.hypothesis import Hypothesis, Ranking
from titlegen.search.model import Model, State
from titlegen.search.rerank.categories import category_rewrites, with_best_rewrite
from titlegen.search.rerank.chooser import by_chooser
from titlegen.search.rerank.choosing import choose
from titlegen.search.rerank.models import by_models
from titlegen.search.rerank.proposals import pooled_paths
from titlegen.search.settings import Settings
from titlegen.search.space import Space

_NODES_A_ROW = 16  # A tree's node keeps no log-probabilities, so it is this much smaller.
_MOST_LOGPROBS_A_CLAIM = 20_000_000
_WIDE_BEAM = 24
_UNFIT = "the search found no title that is grounded and fit to file, so check these with care"


def search(model: Model, claims: Sequence[EncodedClaim], options: Settings) -> list[Ranking]:
    if claims:
        require_room(claims[0].codec, options)
    rankings = [Ranking(problem=obstacle(claim, options)) for claim in claims]
    for attempt, enough in _attempts(options):
        waiting = [n for n, each in enumerate(rankings) if len(each) < enough and not each.problem]
        for indices in _batches(claims, waiting, attempt):
            found = _find(model, [claims[index] for index in indices], attempt)
            for index, titles in zip(indices, found, strict=True):
                if len(titles) > len(rankings[index]):
                    rankings[index] = Ranking(titles)
                    if (attempt.grounded, attempt.fileable) != (options.grounded, options.fileable):
                        rankings[index].warnings = (_UNFIT,)
    return [each if each or each.problem else Ranking((), no_title(options)) for each in rankings]


def candidates(
    model: Model, claims: Sequence[EncodedClaim], options: Settings
) -> list[list[Hypothesis]]:
    """What another model's search with `options` would rerank, if `model` searched in its place."""
    rule = "none" if options.length_norm == "predicted" else options.length_norm
    unranked = replace(
        next(_attempts(options))[0], rerank=(), mbr_temperature=1.0, shortlist=0, observer=None
    )
    plain = replace(unranked, future_cost=0.0, coverage_penalty=0.0, length_norm=rule)
    found: list[list[Hypothesis]] = [[] for _ in claims]
    feasible = [index for index, claim in enumerate(claims) if not obstacle(claim, plain)]
    for indices in _batches(claims, feasible, plain):
        space = Space(model, [claims[index] for index in indices], plain)
        plain.method.run(space)
        for index, titles in zip(indices, space.finished.hypotheses(), strict=True):
            found[index] = titles
    return found


def best_candidates(
    model: Model, claims: Sequence[EncodedClaim], options: Settings
) -> list[list[Hypothesis]]:
    """As many `candidates`, but those that the chooser prefers among all that it would see."""
    found = candidates(model, claims, replace(options, candidates=None))
    return [
        sorted(titles, key=lambda title: title.score)[: options.list_size]
        for titles in by_chooser(model, claims, found, options)
    ]


def force(
    model: Model,
    claims: Sequence[EncodedClaim],
    titles: Sequence[Sequence[Sequence[int]]],
    options: Settings,
    roots: State | None = None,
) -> list[list[Hypothesis]]:
    paths = [[(*map(int, title), STOP) for title in group] for group in titles]
    scored = by_models(model, claims, score_paths(model, claims, paths, options, roots), options)
    return by_chooser(model, claims, scored, options, roots)


def _attempts(options: Settings) -> Iterator[tuple[Settings, int]]:
    """The settings to search with in turn, each for the claims with fewer titles than its count."""
    attempt = replace(options, must_finish=True) if options.fileable else options
    yield attempt, 1
    if options.distinct and "shrink" in options.method.takes:  # A beam may fill up with twins.
        enough = min(options.k, options.width) if options.shrink else options.k
        if options.shrink or options.width < _WIDE_BEAM:
            yield replace(attempt, shrink=False, beam_size=max(options.width, _WIDE_BEAM)), enough
    if options.shortlist:  # It may lack the very words that the constraints call for.
        count = options.candidates if options.reorders else None
        yield (attempt := replace(attempt, shortlist=0, candidates=count)), 1
    if attempt.must_finish != options.must_finish:  # A cut title is better than none.
        yield (attempt := replace(attempt, must_finish=False)), 1
    if options.grounded or options.fileable:  # So is a flawed one, from a model too weak for them.
        yield replace(attempt, grounded=False, fileable=False), 1


def _find(
    model: Model, claims: Sequence[EncodedClaim], options: Settings
) -> list[list[Hypothesis]]:
    space = Space(model, claims, options)
    options.method.run(space)
    finished, roots = space.finished, space.roots.state
    found = finished.hypotheses()
    if options.shortlist:
        paths = [[h.tokens + (STOP,) * h.finished for h in group] for group in found]
        found = score_paths(model, claims, paths, options, roots)
    if options.pool:
        paths = pooled_paths(model, claims, found, options)
        more = score_paths(model, claims, paths, options, roots)
        if finished.is_reranked:
            more = by_models(model, claims, more, options)
        found = [own + others for own, others in zip(found, more, strict=True)]
    if not finished.is_reranked:
        found = by_models(model, claims, found, options)
    found = by_chooser(model, claims, found, options, roots)
    found = [choose(*each, options) for each in zip(claims, found, finished.draws, strict=True)]
    if not options.span_categories:
        return found
    rewrites = [category_rewrites(*each, options) for each in zip(claims, found, strict=True)]
    scored = force(model, claims, rewrites, options, roots)
    return [with_best_rewrite(*each, options) for each in zip(claims, found, scored, strict=True)]


def _batches(
    claims: Sequence[EncodedClaim], indices: list[int], options: Settings
) -> Iterator[list[int]]:
    if indices:
        size = _claims_at_once(claims[0].codec, options)
        yield from (indices[start : start + size] for start in range(0, len(indices), size))


def _claims_at_once(codec: Codec, options: Settings) -> int:
    """Wide or deep searches take fewer claims at once, so that memory stays bounded."""
    rows = options.method.rows(options) * (1 + sum(map(len, options.required)))
    if rows > (most := _MOST_LOGPROBS_A_CLAIM // codec.token_count):
        raise OptionError(
            f"the search would hold {rows:,} prefixes of a claim, and this model's memory bound "
            f"is {most:,}; lower --beam-size, -k or --particles, or --require fewer words"
        )
    size = rows_at_once(codec) // max(1, rows)
    if options.budget:
        size = min(size, _NODES_A_ROW * rows_at_once(codec) // options.budget)
    return max(1, size)
