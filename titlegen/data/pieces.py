"""Claims and titles in T5's pieces of words, for a network that can spell any word."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from titlegen.data.encoding import Codec, EncodedClaim
from titlegen.data.features import Kind
from titlegen.data.keywords import keyword_places
from titlegen.data.vocabulary import MARKERS, STOP, Vocabulary, is_capitalised, telling_spellings
from titlegen.data.words import fold
from titlegen.errors import InputError, needs_t5_extra

if TYPE_CHECKING:
    from sentencepiece import SentencePieceProcessor

WORD_START = "▁"
"""Opens the first piece of every word of a title, a comma too. It can be a piece by itself."""

_T5_MARKERS = 3
_SHIFT = len(MARKERS) - _T5_MARKERS
_PIECES_A_WORD = 2
_CLOSING_MARKS = frozenset(",.:;)")


def t5_order(token_count: int) -> NDArray[np.intp]:
    """T5's id for each token. Its padding starts a title, so `PAD` takes an id that is unused."""
    return np.array([token_count - 1, 2, 0, 1, *range(_T5_MARKERS, token_count - 1)])


@dataclass(frozen=True, eq=False)
class PieceCodec(Codec):
    """`vocabulary` holds pieces, and the network's tokens past its end stand for nothing.

    `claim_limit` counts pieces, and `title_limit` words.
    """

    splitter: "SentencePieceProcessor"
    unit: ClassVar[str] = "pieces"
    takes_learned_parts: ClassVar[bool] = False

    @classmethod
    def of(cls, splitter: bytes, claim_limit: int, title_limit: int, writable: int) -> Self:
        """`splitter` is a SentencePiece model, such as T5's `spiece.model`."""
        with needs_t5_extra():
            from sentencepiece import SentencePieceProcessor

        processor = SentencePieceProcessor(model_proto=splitter)
        pieces = processor.id_to_piece(list(range(_T5_MARKERS, len(processor))))
        return cls(Vocabulary(pieces), claim_limit, title_limit, writable, False, processor)

    @property
    def can_copy(self) -> bool:
        return True

    @property
    def writes(self) -> str:
        return "it lacks these characters"

    @property
    def longest_title(self) -> int:
        return _PIECES_A_WORD * self.title_limit

    @property
    def usual_spellings(self) -> None:
        """Pieces tell nothing of how a word is spelt."""

    def encode_words(self, words: Sequence[str], kind: Kind = Kind.CLAIM) -> EncodedClaim:
        if not words:
            raise InputError("the claim is empty")
        prompt = self.split("abstract:" if kind == Kind.ABSTRACT else "claim:")
        body = islice(self.pieces_at(words, keyword_places(words)), self.claim_limit)
        pieces = [*((token, -1) for token in prompt), *body]
        tokens, places = zip(*pieces[: self.claim_limit - 1], (STOP, -1), strict=True)
        ids = np.array(tokens, dtype=np.int32)[:, None]
        return PieceClaim(self, words, ids, {}, list(places), len(pieces) >= self.claim_limit)

    def pieces_at(self, words: Sequence[str], places: Iterable[int]) -> Iterator[tuple[int, int]]:
        """Each token of the words at `places`, with its word's place."""
        is_shouted = not telling_spellings(words)
        for place in places:
            word = words[place]
            pieces = self.split(word.lower() if is_shouted else word)
            if word in _CLOSING_MARKS:
                pieces = pieces[-1:]  # As in running text, with no space before it.
            yield from ((token, place) for token in pieces)

    @lru_cache(maxsize=50_000)  # noqa: B019  A program has few codecs, and keeps them.
    def split(self, word: str) -> tuple[int, ...]:
        """The tokens of one word, with a stand-in for each character that T5 lacks."""
        unknown = self.splitter.unk_id()
        if unknown in (ids := self.splitter.encode(word)):
            known = (_stand_in(c) if unknown in self.splitter.encode(c) else c for c in word)
            ids = self.splitter.encode("".join(known))
        return tuple(id + _SHIFT for id in ids if id >= _T5_MARKERS)

    def join(self, tokens: Sequence[int]) -> list[str]:
        pieces = self.vocabulary.words
        return "".join([pieces[token] for token in tokens]).replace(WORD_START, " ").split()


@dataclass(frozen=True, eq=False)
class PieceClaim(EncodedClaim):
    codec: PieceCodec
    places: Sequence[int]
    """For each position of `ids`, the place in `words` that it comes from, or -1."""
    has_more: bool

    @cached_property
    def is_cut(self) -> bool:
        return self.has_more

    @property
    def token_count(self) -> int:
        return self.codec.token_count  # Pieces spell the supplied words too.

    def can_write(self, word: str) -> bool:
        return list(map(fold, self.nearest(word))) == [fold(word)]

    def written(self, word: str) -> str:
        return " ".join(self.codec.join(self.title_tokens([word])))

    def nearest(self, word: str) -> list[str]:
        return self.title_words(self.title_tokens([word]))

    def title_tokens(self, words: Sequence[str]) -> list[int]:
        """Each word is spelt as the claim spells it, so that writing it is copying it."""
        is_shouted = len(words) > 1 and " ".join(words).isupper()
        tokens: list[int] = []
        for word in words:
            plain = word.lower() if is_shouted or is_capitalised(word) else word
            tokens += self.codec.split(self._spellings.get(fold(word), plain))
        return tokens

    def title_words(self, tokens: Sequence[int]) -> list[str]:
        return [self._originals.get(fold(word), word) for word in self.codec.join(tokens)]

    @cached_property
    def _spellings(self) -> Mapping[str, str]:
        counts = Counter(telling_spellings(self.words))
        rising = sorted(counts, key=lambda spelling: (counts[spelling], spelling.islower()))
        return {fold(spelling): spelling for spelling in rising}

    @cached_property
    def _originals(self) -> Mapping[str, str]:
        """The claim's words that went in with stand-ins: "alpha-olefin" comes out "α-olefin"."""
        codec = self.codec
        written = {
            word: "".join(codec.join(codec.split(word)))
            for word in dict.fromkeys([*self.supplied, *self.words])
        }
        intact = {fold(word) for word, form in written.items() if form == word}
        return {fold(form): word for word, form in written.items() if fold(form) not in intact}


def _stand_in(character: str) -> str:
    name = unicodedata.name(character, "")
    if name.startswith("GREEK"):
        return name.rpartition(" ")[2].lower()
    return unicodedata.normalize("NFKD", character)[0]
