"""A title covers a whole application, so one proposal names all its claims' categories."""

from collections.abc import Sequence
from dataclasses import replace

from titlegen.data.encoding import EncodedClaim
from titlegen.data.vocabulary import UNKNOWN
from titlegen.data.words import claim_words
from titlegen.search import BeamSearchMixin, Hypothesis, SearchOptions
from titlegen.titles import category_titles, names_categories


def with_category_title(
    model: BeamSearchMixin,
    claim: EncodedClaim,
    other_claims: Sequence[str],
    titles: Sequence[Hypothesis],
    options: SearchOptions,
) -> Sequence[Hypothesis]:
    """`titles`, with the last replaced by "Method and system for…" if none says so already."""
    if len(titles) < 2 or not other_claims or _is_constrained(options):
        return titles
    claims = [claim.claim_words, *map(claim_words, other_claims)]
    proposed = [claim.title_words(title.tokens) for title in titles]
    if any(names_categories(words, claims) for words in proposed):
        return titles
    rewrites = [
        claim.title_tokens(words)
        for words in category_titles(proposed[0], claims)
        if len(words) <= claim.codec.title_limit
    ]
    taken = {title.tokens for title in titles}
    usable = [tokens for tokens in rewrites if UNKNOWN not in tokens and tuple(tokens) not in taken]
    if not usable:
        return titles
    best = min(model.force([claim], [usable], options)[0], key=lambda title: title.score)
    kept = titles[: options.k - 1]
    if "mbr" in options.rerankers or options.complementary:
        # The others' scores compare them with a pool that this title wasn't in, so it goes last.
        score = max(best.score, kept[-1].score)
        best = replace(best.charged("spanning", score - best.score), score=score)
    return sorted([*kept, best], key=lambda title: title.score)


def _is_constrained(options: SearchOptions) -> bool:
    """A rewrite is made outside the search, where the drafter's constraints can't hold it."""
    return bool(
        options.prefix
        or options.require
        or options.ban
        or options.min_length > 1
        or options.max_length
        or options.no_repeat_ngram_size
    )
