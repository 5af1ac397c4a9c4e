"""What a network is told about each word of an application, besides which word it is.

A phrase that the claim, the abstract and the field all use is likely to be in the title.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from titlegen.data.application import PARTS, STYLES, Part, Style
from titlegen.data.features import FEATURE_SIZES, looks

_PART_SETS = 2 ** len(PARTS)
_POSITIONS, _CLAUSES = 20, 8
APPLICATION_FEATURES = {
    **{name: FEATURE_SIZES[name] for name in ("suffix", "shape", "rarity")},
    "position": len(PARTS) * _POSITIONS,
    "clause": len(PARTS) * _CLAUSES,
    "mention": 3,
    "repeats_in_claims": 10,
    "repeats_in_prose": 10,
    "pair_repeats": 8,
    "parts_with_stem": _PART_SETS,
    "openings_with_stem": _PART_SETS,
    "parts_with_pair": _PART_SETS,
    "parts_with_triple": _PART_SETS,
    "parts_present": _PART_SETS,
    "style": 1 + len(STYLES),
}
_LARGEST = np.array(list(APPLICATION_FEATURES.values())) - 1
_FIRST_ID = np.cumsum([0, *APPLICATION_FEATURES.values()])[:-1]
_BITS = 1 << np.arange(len(PARTS))
_LONGEST_OPENING = 40

Ints = NDArray[np.intp]


def describe_application(
    parts: Mapping[Part, Sequence[str]], read: Ints, ranks: NDArray[np.int32], style: Style | None
) -> NDArray[np.int32]:
    """Feature ids, [len(read), features]. Counts cover all the words of `parts`.

    `read` gives places among those words, end to end, and `ranks` their places in the vocabulary.
    """
    sizes = [len(words) for words in parts.values()]
    stems, suffixes, shapes, starts_clause = zip(
        *(looks(word) for words in parts.values() for word in words), strict=True
    )
    numbers: dict[str, int] = {}
    stem = np.array([numbers.setdefault(each, len(numbers)) for each in stems])
    part = np.repeat([PARTS.index(name) for name in parts], sizes)
    start = np.repeat(np.cumsum([0, *sizes[:-1]]), sizes)
    position = np.arange(len(stem)) - start
    clauses = np.cumsum(starts_clause)
    clause = clauses - clauses[start]
    pair = _extended(stem, stem, 1)
    is_opening = (clause == 0) & (position < _LONGEST_OPENING)
    by_stem, by_pair = _counts(stem, part), _counts(pair, part)
    columns = [
        suffixes,
        shapes,
        np.zeros_like(stem),
        part * _POSITIONS + np.minimum(2.5 * np.log2(position + 1), _POSITIONS - 1),
        part * _CLAUSES + np.minimum(clause, _CLAUSES - 1),
        _earlier_mentions(stem * len(PARTS) + part),
        by_stem[:, :2].sum(axis=1),
        by_stem[:, 2:].sum(axis=1),
        by_pair.sum(axis=1),
        (by_stem > 0) @ _BITS,
        (_counts(stem, part, is_opening) > 0) @ _BITS,
        (by_pair > 0) @ _BITS,
        (_counts(_extended(pair, stem, 2), part) > 0) @ _BITS,
        np.full_like(stem, _BITS[np.unique(part)].sum()),
        np.full_like(stem, (None, *STYLES).index(style)),
    ]
    values = np.array(columns, dtype=np.int32).T[read]
    values[:, 2] = 2 * np.log2(ranks + 1)
    return (np.minimum(values, _LARGEST) + _FIRST_ID).astype(np.int32)


def _extended(phrase: Ints, stem: Ints, length: int) -> Ints:
    """A number for the phrase one stem longer that starts at each place."""
    following = np.concatenate([stem, np.full(length, len(stem))])[length:]
    return np.unique(phrase * (len(stem) + 1) + following, return_inverse=True)[1]


def _counts(phrase: Ints, part: Ints, weights: NDArray | None = None) -> NDArray:
    """[places, parts]: how often each part has the phrase that starts at each place."""
    counts = np.bincount(phrase * len(PARTS) + part, weights, len(phrase) * len(PARTS))
    return counts.reshape(-1, len(PARTS))[phrase]


def _earlier_mentions(keys: Ints) -> Ints:
    order = np.argsort(keys, kind="stable")
    mentions = np.empty_like(keys)
    mentions[order] = np.arange(len(keys)) - keys[order].searchsorted(keys[order])
    return mentions
