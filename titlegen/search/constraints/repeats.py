"""What a title may not say twice."""

from collections import Counter
from collections.abc import Collection, Iterable

from titlegen.search.constraints.rule import Rule, Words

_SHORTEST_PHRASE = 3  # "Fuel cell and fuel cell stack" is a good title.


class NoRepeatedNgram(Rule):
    def __init__(self, size: int) -> None:
        self._size = size

    def barred(self, words: Words) -> Collection[str]:
        span = self._size - 1
        tail = words[len(words) - span :]
        return [words[end] for end in range(span, len(words)) if words[end - span : end] == tail]


class NoRepeatedPhrase(Rule):
    """A compound counts as its parts, so "lithium-ion battery" is a phrase of three words."""

    def barred(self, words: Words) -> Collection[str]:
        if not words or (words.count(last := words[-1]) == 1 and "-" not in "".join(words)):
            return ()
        ends = (end for end, word in enumerate(words) if words[end - 1] == last or "-" in word)
        return [words[end] for end in ends if _echo(words, end) >= _SHORTEST_PHRASE]


class OnlyAsGiven(Rule):
    """To the model, a word that it lacks is as likely as any rare one, so it would use it often."""

    def __init__(self, words: Iterable[str]) -> None:
        self._counts = Counter(words)

    def barred(self, words: Words) -> Collection[str]:
        return [word for word, count in self._counts.items() if words.count(word) >= count]


def _echo(words: Words, end: int) -> int:
    """How many words would be repeated if `words[end]` came next."""
    size = 0
    while size < end and words[end - size - 1] == words[-size - 1]:
        size += 1
    return size + 1 + "".join(words[end - size : end + 1]).count("-")
