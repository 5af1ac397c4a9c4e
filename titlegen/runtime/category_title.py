"""A title covers a whole application, so one proposal names all its claims' categories."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from titlegen.data.encoding import EncodedClaim
from titlegen.search import BeamSearchMixin, Hypothesis, SearchOptions
from titlegen.search.constraints import allowed
from titlegen.titles import category_titles, twin_key
from titlegen.titles.categories import claimed_subjects, count_named, subjects_to_name


def with_category_title(
    model: BeamSearchMixin,
    claim: EncodedClaim,
    titles: Sequence[Hypothesis],
    options: SearchOptions,
) -> Sequence[Hypothesis]:
    """`titles`, with the last replaced by "Method and system for…" if none says so already."""
    application = claim.application
    if len(titles) < 2 or not application.claims:
        return titles
    subjects = subjects_to_name(claimed_subjects((application.claim, *application.claims)))
    if len(subjects) < 2:
        return titles
    proposed = [claim.title_words(title.tokens) for title in titles]
    named = max(count_named(words, subjects) for words in proposed)
    if named == len(subjects):
        return titles
    # The drafter's constraints may rule out every rewrite of the first title.
    rewrites = [
        (n, new) for n, old in enumerate(proposed) for new in category_titles(old, subjects)
    ]
    tokens = [claim.title_tokens(words) for _, words in rewrites]
    merits = [(count_named(words, subjects), -source) for source, words in rewrites]
    usable = list(compress(zip(merits, tokens, strict=True), allowed(claim, tokens, options)))
    if not usable or (most := max(usable)[0])[0] <= named:
        return titles
    [scored] = model.force([claim], [[new for merit, new in usable if merit == most]], options)
    best = min(scored, key=lambda title: title.score)
    key = twin_key(claim.title_words(best.tokens))
    is_other = [not options.distinct or twin_key(words) != key for words in proposed]
    kept = list(compress(titles, is_other))[: options.k - 1]
    if kept and options.rival_terms:
        # The others' scores compare them with candidates that this wasn't among, so it goes last.
        score = max(best.score, kept[-1].score)
        best = replace(best.charged("spanning", score - best.score), score=score)
    return sorted([*kept, best], key=lambda title: title.score)
