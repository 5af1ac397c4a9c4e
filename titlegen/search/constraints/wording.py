"""All the rules in force for a claim, and how far a title's first words have got with them."""

from collections.abc import Sequence
from itertools import chain

from titlegen.data.encoding import EncodedClaim
from titlegen.data.words import fold
from titlegen.search.constraints.form import Form
from titlegen.search.constraints.required import automaton
from titlegen.search.constraints.rule import Filter, NoRepeats, Phrases, Rule, Words
from titlegen.search.settings import Settings


class Rules:
    """One claim's. A new rule is a `Rule` or a `Filter` that is added here."""

    def __init__(self, claim: EncodedClaim, options: Settings) -> None:
        self.claim, self.options = claim, options
        self.prefix = self._phrase(options.prefix_words)
        self.shortest = max(1, options.min_length, len(self.prefix))
        self.required = automaton(tuple(map(self._phrase, options.required)))
        self.rules: list[Rule] = []
        self.filters: list[Filter] = []
        if options.well_formed:
            form = Form(claim, options)
            self.rules.append(form)
            self.filters.append(form.filter)
        if banned := list(map(self._phrase, options.banned)):
            bracketed = [(f"({words[0]})",) for words in banned if len(words) == 1]
            self.rules.append(Phrases(banned + bracketed))
        if options.no_repeat_ngram_size:
            self.rules.append(NoRepeats(options.no_repeat_ngram_size))

    def empty(self) -> "Wording":
        return Wording(self, self.options.max_length or self.claim.codec.title_limit)

    def written(self, word: str) -> str:
        """Folded, and as the model writes it, which may be "alpha-olefin" for "α-olefin"."""
        return fold(self.claim.written(word))

    def _phrase(self, words: Sequence[str]) -> Words:
        return tuple(map(self.written, words))


class Wording:
    """The whole words that a title starts with, and the most words that it may reach."""

    __slots__ = ("_barred", "_state", "is_full", "limit", "missing", "rules", "words")

    def __init__(self, rules: Rules, limit: int, words: Words = (), state: int = 0) -> None:
        self.rules, self.limit, self.words, self._state = rules, limit, words, state
        self.is_full = len(words) == limit
        self.missing = rules.required.missing[state]
        """The fewest words that complete every required phrase."""
        self._barred: set[str] | None = None

    def after(self, word: str) -> "Wording":
        """With one more word, which is known to be allowed."""
        state = self.rules.required.after(self._state, word)
        return Wording(self.rules, self.limit, (*self.words, word), state)

    def then(self, word: str) -> "Wording | None":
        """With one more word, or `None` if that breaks a rule or leaves no room to keep one."""
        only = self.only
        if word in self.barred or (only is not None and word not in only):
            return None
        if not all(rule.admits(word) for rule in self.rules.filters):
            return None
        longer = self.after(word)
        return None if longer.is_full and not longer.may_close else longer

    def limited_to(self, limit: int) -> "Wording":
        return Wording(self.rules, min(limit, self.limit), self.words, self._state)

    @property
    def barred(self) -> set[str]:
        """The words that can't come next."""
        if self._barred is None:
            self._barred = set()
            for rule in self.rules.rules:
                self._barred.update(rule.barred(self.words))
        return self._barred

    @property
    def barred_last(self) -> set[str]:
        """The words that can't come next because the title would have to end on them."""
        if len(self.words) + 1 != self.limit:
            return set()
        return set(chain.from_iterable(rule.barred_last(self.words) for rule in self.rules.rules))

    @property
    def only(self) -> list[str] | None:
        """The words that can come next, if the prefix, the required phrases or the limit say."""
        size, prefix = len(self.words), self.rules.prefix
        if self.is_full:
            return []
        if size < len(prefix):
            return [word for word in prefix[size : size + 1] if self._fits(word)]
        if self.missing and not self._fits(""):
            return list(filter(self._fits, self.rules.required.symbols))
        return None

    @property
    def may_close(self) -> bool:
        if self.missing or len(self.words) < self.rules.shortest:
            return False
        before, last = self.words[:-1], self.words[-1]
        return not any(last in rule.barred_last(before) for rule in self.rules.rules)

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
