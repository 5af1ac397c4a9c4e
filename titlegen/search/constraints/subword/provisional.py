"""The moves that stay on a beam of pieces without taking a place."""

from collections import Counter
from collections.abc import Container

import numpy as np
from numpy.typing import NDArray

from titlegen.data.vocabulary import STOP
from titlegen.data.words import fold
from titlegen.search.constraints.subword.prefix import PiecePrefixes
from titlegen.search.core.prefixes import Indices

LEAST_PROVISIONAL = 4
"""A beam has room for its width in such moves, and for this many however narrow it is."""


def provisional(
    prefixes: PiecePrefixes,
    moves: Indices,
    titles: Container,
    width: int,
) -> NDArray[np.bool_]:
    """Which moves may well come to nothing, and so must keep out no other.

    They are doubtful or dead prefixes, and other spellings of a better move or of one of `titles`.
    A row of `moves` holds a beam, owner, prefix and token. The moves of a beam come best first.
    """
    is_provisional, met = np.zeros(len(moves), dtype=bool), set()
    spare, placed = Counter[int](), Counter[int]()
    for index, (beam, owner, number, token) in enumerate(moves.tolist()):
        if spare[beam] == max(width, LEAST_PROVISIONAL) or placed[beam] == width:
            continue
        if token == STOP:
            ended = prefixes[number].ended
            assert ended
            key: tuple = (owner, ended.words)
            is_spare = key in titles
        else:
            child = prefixes[prefixes.child(number, token)]
            key = (owner, child.before.words, fold(child.text))
            is_spare = child.is_dead or child.is_doubtful
        is_provisional[index] = is_spare = is_spare or key in met
        (spare if is_spare else placed)[beam] += 1
        met.add(key)
    return is_provisional
