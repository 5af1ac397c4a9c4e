"""All the rules in force for a claim, and how far a title's first words have got with them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from itertools import chain, filterfalse
from math import inf

from titlegen.data.encoding import EncodedClaim
from titlegen.data.words import fold
from titlegen.search.constraints.articles import Articles
from titlegen.search.constraints.categories import ClaimedCategories, claims_to_match
from titlegen.search.constraints.claim_talk import ClaimTalk
from titlegen.search.constraints.form import Form
from titlegen.search.constraints.frame import SensibleFrame
from titlegen.search.constraints.grounding import Grounding
from titlegen.search.constraints.modifiers import WholePhrases
from titlegen.search.constraints.repeats import NoRepeatedNgram, NoRepeatedPhrase, OnlyAsGiven
from titlegen.search.constraints.required import automaton
from titlegen.search.constraints.rule import Phrases, Rule, Words
from titlegen.search.constraints.whole_names import WholeNames
from titlegen.search.settings import Settings

_MOST_CHARACTERS = 490  # The US limit is 500, and printing puts back a few marks.


class Rules:
    """One claim's. A new rule is a `Rule` that `_in_force` yields."""

    def __init__(self, claim: EncodedClaim, options: Settings) -> None:
        self.claim, self.options = claim, options
        self.prefix = self._phrase(options.prefix_words)
        self.shortest = max(1, options.min_length, len(self.prefix))
        self.required = automaton(tuple(map(self._phrase, options.required)))
        self.starts: Callable[[str], bool] | None = None
        """Whether an allowed word could start with some letters, if only some can."""
        rules = list(self._in_force())
        self.filters = [rule.filter for rule in rules if rule.filter]
        # These are asked for every prefix, so a rule with nothing to say is left out.
        self.barred, self.barred_last, self.only = (
            [getattr(rule, name) for rule in rules if _overrides(rule, name)]
            for name in ("barred", "barred_last", "only")
        )

    def _in_force(self) -> Iterator[Rule]:
        claim, options = self.claim, self.options
        given = self._phrase(options.given_words)
        if options.well_formed:
            yield Form(claim, options)
        if options.grounded and claim.codec.can_copy:
            respelt = map(self.written, filterfalse(str.isascii, claim.words))
            yield (grounding := Grounding(claim, chain(given, respelt)))
            self.starts = cache(grounding.may_start)
        if options.fileable:
            yield ClaimTalk([self.prefix, *map(self._phrase, options.required)])
            yield NoRepeatedPhrase()
            yield SensibleFrame(claim.words, given)
            yield WholePhrases(claim.words, given)
            yield Articles(claim.words, given)
            if names := WholeNames(claim.words, given):
                yield names
            if claims := claims_to_match(claim.application):
                yield ClaimedCategories(claims, given)
        if banned := list(map(self._phrase, options.banned)):
            yield Phrases(banned + [(f"({words[0]})",) for words in banned if len(words) == 1])
        if options.no_repeat_ngram_size:
            yield NoRepeatedNgram(options.no_repeat_ngram_size)
        if claim.token_count > claim.codec.token_count:
            yield OnlyAsGiven(
                word for word in given if claim.token(word) >= claim.codec.token_count
            )

    def empty(self) -> "Wording":
        limit = self.options.max_length or self.claim.codec.title_limit
        return Wording(self, limit, (), 0, _MOST_CHARACTERS if self.options.fileable else inf)

    def written(self, word: str) -> str:
        """Folded, and as the model writes it, which may be "alpha-olefin" for "α-olefin"."""
        return fold(self.claim.written(word))

    def _phrase(self, words: Sequence[str]) -> Words:
        return tuple(map(self.written, words))


def _overrides(rule: Rule, name: str) -> bool:
    return getattr(type(rule), name) is not getattr(Rule, name)


class Wording:
    """The whole words that a title starts with, and the most words that it may reach."""

    __slots__ = ("_barred", "_state", "is_full", "limit", "missing", "room", "rules", "words")

    def __init__(self, rules: Rules, limit: int, words: Words, state: int, room: float) -> None:
        self.rules, self.limit, self.words, self._state = rules, limit, words, state
        self.is_full = len(words) == limit
        self.missing = rules.required.missing[state]
        """The fewest words that complete every required phrase."""
        self.room = room
        """The most characters that the next word may have."""
        self._barred: set[str] | None = None

    def after(self, word: str) -> "Wording":
        """With one more word, which is known to be allowed."""
        state = self.rules.required.after(self._state, word)
        return Wording(
            self.rules, self.limit, (*self.words, word), state, self.room - len(word) - 1
        )

    def then(self, word: str) -> "Wording | None":
        """With one more word, or `None` if that breaks a rule or leaves no room to keep one."""
        only = self.only
        if word in self.barred or len(word) > self.room or (only is not None and word not in only):
            return None
        if not all(rule.admits(word) for rule in self.rules.filters):
            return None
        longer = self.after(word)
        return None if longer.is_full and not longer.may_close else longer

    def limited_to(self, limit: int) -> "Wording":
        return Wording(self.rules, min(limit, self.limit), self.words, self._state, self.room)

    @property
    def barred(self) -> set[str]:
        """The words that can't come next."""
        if self._barred is None:
            self._barred = set()
            for barred in self.rules.barred:
                self._barred.update(barred(self.words))
        return self._barred

    @property
    def barred_last(self) -> set[str]:
        """The words that can't come next because the title would have to end on them."""
        if len(self.words) + 1 != self.limit:
            return set()
        return {word for barred in self.rules.barred_last for word in barred(self.words)}

    @property
    def only(self) -> Collection[str] | None:
        """The words that can come next, if they are few."""
        size, prefix = len(self.words), self.rules.prefix
        if self.is_full:
            return ()
        if size < len(prefix):
            return [word for word in prefix[size : size + 1] if self._fits(word)]
        only: Collection[str] | None = None
        if self.missing and not self._fits(""):
            only = list(filter(self._fits, self.rules.required.symbols))
        for rule in self.rules.only:
            if (due := rule(self.words)) is not None:
                only = due if only is None else [word for word in only if word in due]
        return only

    @property
    def may_close(self) -> bool:
        if self.missing or len(self.words) < self.rules.shortest:
            return False
        before, last = self.words[:-1], self.words[-1]
        for barred in self.rules.barred_last:  # noqa: SIM110  Quicker than `any`, and run for every row.
            if last in barred(before):
                return False
        return True

    @property
    def helpful(self) -> list[str]:
        """The words that bring the required phrases nearer."""
        symbols = self.rules.required.symbols
        return [word for word in symbols if self.missing_after(word) < self.missing]

    @property
    def is_mid_phrase(self) -> bool:
        """Whether another word would undo a begun required phrase."""
        return self.missing_after("") > self.missing

    def missing_after(self, word: str) -> int:
        required = self.rules.required
        return required.missing[required.after(self._state, word)]

    def _fits(self, word: str) -> bool:
        return len(self.words) + self.missing_after(word) < self.limit
