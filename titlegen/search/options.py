"""Every setting of a search, in one object."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from types import SimpleNamespace
from typing import Any, Self

from titlegen.data.application import STYLES, parts_named
from titlegen.errors import OptionError
from titlegen.search.fields import Spec, option, phrase, weighted
from titlegen.search.refusals import refusals

SEARCHES = (
    "greedy", "beam", "sample", "stochastic-beam", "astar", "backtrack", "particle", "mcts",
    "word-beam",
)  # fmt: skip
_BEAM = ("beam", "word-beam")
_RANDOM = ("sample", "stochastic-beam")
_TREE = ("astar", "backtrack", "mcts")
_WIDE = (*_BEAM, *_RANDOM, *_TREE)
_PLURAL = (*_WIDE, "particle")
_MOST_CANDIDATES = 1000  # Every two of them may be compared.


@dataclass(frozen=True)
class SearchOptions:
    """Cost is -log P(title | claim). |Y| counts a title's tokens, and `STOP` if it is finished."""

    # fmt: off
    search: str = option(
        "beam", str, "The search method. Default: beam.", choices=SEARCHES)
    k: int = option(
        5, int, "The most titles to give for a claim. Default: 5.", least=1)
    read: tuple[str, ...] = option(
        (), tuple, "The parts that may be used, of claim, claims, abstract and field. "
        "Default: all, or the claim alone with --claim.", metavar="PART,...")
    style: str | None = option(
        None, str, "broad: short, as an attorney files it. descriptive: says what is new. "
        "Default: as applicants write.", choices=STYLES)
    beam_size: int | None = option(
        None, int, "Prefixes of a claim in each decoder call. "
        "Default: the larger of 5 and k; k for a random search without reranking.",
        least=1, most=10_000, searches=_WIDE)
    shrink: bool = option(
        False, bool, "Narrow the beam by one for each finished title. Default: off.",
        searches=_BEAM)
    early_stopping: bool = option(
        True, bool, "Stop once no prefix can reach the list. The titles are the same. Default: on.",
        searches=_BEAM)
    beam_threshold: float | None = option(
        None, float, "Drop a prefix whose cost exceeds the step's best by more than this. "
        "Default: off.", most=1_000_000, searches=_BEAM)
    diversity: float = option(
        0.0, float, "Choose survivors by cost + this × rank among siblings. Default: 0.",
        searches=_BEAM)
    future_cost: float = option(
        0.0, float, "Choose prefixes by cost + this × the predicted cost to come. Default: 0.",
        searches=(*_BEAM, "astar"))
    shortlist: int = option(
        0, int, "Search only this many predicted words and the claim's own, then rescore in full. "
        "Default: 0, all words.", most=1_000_000,
        searches=tuple(name for name in SEARCHES if name != "astar"))

    seed: int = option(
        0, int, "The seed of the random searches. Default: 0.", least=-math.inf, most=math.inf)
    temperature: float = option(
        1.0, float, "Draw words in proportion to P^(1 / this). Default: 1.",
        positive=True, searches=_RANDOM)
    top_k: int = option(
        0, int, "Draw from this many likeliest words only. Default: 0, all words.",
        most=1_000_000, searches=_RANDOM)
    top_p: float = option(
        1.0, float, "Draw from the fewest likeliest words that hold this probability. Default: 1.",
        positive=True, most=1, searches=_RANDOM)

    max_expansions: int | None = option(
        None, int, "Prefixes to expand for a claim. Default: 2000 for astar; 200 beyond the "
        "greedy pass for backtrack and mcts.", least=1, most=1_000_000, searches=_TREE)
    backtrack_form: str = option(
        "heuristic", str, "How to spend the budget after the greedy pass. Default: heuristic.",
        choices=("heuristic", "branch", "dynamic"), searches=("backtrack",))
    exploration: float = option(
        1.0, float, "c in the bound Q + c × prior × √(parent's visits) / (1 + visits). Default: 1.",
        searches=("mcts",))
    particles: int = option(
        100, int, "Particles to split among continuations. Default: 100.",
        least=1, most=100_000, searches=("particle",))

    length_norm: str = option(
        "none", str, "none: cost. average: cost / |Y|. gnmt: cost / ((5 + |Y|) / 6)^α. "
        "predicted: cost - log P(length | claim's length). Default: the model's, or none.",
        choices=("none", "average", "gnmt", "predicted"))
    length_penalty: float = option(
        0.6, float, "α of --length-norm gnmt. Default: the model's, or 0.6.", most=10)
    coverage_penalty: float = option(
        0.0, float, "Subtract this × Σ log min(attention received, 1) over the claim's words. "
        "Default: 0.")
    rerank: tuple[str, ...] = option(
        (), tuple, "Add weight × another cost: mbr, lm, reverse or a bundle. Repeatable; "
        "'none' turns the model's own choice off.", searches=_PLURAL, metavar="NAME[:WEIGHT]")
    pool: tuple[str, ...] = option(
        (), tuple, "Add this bundle's proposals to the titles that are reranked. Repeatable; "
        "'none' turns the model's own choice off.", searches=_PLURAL, metavar="NAME|DIR")
    candidates: int | None = option(
        None, int, "How many of the titles that the search meets are reranked or rescored. "
        "Default: --beam-size, or --particles.",
        least=1, most=_MOST_CANDIDATES, searches=(*_BEAM, *_TREE, "particle"))
    complementary: bool = option(
        False, bool, "Fill places 2 to k with titles that cover what earlier ones miss. "
        "Default: off.", searches=_PLURAL)
    mbr_temperature: float = option(
        1.0, float, "For mbr and --complementary, candidates weigh P^(1 / this). Default: 1.",
        positive=True, searches=tuple(name for name in _PLURAL if name != "sample"))

    prefix: str = option(
        "", str, "The words that every title starts with.", metavar="WORDS")
    require: tuple[str, ...] = option(
        (), tuple, "A word or phrase that every title holds. Repeatable.", metavar="WORDS")
    ban: tuple[str, ...] = option(
        (), tuple, "A word or phrase that no title holds. Repeatable.", metavar="WORDS")
    min_length: int = option(
        1, int, "The fewest words in a title, commas included. Default: 1.")
    max_length: int | None = option(
        None, int, "The most words in a title, commas included. Default: the model's limit.",
        least=1)
    must_finish: bool = option(
        False, bool, "At the length limit, pay for ending the title instead of cutting it. "
        "Default: off.")
    no_repeat_ngram_size: int = option(
        0, int, "No run of this many words occurs twice in a title. Default: 0, off.")
    well_formed: bool = option(
        True, bool, "Rule out stray marks, stutter and endings such as 'of'. Default: on.")
    # fmt: on

    def __post_init__(self) -> None:
        changed = {
            name: value
            for name, value in vars(self).items()
            if value is not _DEFAULTS[name]  # `is`, since True == 1 and 5.0 == 5
        }
        cleaned = _clean(changed)
        vars(self).update(cleaned)
        said = [name for name, value in cleaned.items() if value != _DEFAULTS[name]]
        for message, _ in refusals(self, said, SPECS):
            raise OptionError(message)

    @classmethod
    def resolve(cls, given: Mapping[str, Any], defaults: Mapping[str, Any]) -> Self:
        """What the user has `given`, with those `defaults` that fit it. `None` says nothing."""
        given, defaults = (
            _clean({name: value for name, value in values.items() if value is not None})
            for values in (given, defaults)
        )
        search = given.get("search")
        if search in _RANDOM and search != defaults.get("search"):
            defaults.pop("beam_size", None)  # The best of many draws would be no sample.
        if "beam_size" in defaults:
            defaults["beam_size"] = max(defaults["beam_size"], given.get("k", 1))
        values = defaults | given
        while True:
            # Turning off what is off anyway fits every search.
            said = [name for name, value in values.items() if value or value != _DEFAULTS[name]]
            refused = next(refusals(SimpleNamespace(**_DEFAULTS | values), said, SPECS), None)
            if refused is None:
                return cls(**values)
            message, names = refused
            yielding = [name for name in names if name in values and name not in given]
            if not yielding:
                raise OptionError(message)
            del values[yielding[0]]

    @property
    def width(self) -> int:
        """`beam_size`, or its default."""
        if self.beam_size:
            return self.beam_size
        return self.k if self.search in _RANDOM and not self._reorders else max(5, self.k)

    @property
    def pool_size(self) -> int:
        """How many titles the search must hand on."""
        if not (self._reorders or self.shortlist):
            return self.k
        usual = self.particles if self.search == "particle" else self.width
        return max(self.k, self.candidates or min(usual, _MOST_CANDIDATES))

    @property
    def budget(self) -> int:
        """`max_expansions`, or its default."""
        return self.max_expansions or (2000 if self.search == "astar" else 200)

    @cached_property
    def rerankers(self) -> dict[str, float | None]:
        """The weight of each, or `None` for its own."""
        return dict(map(weighted, self.rerank))

    @cached_property
    def prefix_words(self) -> tuple[str, ...]:
        return phrase("prefix", self.prefix) if self.prefix else ()

    @cached_property
    def required(self) -> tuple[tuple[str, ...], ...]:
        return tuple(phrase("require", text) for text in self.require)

    @cached_property
    def banned(self) -> tuple[tuple[str, ...], ...]:
        return tuple(phrase("ban", text) for text in self.ban)

    @property
    def _reorders(self) -> bool:
        return bool(self.rerank or self.pool or self.complementary)


SPECS: Mapping[str, Spec] = {field.name: field.metadata["spec"] for field in fields(SearchOptions)}
_DEFAULTS = {field.name: field.default for field in fields(SearchOptions)}
SCORE_OPTIONS = (
    "length_norm",
    "length_penalty",
    "coverage_penalty",
    "rerank",
    "seed",
    "read",
    "style",
)
"""The search options that bear on one title's score."""


def _clean(values: Mapping[str, Any]) -> dict[str, Any]:
    for name in values:
        if name not in SPECS:
            from difflib import get_close_matches

            hint = "".join(f"; did you mean {n}?" for n in get_close_matches(str(name), SPECS, 1))
            raise OptionError(f"there is no search option {name!r:.60}{hint}")
    cleaned = {name: SPECS[name].clean(name, value) for name, value in values.items()}
    for name in ("rerank", "pool"):
        if cleaned.get(name) == ("none",):
            cleaned[name] = ()
    if "read" in cleaned:
        cleaned["read"] = parts_named(cleaned["read"])
    return cleaned
