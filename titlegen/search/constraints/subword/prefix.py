"""A prefix of pieces, read as whole words and a last one that may still grow."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

from titlegen.data.words import fold, is_word
from titlegen.search.constraints.subword.alphabet import Alphabet, can_grow, is_one_word
from titlegen.search.constraints.wording import Rules, Wording

Pieces = tuple[int, ...]


class Spellings:
    """The pieces of the words that one claim's rules name."""

    def __init__(self, rules: Rules) -> None:
        def heads(word: str) -> list[Pieces]:
            pieces = tuple(claim.title_tokens([word]))
            return [pieces[:size] for size in range(1, len(pieces))]

        claim, options = rules.claim, rules.options
        self.heads = cache(heads)
        """A word's first piece, first two, and so on, short of them all."""
        self.prefix = claim.title_tokens(options.prefix_words)
        self.required = {
            rules.written(word): tuple(claim.title_tokens([word]))
            for word in chain(*options.required)
        }
        self.barred_heads = cache(self._barred_heads)
        self._words = claim.words

    @cached_property
    def claims_heads(self) -> set[Pieces]:
        return {head for word in set(self._words) for head in self.heads(word)}

    def _barred_heads(self, wording: Wording) -> set[Pieces]:
        return {head for word in wording.barred | wording.barred_last for head in self.heads(word)}


class PiecePrefix(NamedTuple):
    spellings: Spellings
    before: Wording
    pieces: Pieces
    """Those of the last word."""
    text: str
    ended: Wording | None
    """The words if the last one ends here, or `None` if it may not."""
    length: int
    """In pieces."""

    @property
    def is_dead(self) -> bool:
        return not (self.ended or self.can_grow)

    @property
    def can_grow(self) -> bool:
        starts = self.before.rules.starts
        return can_grow(self.text) and (starts is None or starts(fold(self.text)))

    @property
    def is_doubtful(self) -> bool:
        """Whether it has spelt a word that is ruled out, or is on the way to one."""
        if is_tight(self.before):
            return False
        if not self.ended and is_one_word(self.text) and is_word(self.text):
            # Under grounding no start of a word can end, but a model seldom fails to copy the rest.
            starts = self.before.rules.starts
            if not (starts and starts(fold(self.text)) and self.is_copying):
                return True
        return self.pieces in self.spellings.barred_heads(self.before)

    @property
    def is_copying(self) -> bool:
        return self.pieces in self.spellings.claims_heads

    @property
    def has_helped(self) -> bool:
        """Whether the last word, if it ends here, brings the required phrases nearer."""
        return self.ended is not None and self.ended.missing < self.before.missing

    def is_runaway(self, room: int) -> bool:
        """Whether the last word has used up the spare pieces, and starts no word of the claim."""
        if not self.ended or self.begun():
            return False
        # A word that nobody has named is taken to have two pieces.
        required = sum(map(len, self.spellings.required.values())) if self.ended.missing else 0
        if self.length + required + 2 * _words_owed(self.ended) < room - 1:
            return False
        return not self.is_copying

    def begun(self) -> list[tuple[str, Pieces]]:
        """Each helpful word that the last pieces are the start of, with its other pieces."""
        size, spellings = len(self.pieces), self.spellings.required
        return [
            (word, spellings[word][size:])
            for word in self.before.helpful
            if 0 < size < len(spellings[word]) and spellings[word][:size] == self.pieces
        ]

    def distance(self) -> tuple[int, int]:
        """From the required phrases: the words to come, and the steps left in this one."""
        if not self.pieces:
            return self.before.missing, 0
        ways = [(self.before.missing_after(word), 1 + len(rest)) for word, rest in self.begun()]
        if self.ended and self.has_helped:
            ways.append((self.ended.missing, 1))
        return min(ways, default=(self.before.missing_after(""), 0))


class PiecePrefixes(list[PiecePrefix]):
    """Those of a batch of claims, numbered so that an array can refer to them."""

    def __init__(self, rules: Sequence[Rules], alphabet: Alphabet, hurry_from: int) -> None:
        """From `hurry_from` pieces on, a title takes no word that it can do without."""
        empty = [each.empty() for each in rules]
        super().__init__(PiecePrefix(Spellings(e.rules), e, (), "", e, 0) for e in empty)
        self.alphabet, self._hurry_from = alphabet, hurry_from
        self._children: dict[tuple[int, int], int] = {}

    def child(self, number: int, token: int) -> int:
        if (number, token) not in self._children:
            self._children[number, token] = len(self)
            self.append(self.after(self[number], token))
        return self._children[number, token]

    def after(self, prefix: PiecePrefix, token: int) -> PiecePrefix:
        spellings, before, pieces, text, ended, length = prefix
        if self.alphabet.opens[token]:
            assert ended
            before, pieces, text = ended, (), ""
        text += self.alphabet.texts[token]
        ended = before.then(fold(text)) if is_one_word(text) else None
        if ended and length + 1 >= self._hurry_from:
            ended = ended.limited_to(len(ended.words) + _words_owed(ended))
        return PiecePrefix(spellings, before, (*pieces, token), text, ended, length + 1)


def is_tight(wording: Wording) -> bool:
    """Whether only a helpful word can come next."""
    return 0 < wording.missing == wording.limit - len(wording.words)


def _words_owed(wording: Wording) -> int:
    short = wording.rules.shortest - len(wording.words)
    return max(short, wording.missing, not wording.may_close)
