"""A title covers a whole application, so one proposal names all its claims' categories."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from titlegen.data.encoding import EncodedClaim
from titlegen.search import BeamSearchMixin, Hypothesis, SearchOptions
from titlegen.search.constraints import allowed
from titlegen.titles import category_titles, twin_key
from titlegen.titles.categories import claimed_subjects, count_named, subjects_to_name
from titlegen.titles.subject import Subject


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
    rewrites = (_best_rewrites(claim, words, subjects, named, options) for words in proposed)
    if not (usable := next(filter(None, rewrites), None)):
        return titles
    [scored] = model.force([claim], [usable], options)
    best = min(scored, key=lambda title: title.score)
    key = twin_key(claim.title_words(best.tokens))
    is_other = [not options.distinct or twin_key(words) != key for words in proposed]
    kept = list(compress(titles, is_other))[: options.k - 1]
    if kept and options.rival_terms:
        # The others' scores compare them with candidates that this wasn't among, so it goes last.
        score = max(best.score, kept[-1].score)
        best = replace(best.charged("spanning", score - best.score), score=score)
    return sorted([*kept, best], key=lambda title: title.score)


def _best_rewrites(
    claim: EncodedClaim,
    title: Sequence[str],
    subjects: Sequence[Subject],
    named: int,
    options: SearchOptions,
) -> list[list[int]]:
    """Of those that the rules allow, the ones that name the most subjects, and over `named`."""
    rewrites = category_titles(title, subjects)
    for count in range(len(subjects), named, -1):
        tokens = [
            claim.title_tokens(new) for new in rewrites if count_named(new, subjects) == count
        ]
        if tokens and (usable := list(compress(tokens, allowed(claim, tokens, options)))):
            return usable
    return []
