"""Claims as ids for a network, and a network's tokens as words."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from titlegen.data.application import Application
from titlegen.data.features import Kind, describe
from titlegen.data.vocabulary import PAD, STOP, UNKNOWN, Vocabulary
from titlegen.data.words import claim_words, fold, fold_all
from titlegen.errors import InputError

WORD, TOKEN, FEATURES = 0, 1, slice(2, None)
"""The channels of `ids`: a word's id, the token that writes it in a title, its features."""


@dataclass(frozen=True, eq=False)
class Codec:
    """How one model reads and writes.

    Tokens below `writable` are vocabulary ids. A model that copies has one more token for each
    claim position, which stands for the word there if it has no other token.
    """

    vocabulary: Vocabulary
    claim_limit: int
    title_limit: int
    writable: int
    copies: bool
    unit: ClassVar[str] = "words"
    reads_applications: ClassVar[bool] = False
    """Whether the network reads all the parts together, and was taught the styles."""
    takes_learned_parts: ClassVar[bool] = True
    claims_at_once: ClassVar[int] = 32

    @property
    def token_count(self) -> int:
        return self.writable + self.copies * self.claim_limit

    @property
    def reach(self) -> str:
        """How much of a claim is read, as messages say it."""
        return f"{self.claim_limit} {self.unit}"

    @property
    def can_copy(self) -> bool:
        """Whether it can write whatever words the claim has."""
        return self.copies

    @property
    def writes(self) -> str:
        """Why there is a word that it can't write, as messages say it."""
        copied = " and those of the claim as far as it reads" if self.copies else ""
        return f"it has only its own title words{copied}"

    @property
    def longest_title(self) -> int:
        """In tokens."""
        return self.title_limit

    @property
    def usual_spellings(self) -> Vocabulary | None:
        return self.vocabulary

    def encode(self, claim: str) -> "EncodedClaim":
        return self.read(Application(claim))

    def read(self, application: Application) -> "EncodedClaim":
        """Its claim, or failing that its abstract. The claim set is kept for its categories."""
        if application.field and not (application.claim or application.abstract):
            raise InputError("this model reads a claim or an abstract, and not the field")
        part = "claim" if application.claim else "abstract"
        encoded = self.encode_words(claim_words(getattr(application, part)))
        return replace(encoded, application=application.only([part, "claims"]))

    def encode_words(self, words: Sequence[str], kind: Kind = Kind.CLAIM) -> "EncodedClaim":
        if not words:
            raise InputError("the claim is empty")
        ids, tokens, ranks, copied = self.look_up(words[: self.claim_limit])
        features = describe(words, ranks, kind)
        return EncodedClaim(self, words, np.column_stack([ids, tokens, features]), copied)

    def look_up(self, read: Sequence[str]) -> tuple[NDArray, NDArray, NDArray, dict[str, int]]:
        """The words' ids, tokens and ranks (0 if unknown), and the tokens of those only copied."""
        folded = fold_all(read)
        ranks = np.array(self.vocabulary.ids(folded), dtype=np.int32)
        is_unknown = ranks == UNKNOWN
        ids, tokens = ranks.copy(), np.where(ranks < self.writable, ranks, UNKNOWN)
        copied: dict[str, int] = {}
        if self.copies:
            for position in np.flatnonzero(tokens == UNKNOWN).tolist():
                tokens[position] = copied.setdefault(folded[position], self.writable + position)
            for position in np.flatnonzero(is_unknown).tolist():
                ids[position] = self.vocabulary.id(_head(read[position]))
        return ids, tokens, np.where(is_unknown, 0, ranks), copied


@dataclass(frozen=True, eq=False)
class EncodedClaim:
    """A claim as one model sees it, and what that model's tokens mean in a title for it."""

    codec: Codec
    words: Sequence[str]
    """The whole claim as it is spelt, even where `ids` stops short."""
    ids: NDArray[np.int32]
    """[words read, channels]"""
    copied: Mapping[str, int]
    """The tokens of the folded words that can only be copied."""
    application: Application = field(default=Application(), kw_only=True)
    """The parts that its titles may draw on."""
    supplied: tuple[str, ...] = field(default=(), kw_only=True)
    """The drafter's words. Each has a token past the codec's, in case the model lacks it."""

    def supplied_with(self, words: Sequence[str]) -> Self:
        return replace(self, supplied=tuple(words)) if words else self

    @property
    def token_count(self) -> int:
        return self.codec.token_count + len(self.supplied)

    @property
    def is_cut(self) -> bool:
        return len(self.words) > len(self.ids)

    @property
    def claim_words(self) -> Sequence[str]:
        """Those of the claim itself, whatever else is read."""
        return self.words

    def token(self, word: str) -> int:
        """The token that writes `word`, or `UNKNOWN` if the model can't."""
        id = self.codec.vocabulary.id(word)
        if STOP < id < self.codec.writable:
            return id
        return self.copied.get(folded := fold(word)) or self.supplied_tokens.get(folded, UNKNOWN)

    @cached_property
    def supplied_tokens(self) -> Mapping[str, int]:
        return {fold(word): t for t, word in enumerate(self.supplied, self.codec.token_count)}

    def word(self, token: int) -> str:
        if token < self.codec.writable:
            return self.codec.vocabulary.words[token]
        if token >= self.codec.token_count:
            return self.supplied[token - self.codec.token_count]
        return self.words[token - self.codec.writable]

    def can_write(self, word: str) -> bool:
        return self.token(word) != UNKNOWN

    def written(self, word: str) -> str:
        """`word` as the tokens that write it spell it."""
        return word

    def nearest(self, word: str) -> list[str]:
        """What might be written in place of a word that can't be."""
        return word.split("-")

    def title_tokens(self, words: Sequence[str]) -> list[int]:
        return list(map(self.token, words))

    def title_words(self, tokens: Sequence[int]) -> list[str]:
        return list(map(self.word, tokens))


def pad(arrays: Sequence[NDArray[np.int32]]) -> NDArray[np.int32]:
    """Stack arrays of different lengths, with `PAD` after the shorter ones."""
    shape = (len(arrays), max(map(len, arrays)), *arrays[0].shape[1:])
    batch = np.full(shape, PAD, dtype=np.int32)
    for row, array in zip(batch, arrays, strict=True):
        row[: len(array)] = array
    return batch


def _head(compound: str) -> str:
    """The last part of a compound, which says the most about it: "based" in "rule-based"."""
    return re.split(r"[-/]", compound.strip("()[]"))[-1]
