"""The chooser: a small network that estimates a title's ROUGE-L against the real one.

It judges each title by itself, so a title has one score whatever its rivals are.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from titlegen.data.application import PARTS, STYLES
from titlegen.data.application_encoding import END_OF_PART, EncodedApplication
from titlegen.data.encoding import TOKEN, EncodedClaim
from titlegen.runtime.stepping import Arrays
from titlegen.search import Hypothesis
from titlegen.titles.english import FUNCTION_WORDS
from titlegen.titles.overlap import stems
from titlegen.titles.style import FRAME_WORDS
from titlegen.titles.subject import NOUNS


class Chooser:
    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays

    def overlaps(
        self, claim: EncodedClaim, salience: NDArray, titles: Sequence[Hypothesis]
    ) -> NDArray[np.float32]:
        return self.from_features(features(claim, salience, titles))

    def from_features(self, rows: NDArray) -> NDArray[np.float32]:
        arrays = self._arrays
        rows = (rows - arrays["mean"]) / arrays["deviation"]
        hidden = np.tanh(rows @ arrays["hidden_kernel"] + arrays["hidden_bias"])
        logits = hidden @ arrays["output_kernel"] + arrays["output_bias"]
        return 1 / (1 + np.exp(-logits[..., 0]))

    def confidence(self, overlap: float) -> float:
        """The winner's estimate is too hopeful, as any maximum is. This line was fitted to it."""
        slope, intercept = self._arrays["calibration"]
        return float(np.clip(slope * overlap + intercept, 0, 1))


def features(claim: EncodedClaim, salience: NDArray, titles: Sequence[Hypothesis]) -> NDArray:
    """[titles, features]. `salience` is each position's chance of being a word of the title."""
    assert isinstance(claim, EncodedApplication)
    text = claim.ids[:, TOKEN]
    salience = salience[: len(text)]
    lengths = np.array([len(title.tokens) for title in titles])
    is_real = np.arange(lengths.max() + 1) < lengths[:, None]
    # Titles share most of their words, so each different token is looked up once.
    tokens, where = np.unique([t for title in titles for t in title.tokens], return_inverse=True)
    table = np.zeros(is_real.shape, dtype=np.intp)
    table[is_real] = where
    size, is_link, is_frame, is_category = np.array(
        [_traits(claim.word(token)) for token in tokens.tolist()]
    ).T
    is_at = tokens[:, None] == text
    chance = (is_at * salience).max(axis=1)
    counts = np.zeros((len(titles), len(tokens)))
    np.add.at(counts, (is_real.nonzero()[0], where), 1)
    has = counts > 0

    words = counts @ size
    right = has @ (chance * size)
    _, first = np.unique(text, return_index=True)
    salient = salience[first].sum()
    expected = salient + has @ (chance * (size - 1))
    is_missed = ~(has @ is_at)
    is_subject = has & (is_frame == 0)
    logprobs = np.maximum([title.logprob for title in titles], -40)
    columns = [
        logprobs,
        logprobs / (lengths + 1),
        np.log1p(-np.minimum(logprobs, 0)),
        words,
        np.log1p(words),
        right / np.maximum(words, 1),
        right / (expected + 1),
        right / (words + expected + 1),
        (is_subject @ (chance * size)) / np.maximum(is_subject @ size, 1),
        np.where(is_subject, chance, 1).min(axis=1),
        (is_missed * salience).max(axis=1),
        is_missed[:, first] @ salience[first],
        is_subject @ (chance == 0),
        counts @ (chance == 0),
        counts @ is_link,
        counts @ is_frame,
        counts @ is_category,
        is_category[table[:, 0]],
        is_category[table[np.arange(len(titles)), lengths - 1]],
        (counts - has) @ (1 - is_link),
        *_support(claim, is_at, table, is_real),
    ]
    style = claim.application.style
    context = [salient, *(p in claim.parts for p in PARTS), *(style == s for s in STYLES)]
    return np.hstack([np.transpose(columns), np.tile(context, (len(titles), 1))], dtype=np.float32)


def _support(
    claim: EncodedApplication, is_at: NDArray, table: NDArray, is_real: NDArray
) -> NDArray:
    """[features, titles]: the share of a title's runs of 1, 2 and 3 words that each part has."""
    ends = np.flatnonzero(claim.ids[:, TOKEN] == claim.token(END_OF_PART))
    part_at = np.minimum(ends.searchsorted(np.arange(len(claim.ids))), len(claim.parts) - 1)
    is_in_part = np.array([PARTS.index(part) for part in claim.parts])[part_at, None] == range(4)
    ones = is_at[table] & is_real[:, :, None]
    runs, shares = ones, []
    for length in (1, 2, 3):
        if length > 1:
            runs = runs[:, :-1, :-1] & ones[:, length - 1 :, length - 1 :]
        found = runs.astype(np.float32) @ is_in_part[: runs.shape[2]].astype(np.float32) > 0
        count = is_real.sum(axis=1, keepdims=True) - length + 1
        anywhere = found.any(axis=2, keepdims=True)
        missing = np.maximum(count, 0) - np.concatenate([found, anywhere], axis=2).sum(axis=1)
        shares.append(1 - missing / np.maximum(count, 1))
    return np.hstack(shares).T


@lru_cache(maxsize=20_000)
def _traits(word: str) -> tuple[int, bool, bool, bool]:
    """How many words ROUGE sees in it, and whether it is a link, of the frame, or a category."""
    folded = word.lower()
    return len(stems(word)), folded in FUNCTION_WORDS, folded in FRAME_WORDS, folded in NOUNS
