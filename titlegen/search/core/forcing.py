"""The scores of titles that are already written."""

from collections.abc import Sequence

import numpy as np

from titlegen.data.encoding import Codec, EncodedClaim, pad
from titlegen.data.vocabulary import START, STOP
from titlegen.search.core.scoring import Scorer
from titlegen.search.core.supplied import decoder_for
from titlegen.search.hypothesis import Hypothesis
from titlegen.search.model import Model, State
from titlegen.search.settings import Settings

Path = tuple[int, ...]
"""A title's tokens, and `STOP` if it is finished."""

_MOST_ROWS = 2048
_MOST_LOGPROBS = 9_000_000


def rows_at_once(codec: Codec) -> int:
    """How many prefixes go in one decoder call. A model with many tokens gets fewer."""
    return min(_MOST_ROWS, _MOST_LOGPROBS // codec.token_count)


def score_paths(
    model: Model,
    claims: Sequence[EncodedClaim],
    paths: Sequence[Sequence[Path]],
    options: Settings,
    roots: State | None = None,
) -> list[list[Hypothesis]]:
    """Teacher forcing, in which a claim's paths share a decoder row for as long as they agree.

    `roots` is the claims' state from `infenc`, if the caller has it already.
    """
    scored: list[list[Hypothesis]] = [[] for _ in claims]
    pairs = zip(paths, claims, strict=True)
    jobs = [(owner, path) for owner, (group, _) in enumerate(pairs) for path in group]
    size = rows_at_once(claims[0].codec) if claims else 1
    for start in range(0, len(jobs), size):
        batch = jobs[start : start + size]
        for (owner, _), hypothesis in zip(
            batch, _score(model, claims, batch, options, roots), strict=True
        ):
            scored[owner].append(hypothesis)
    return scored


def _score(
    model: Model,
    all_claims: Sequence[EncodedClaim],
    jobs: Sequence[tuple[int, Path]],
    options: Settings,
    roots: State | None,
) -> list[Hypothesis]:
    present, owners = np.unique([owner for owner, _ in jobs], return_inverse=True)
    claims = [all_claims[index] for index in present]
    table = pad([np.array(path, dtype=np.int32) for _, path in jobs])
    sizes = np.array([len(path) for _, path in jobs])
    scorer = Scorer(model, claims, options, table.shape[1])
    costs, coverages = np.zeros(len(jobs)), np.zeros(len(jobs))

    if roots is None:
        state = model.infenc.predict(pad([claim.ids for claim in claims]))
    else:
        state = roots.select(present)
    infdec = decoder_for(model.infdec, claims)
    last_tokens, attended = np.full(len(claims), START, dtype=np.int32), None
    live, rows = np.arange(len(jobs)), owners
    for step in range(table.shape[1]):
        logprobs, state, attention = infdec.predict(last_tokens, state)
        attended = scorer.attend(attended, attention)
        tokens = table[live, step]
        costs[live] -= logprobs[rows, tokens]
        ends = sizes[live] == step + 1
        coverages[live[ends]] = scorer.coverage(owners[live[ends]], attended, rows[ends])
        live, width = live[~ends], logprobs.shape[1]
        branches, rows = np.unique((rows * width + tokens)[~ends], return_inverse=True)
        parents, last_tokens = branches // width, (branches % width).astype(np.int32)
        state = state.select(parents)
        attended = None if attended is None else attended[parents]

    hypotheses = []
    for (_, path), owner, cost, coverage in zip(
        jobs, owners.tolist(), costs.tolist(), coverages.tolist(), strict=True
    ):
        finished = path[-1] == STOP
        title = scorer.title(owner, path[: len(path) - finished], finished, cost, coverage)
        hypotheses.append(scorer.hypothesis(title))
    return hypotheses
