"""The values that a search reads. `options.py` checks them against the table of methods."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any

from titlegen.data.application import STYLES, Style
from titlegen.search.fields import option, phrase, weighted

_CHOSEN_FROM = 8
_MOST_CANDIDATES = 1000  # Every two of them may be compared.


@dataclass(frozen=True)
class Method:
    """A row of the table in `methods/`: a search, and all that other code needs to know of it."""

    run: Callable[..., object]
    """Takes a `Space`, and leaves the titles that it finds in `space.finished`."""
    takes: Collection[str] = ()
    """Its options, beyond those that fit every search."""
    is_random: bool = False
    counts_draws: bool = False
    """Whether a title's weight among its rivals is how often it was found, not its probability."""
    keeps_rivals: bool = False
    """Whether it keeps other prefixes in hand, and so survives a dead end without looking ahead."""
    splits_chances: bool = False
    """Whether it follows a row's children in proportion to their probability, not in order."""
    budget: int = 0
    """The default of `max_expansions`, if it keeps a tree."""
    rows: Callable[[Any], int] = lambda options: options.width
    """About how many prefixes of a claim go into a decoder call. It sets the batch size."""
    candidates: Callable[[Any], int] = lambda options: options.width
    """The default of `candidates`."""


@dataclass(frozen=True)
class Settings(ABC):
    """Cost is -log P(title | claim). |Y| counts a title's tokens, and `STOP` if it is finished."""

    # fmt: off
    search: str | Callable[..., object] = option(  # noqa: RUF009
        "beam", str, "The search method. Default: beam.", takes_functions=True)
    k: int = option(
        5, int, "The most titles to give for a claim. Default: 5.", least=1)
    read: tuple[str, ...] = option(
        (), tuple, "The parts that may be used, of claim, claims, abstract and field. "
        "Default: all, or the claim alone with --claim.", metavar="PART,...")
    style: Style | None = option(  # noqa: RUF009
        None, str, "broad: short, as an attorney files it. descriptive: says what is new. "
        "Default: as applicants write.", choices=STYLES)
    beam_size: int | None = option(
        None, int, "Prefixes of a claim in each decoder call. "
        "Default: the larger of 5 and k; k for a random search without reranking.",
        least=1, most=10_000)
    shrink: bool = option(
        False, bool, "Narrow the beam by one for each finished title. Default: off.")
    early_stopping: bool = option(
        True, bool, "Stop once no prefix can reach the list. The titles are the same. Default: on.")
    beam_threshold: float | None = option(
        None, float, "Drop a prefix whose cost exceeds the step's best by more than this. "
        "Default: off.", most=1_000_000)
    score_threshold: float = option(
        0.0, float, "Once there are k titles, drop a prefix that would score this much worse than "
        "the best if it ended now. 0 is off. Default: the model's, unless you give a beam size or "
        "a scoring rule of your own.", most=1_000_000)
    diversity: float = option(
        0.0, float, "Choose survivors by cost + this × rank among siblings. Default: 0.")
    future_cost: float = option(
        0.0, float, "Choose prefixes by cost + this × the predicted cost to come. Default: 0.")
    shortlist: int = option(
        0, int, "Search only this many predicted words and the claim's own, then rescore in full. "
        "It makes the released models slower. Default: 0, all words.", most=1_000_000)

    seed: int = option(
        0, int, "The seed of the random searches. Default: 0.", least=None, most=None)
    temperature: float = option(
        1.0, float, "Draw words in proportion to P^(1 / this). Default: 1.",
        positive=True)
    top_k: int = option(
        0, int, "Draw from this many likeliest words only. Default: 0, all words.",
        most=1_000_000)
    top_p: float = option(
        1.0, float, "Draw from the fewest likeliest words that hold this probability. Default: 1.",
        positive=True, most=1)

    max_expansions: int | None = option(
        None, int, "Prefixes to expand for a claim. Default: 2000 for astar; 200 beyond the "
        "greedy pass for backtrack and mcts.", least=1, most=1_000_000)
    backtrack_form: str = option(
        "heuristic", str, "How to spend the budget after the greedy pass. Default: heuristic.",
        choices=("heuristic", "branch", "dynamic"))
    exploration: float = option(
        1.0, float, "c in the bound Q + c × prior × √(parent's visits) / (1 + visits). Default: 1.")
    particles: int = option(
        100, int, "Particles to split among continuations. Default: 100.",
        least=1, most=100_000)

    length_norm: str = option(
        "none", str, "none: cost. average: cost / |Y|. gnmt: cost / ((5 + |Y|) / 6)^α. "
        "predicted: cost - log P(length | claim's length). Default: the model's, or none.",
        choices=("none", "average", "gnmt", "predicted"))
    length_penalty: float = option(
        0.6, float, "α of --length-norm gnmt. Default: the model's, or 0.6.", most=10)
    coverage_penalty: float = option(
        0.0, float, "Subtract this × Σ log min(attention received, 1) over the claim's words. "
        "Default: 0.")
    rerank: tuple[str | Callable[..., Any], ...] = option(
        (), tuple, "Add weight × another cost: mbr, lm, reverse or a bundle. Repeatable; "
        "'none' turns the model's own choice off.", metavar="NAME[:WEIGHT]", takes_functions=True)
    pool: tuple[str, ...] = option(
        (), tuple, "Add this bundle's proposals to the titles that are reranked. Repeatable; "
        "'none' turns the model's own choice off.", metavar="NAME|DIR")
    chooser: bool = option(
        False, bool, "Rank by the learned estimate of overlap with a real title, and vary the "
        "list. Default: on for a beam if the model has one, unless you give a scoring rule.")
    candidates: int | None = option(
        None, int, "How many of the titles that the search meets are reranked or rescored. "
        "Default: --beam-size, eight times that for the chooser, or --particles.",
        least=1, most=_MOST_CANDIDATES)
    complementary: bool = option(
        False, bool, "Fill places 2 to k with titles that cover what earlier ones miss. "
        "Default: off.")
    mbr_temperature: float = option(
        1.0, float, "For mbr and --complementary, candidates weigh P^(1 / this). Default: 1.",
        positive=True)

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
    grounded: bool = option(
        True, bool, "Take a title's subject words from the application only. Default: on, "
        "for a model that can copy.")
    fileable: bool = option(
        True, bool, "Rule out unclaimed categories, claim talk, repeated phrases, half names, "
        "cut titles and those over 500 characters. Default: on.")
    distinct: bool = option(
        True, bool, "Count titles that differ only in small words, inflection or order as one. "
        "Default: on.")
    # fmt: on
    observer: Any = field(default=None, compare=False, repr=False, kw_only=True)
    """An `Observer` of `space.py`, which is told what the search does."""
    span_categories: bool = field(default=False, compare=False, repr=False, kw_only=True)
    """Whether one title must name all the claims' categories. `Titler.stream` sets it."""

    @property
    @abstractmethod
    def method(self) -> Method: ...

    @property
    def width(self) -> int:
        """`beam_size`, or its default."""
        if self.beam_size:
            return self.beam_size
        return self.k if self.method.is_random and not self.reorders else max(5, self.k)

    @property
    def list_size(self) -> int:
        """How many titles the search must hand on."""
        if not (self.reorders or self.shortlist):
            return self.k
        usual = self.method.candidates(self) * (_CHOSEN_FROM if self.chooser else 1)
        return max(self.k, self.candidates or min(usual, _MOST_CANDIDATES))

    @property
    def budget(self) -> int:
        """`max_expansions`, or its default."""
        return self.max_expansions or self.method.budget

    @cached_property
    def rerankers(self) -> dict[str, float | None]:
        """Those given by name: the weight of each, or `None` for its own."""
        return dict(weighted(entry) for entry in self.rerank if isinstance(entry, str))

    @cached_property
    def prefix_words(self) -> tuple[str, ...]:
        return phrase("prefix", self.prefix) if self.prefix else ()

    @cached_property
    def required(self) -> tuple[tuple[str, ...], ...]:
        return tuple(phrase("require", text) for text in self.require)

    @cached_property
    def given_words(self) -> tuple[str, ...]:
        """Those of the prefix and the required phrases."""
        return tuple(chain(self.prefix_words, *self.required))

    @property
    def rival_terms(self) -> list[str]:
        """The terms of the score that compare a title with the other candidates."""
        return ["mbr"] * ("mbr" in self.rerankers) + ["complementary"] * self.complementary

    @cached_property
    def banned(self) -> tuple[tuple[str, ...], ...]:
        return tuple(phrase("ban", text) for text in self.ban)

    @property
    def reorders(self) -> bool:
        return bool(self.rerank or self.pool or self.complementary or self.chooser)
