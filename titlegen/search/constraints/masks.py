"""How a search meets the rules, whether its tokens are words or parts of words."""

from abc import ABC, abstractmethod
from collections.abc import Container, Hashable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from titlegen.data.vocabulary import PAD
from titlegen.search.core.prefixes import Indices, Moves, Prefixes


class Masks(ABC):
    """For a batch of claims. Prefixes go by their `progress`, which starts as the claim's index."""

    steps: int
    """The most decoder steps that a title can take."""
    least_children = 0
    """How many of a row's best children the narrowest beam must see."""
    word_ends: tuple[NDArray, NDArray] | None = None
    """Added to log-probabilities, the first leaves the tokens that end a word, and the second
    those that go on with it. `None` if every token is a word."""

    @abstractmethod
    def apply(self, prefixes: Prefixes, logprobs: NDArray) -> None:
        """Give -inf to the tokens that can't come next."""

    @abstractmethod
    def advance(self, progress: Indices, tokens: Indices) -> Indices: ...

    @abstractmethod
    def distances(self, progress: Indices, tokens: Indices | None = None) -> Indices:
        """How far each prefix is from holding the required phrases, after `tokens` if given."""

    @abstractmethod
    def _boosts(self, number: int, logprobs: NDArray, stop: float) -> Mapping[int, float]: ...

    def boosts(
        self, prefixes: Prefixes, logprobs: NDArray, stops: Sequence[float]
    ) -> tuple[Indices, NDArray]:
        """Each row's tokens that lead to the required phrases, and the probability to add, in logs.

        Where the model would stop too soon, that of `STOP`, in `stops`, goes to them.
        """
        rows = list(map(self._boosts, prefixes.progress.tolist(), logprobs, stops))
        tokens = np.full((len(rows), max(1, *map(len, rows))), PAD, dtype=np.intp)
        values = np.zeros(tokens.shape, dtype=np.float32)
        for row, boosts in enumerate(rows):
            tokens[row, : len(boosts)] = list(boosts)
            values[row, : len(boosts)] = list(boosts.values())
        return tokens, values

    def finishes(self, owner: int, tokens: Sequence[int]) -> bool:
        """Whether `STOP` after `tokens` is the model's own, and not the length limit's cut."""
        return True

    def spelling(self, tokens: tuple[int, ...]) -> Hashable:
        """What titles have in common if they are printed alike."""
        return tokens

    def provisional(
        self, parents: Prefixes, moves: Moves, beams: Indices, titles: Container
    ) -> NDArray[np.bool_]:
        """Which moves may well come to nothing, and so must keep no other off their beam."""
        return np.zeros(len(beams), dtype=bool)
