"""The scores of titles that the user wrote."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from titlegen.data.encoding import EncodedClaim
from titlegen.data.words import fold, title_words
from titlegen.errors import InputError, OptionError
from titlegen.search import BeamSearchMixin, Hypothesis, SearchOptions
from titlegen.search.options import SCORE_OPTIONS

_MOST_WORDS = 500
_MOST_TITLES = 1000


def refuse_search_only(search: Mapping[str, Any], options: SearchOptions) -> None:
    for name in search.keys() - {"preset", *SCORE_OPTIONS}:
        raise OptionError(f"{name} has no bearing on the score of a given title")
    if "rerank" in search and "mbr" in options.rerankers:
        raise OptionError("mbr compares a title with its rivals, and a given title has none")


def words_of_titles(given: object) -> dict[str, list[str]]:
    """Of one title, or of a list of them."""
    titles: Sequence[Any] = given if isinstance(given, list | tuple) else [given]
    if not 0 < len(titles) <= _MOST_TITLES:
        raise InputError(f"give from 1 to {_MOST_TITLES} titles to score")
    for title in titles:
        if not isinstance(title, str):
            raise InputError(f"a title must be text, not {type(title).__name__}")
    words = {title: title_words(title) for title in titles}
    if not all(0 < len(each) <= _MOST_WORDS for each in words.values()):
        raise InputError(f"the title must have from 1 to {_MOST_WORDS} words")
    return words


def ranked(
    model: BeamSearchMixin,
    claim: EncodedClaim,
    titles: Mapping[str, Sequence[str]],
    options: SearchOptions,
) -> list[tuple[str, Hypothesis]]:
    claim = claim.supplied_with(_unwritable(claim, titles))
    [scored] = model.force([claim], [list(map(claim.title_tokens, titles.values()))], options)
    return sorted(zip(titles, scored, strict=True), key=lambda pair: pair[1].score)


def score_warnings(
    claim: EncodedClaim, titles: Mapping[str, Sequence[str]], options: SearchOptions
) -> Iterator[str]:
    unwritable = _unwritable(claim, titles)
    claim = claim.supplied_with(unwritable)
    written = {word: claim.written(word) for word in unwritable}
    if spelt := [word for word in unwritable if fold(written[word]) == fold(word)]:
        yield f"the model lacks these words, so their spelling is charged: {', '.join(spelt)}"
    if changed := [word for word in unwritable if word not in spelt]:
        changes = (f"{w!r} as {repr(written[w]) if written[w] else 'a blank'}" for w in changed)
        yield f"the model lacks some characters, so it scored {', '.join(changes)}"
    if terms := options.rival_terms:
        yield f"left out, as they need a search's rival titles: the terms {', '.join(terms)}"


def _unwritable(claim: EncodedClaim, titles: Mapping[str, Sequence[str]]) -> list[str]:
    return [word for word in dict.fromkeys(chain(*titles.values())) if not claim.can_write(word)]
