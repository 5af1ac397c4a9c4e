"""The two shapes of a rule. Both read folded words, and belong to one claim."""

from collections.abc import Callable, Collection, Iterable, Set
from typing import NamedTuple

Words = tuple[str, ...]


class Rule:
    """A rule about where words stand."""

    def barred(self, words: Words) -> Collection[str]:
        """The words that can't follow `words`."""
        return ()

    def barred_last(self, words: Words) -> Collection[str]:
        """The words that can't follow `words` as the title's last."""
        return ()


class Filter(NamedTuple):
    """A rule about which words may occur at all: those whose keys are all `allowed`.

    `keys` is the same function for every claim, so a vocabulary's keys are found only once.
    """

    keys: Callable[[str], Collection[str]]
    allowed: Set[str]

    def admits(self, word: str) -> bool:
        return all(map(self.allowed.__contains__, self.keys(word)))


class Phrases(Rule):
    """No title holds any of these."""

    def __init__(self, phrases: Iterable[Words]) -> None:
        self._after: dict[Words, set[str]] = {}
        for *before, word in phrases:
            self._after.setdefault(tuple(before), set()).add(word)
        self._sizes = sorted({len(before) for before in self._after})

    def barred(self, words: Words) -> Collection[str]:
        tails = (words[len(words) - size :] for size in self._sizes if size <= len(words))
        return [word for tail in tails for word in self._after.get(tail, ())]


class NoRepeats(Rule):
    """No run of `size` words occurs twice."""

    def __init__(self, size: int) -> None:
        self._size = size

    def barred(self, words: Words) -> Collection[str]:
        span = self._size - 1
        tail = words[len(words) - span :]
        return [words[end] for end in range(span, len(words)) if words[end - span : end] == tail]
