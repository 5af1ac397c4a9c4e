"""The shape of a rule."""

from collections.abc import Callable, Collection, Iterable, Set
from typing import NamedTuple

Words = tuple[str, ...]


class Filter(NamedTuple):
    """Which words may occur at all: those whose keys are all `allowed`.

    `keys` is the same function for every claim, so a vocabulary's keys are found only once.
    """

    keys: Callable[[str], Collection[str]]
    allowed: Set[str]

    def admits(self, word: str) -> bool:
        return all(map(self.allowed.__contains__, self.keys(word)))


class Rule:
    """It belongs to one claim, and reads folded words. By default it allows everything."""

    filter: Filter | None = None

    def barred(self, words: Words) -> Collection[str]:
        """The words that can't follow `words`."""
        return ()

    def barred_last(self, words: Words) -> Collection[str]:
        """The words that can't follow `words` as the title's last."""
        return ()

    def only(self, words: Words) -> Collection[str] | None:
        """The words that can follow `words`, if they are few."""
        return None


class Phrases(Rule):
    """No title holds any of these."""

    def __init__(self, phrases: Iterable[Words]) -> None:
        self._after: dict[Words, set[str]] = {}
        for *before, word in phrases:
            self._after.setdefault(tuple(before), set()).add(word)
        self._sizes = sorted({len(before) for before in self._after})

    def barred(self, words: Words) -> Collection[str]:
        barred: list[str] = []
        for size in self._sizes:
            if size <= len(words):
                barred += self._after.get(words[len(words) - size :], ())
        return barred
