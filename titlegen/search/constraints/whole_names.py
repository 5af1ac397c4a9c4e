"""A name of several words is written whole or not at all: no "toxigenic C" for "C. difficile"."""

from collections.abc import Collection, Sequence

from titlegen.data.words import fold, is_word
from titlegen.search.constraints.rule import Rule, Words
from titlegen.titles.names import bracketed_names, species


class WholeNames(Rule):
    def __init__(self, claim_words: Sequence[str], given: Collection[str]) -> None:
        """A name that the drafter has `given` a word of is left to the drafter."""
        self._next: dict[Words, set[str]] = {}
        """The words that must follow each start of a name."""
        self._genera: dict[str, set[str]] = {}
        """The words that each species must follow."""
        self._adjectives: list[str] = []
        abbreviated = [name for name in species(claim_words) if {*name[1:]}.isdisjoint(given)]
        names = [name for name in bracketed_names(claim_words) if name[0] not in given]
        folded = [*map(fold, claim_words), "", ""] if abbreviated else []
        threes = set(zip(folded, folded[1:], folded[2:], strict=False))
        own = {(letter, ".", name) for _, letter, name in abbreviated}
        for before, letter, name in abbreviated:
            # The letter may have other uses, as in "vitamin C".
            has_others = letter == "a" or any(three[0] == letter for three in threes - own)
            self._next.setdefault((before, letter) if has_others else (letter,), set()).add(name)
            self._adjectives += [before] * before.endswith(("ic", "ous", "ant"))
            genera = {letter, *(a for a, b, _ in threes if b == name and a != ".")}
            self._genera.setdefault(name, set()).update(genera)
        for words in (tuple(filter(is_word, name)) for name in names):
            for size in range(1, len(words)):
                self._next.setdefault(words[:size], set()).add(words[size])

    def __bool__(self) -> bool:
        return bool(self._next)

    def only(self, words: Words) -> Collection[str] | None:
        due = (after for start, after in self._next.items() if words[-len(start) :] == start)
        return next(due, None)

    def barred(self, words: Words) -> Collection[str]:
        last = words[-1] if words else ""
        return [name for name, genera in self._genera.items() if last not in genera]

    def barred_last(self, words: Words) -> Collection[str]:
        begun = (start for start in self._next if (*words, start[-1])[-len(start) :] == start)
        return [*self._adjectives, *(start[-1] for start in begun)]
