"""A title covers a whole application, so one proposal names all its claims' categories."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from titlegen.data.encoding import EncodedClaim
from titlegen.search.constraints import allowed
from titlegen.search.hypothesis import Hypothesis
from titlegen.search.settings import Settings
from titlegen.titles import category_titles, twin_key
from titlegen.titles.categories import claimed_subjects, count_named, subjects_to_name
from titlegen.titles.subject import Subject


def category_rewrites(
    claim: EncodedClaim, titles: Sequence[Hypothesis], options: Settings
) -> list[list[int]]:
    """Titles such as "Method and system for…", unless one of `titles` says so already."""
    application = claim.application
    if len(titles) < 2 or not application.claims:
        return []
    subjects = subjects_to_name(claimed_subjects((application.claim, *application.claims)))
    if len(subjects) < 2:
        return []
    proposed = [claim.title_words(title.tokens) for title in titles]
    named = max(count_named(words, subjects) for words in proposed)
    if named == len(subjects):
        return []
    # The drafter's constraints may rule out every rewrite of the first title.
    rewrites = (_best_rewrites(claim, words, subjects, named, options) for words in proposed)
    return next(filter(None, rewrites), [])


def with_best_rewrite(
    claim: EncodedClaim, titles: list[Hypothesis], rewrites: Sequence[Hypothesis], options: Settings
) -> list[Hypothesis]:
    """It takes the place of its twin, or else of the last title."""
    if not rewrites:
        return titles
    best = min(rewrites, key=lambda title: title.score)
    key, *keys = (twin_key(claim.title_words(title.tokens)) for title in (best, *titles))
    is_other = [not options.distinct or other != key for other in keys]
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
    options: Settings,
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
