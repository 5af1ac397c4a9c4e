"""The combinations of options that make no sense."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from titlegen.data.words import fold
from titlegen.search.fields import Spec, flag, name_of, phrase, weighted
from titlegen.search.methods import method_of

Refusal = tuple[str, tuple[str, ...]]
"""A message, and the options of which dropping any one would end the conflict."""

# Tracking required phrases takes a state for each subset of them.
_MOST_REQUIRED_PHRASES = 8
_MOST_REQUIRED_WORDS = 32


def refusals(options: Any, said: Sequence[str], specs: Mapping[str, Spec]) -> Iterator[Refusal]:
    """`options` has a clean value for every option; `said` names those that someone chose."""
    for name in said:
        fitting = specs[name].searches if name in specs else ()
        if fitting and name not in method_of(options.search).takes:
            message = f"{flag(name)} doesn't apply to --search {name_of(options.search)}, only to "
            yield message + ", ".join(fitting), (name,)
    if "length_penalty" in said and options.length_norm != "gnmt":
        yield "--length-penalty needs --length-norm gnmt", ("length_penalty",)
    rerankers = [weighted(entry)[0] for entry in options.rerank if isinstance(entry, str)]
    if "none" in rerankers:
        yield "--rerank none can't have a weight or join another --rerank", ("rerank",)
    if "none" in options.pool:
        yield "--pool none can't join another --pool", ("pool",)
    for name in rerankers:
        if rerankers.count(name) > 1:
            yield f"--rerank names {name!r} twice", ("rerank",)
    if "mbr_temperature" in said and not ("mbr" in rerankers or options.complementary):
        yield "--mbr-temperature needs --rerank mbr or --complementary", ("mbr_temperature",)
    if options.complementary and options.k == 1:
        yield "--complementary needs -k of 2 or more", ("complementary",)
    reorders = options.rerank or options.pool or options.complementary or options.chooser
    if "candidates" in said and not (reorders or options.shortlist):
        message = "--candidates needs --chooser, --rerank, --pool, --complementary or --shortlist"
        yield message, ("candidates",)
    if options.candidates and options.candidates < options.k:
        yield f"--candidates {options.candidates} is below -k {options.k}", ("candidates",)
    if "beam_size" in said and options.backtrack_form == "dynamic" and not reorders:
        message = "--beam-size doesn't apply to --backtrack-form dynamic, which sets its own width"
        yield message, ("beam_size", "backtrack_form")
    yield from _contradictions(options)


def _contradictions(options: Any) -> Iterator[Refusal]:
    wanted = [("require", text) for text in options.require]
    if options.prefix:
        wanted.append(("prefix", options.prefix))
    words = {text: phrase(name, text) for name, text in wanted}
    banned = {text: _spaced(phrase("ban", text)) for text in options.ban}
    if (
        len(options.require) > _MOST_REQUIRED_PHRASES
        or sum(len(words[text]) for text in options.require) > _MOST_REQUIRED_WORDS
    ):
        most = f"{_MOST_REQUIRED_PHRASES} phrases and {_MOST_REQUIRED_WORDS} words"
        yield f"--require takes at most {most}", ("require",)
    limit = options.max_length
    if limit and options.min_length > limit:
        message = f"--min-length {options.min_length} is above --max-length {limit}"
        yield message, ("min_length", "max_length")
    for name, text in wanted:
        if limit and len(words[text]) > limit:
            yield f"{flag(name)} {text!r} is longer than --max-length {limit}", ("max_length", name)
        for ban, spaced in banned.items():
            if spaced in _spaced(words[text]):
                yield f"{flag(name)} {text!r} contradicts --ban {ban!r}", ("ban", name)


def _spaced(words: Sequence[str]) -> str:
    return f" {' '.join(map(fold, words))} "
