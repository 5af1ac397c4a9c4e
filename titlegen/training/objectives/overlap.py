"""ROUGE-L of a title that grows a token at a time."""

import numpy as np
from numpy.typing import NDArray

from titlegen.data.encoding import Codec
from titlegen.data.vocabulary import MARKERS, PAD, STOP
from titlegen.titles.overlap import stems


class Overlap:
    """A title's `common` holds its longest common subsequence with each prefix of the true one."""

    def __init__(self, codec: Codec) -> None:
        first: dict[object, int] = {}
        self.classes = np.arange(codec.token_count, dtype=np.int32)
        """For each token, the first that has its stem."""
        for token in range(len(MARKERS), codec.writable):
            word = codec.vocabulary.words[token]
            self.classes[token] = first.setdefault(stems(word) or word, token)

    def matches(self, tokens: NDArray, truth: NDArray) -> NDArray[np.bool_]:
        """[..., true tokens]. A marker matches nothing."""
        return (self.classes[tokens][..., None] == self.classes[truth]) & (truth > STOP)

    def of(self, title: NDArray, truth: NDArray) -> float:
        common = np.zeros(len(truth) + 1)
        for matches in self.matches(title, truth):
            common = extend(common, matches)
        return float(rouge_l(common, word_count(title), word_count(truth)))


def extend(common: NDArray, matches: NDArray) -> NDArray:
    """`common` after one more token."""
    longer = np.maximum.accumulate(np.where(matches, common[..., :-1] + 1, common[..., 1:]), -1)
    return np.concatenate([np.zeros_like(longer[..., :1]), longer], -1)


def rouge_l(common: NDArray, words: NDArray | int, true_words: NDArray) -> NDArray:
    """From 0 to 1."""
    return 2 * common[..., -1] / np.maximum(words + true_words, 1)


def word_count(titles: NDArray) -> NDArray:
    return np.sum((titles != PAD) & (titles != STOP), axis=-1)
