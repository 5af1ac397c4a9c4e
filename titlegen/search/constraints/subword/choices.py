"""The pieces that the rules let follow one prefix."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from titlegen.data.vocabulary import STOP
from titlegen.data.words import fold
from titlegen.search.constraints.subword.alphabet import Alphabet
from titlegen.search.constraints.subword.prefix import PiecePrefix, is_tight

_ENOUGH, _MOST_READ, _REACH = 10, 200, 10.0


def mask(row: NDArray, prefix: PiecePrefix, alphabet: Alphabet, room: int) -> None:
    """A word is known only once the next one opens or the title stops, so that is what is masked.

    At the length limit `STOP` stands for the cut, which costs nothing. `room` is in pieces.
    """
    before, ended = prefix.before, prefix.ended
    given, has_room = prefix.spellings.prefix, prefix.length < room
    if prefix.length < len(given):
        due = given[prefix.length]
        _keep(row, [due] if has_room and (ended or not alphabet.opens[due]) else [])
        return
    # A model that never ends its word must still give a title.
    is_runaway = prefix.is_runaway(room)
    stop = row[STOP] if ended and ended.may_close else -np.inf
    if ended and ended.is_full and not ended.rules.options.must_finish:
        stop = 0 if is_runaway or _is_whole(prefix, row, alphabet) else -np.inf
    may_open = has_room and ended is not None and not ended.is_full
    may_grow = has_room and prefix.length > len(given) and not is_runaway and prefix.can_grow

    forced: list[int] = []
    if ended and may_open and is_tight(ended):
        forced += (token for word in ended.helpful for token in alphabet.starts(word, True))
        may_open = False
    if may_grow and is_tight(before):
        text = fold(prefix.text)
        rests = (word[len(text) :] for word in before.helpful if word.startswith(text))
        forced += (token for rest in rests for token in alphabet.starts(rest, False))
        may_grow = False
    if not (may_open or may_grow):
        _keep(row, forced)
    elif not (may_open and may_grow):
        kept = row[forced]
        row += alphabet.only_ending if may_open else alphabet.only_inside
        row[forced] = kept
    row[STOP] = stop
    if starts := before.rules.starts:
        _mask_dead_ends(row, prefix, alphabet, starts)


def _mask_dead_ends(
    row: NDArray, prefix: PiecePrefix, alphabet: Alphabet, starts: Callable[[str], bool]
) -> None:
    """The likeliest pieces are read, until enough lead on. Other dead ends show a step later."""
    likely = np.flatnonzero(row > row.max() - _REACH)
    if len(likely) > _MOST_READ:
        likely = likely[np.argpartition(row[likely], -_MOST_READ)[-_MOST_READ:]]
    alive = 0
    for token in likely[np.argsort(-row[likely])].tolist():
        text = alphabet.texts[token]
        if token > STOP and not starts(fold(text if alphabet.opens[token] else prefix.text + text)):
            row[token] = -np.inf
        elif (alive := alive + 1) == _ENOUGH:
            return


def _is_whole(prefix: PiecePrefix, row: NDArray, alphabet: Alphabet) -> bool:
    """Whether the drafter gave the last word, or the model is likelier to end it than not."""
    if prefix.has_helped or prefix.length == len(prefix.spellings.prefix):
        return True
    chances = np.exp(row)
    return bool(2 * chances @ (alphabet.only_ending == 0) >= chances.sum())


def _keep(row: NDArray, tokens: list[int]) -> None:
    kept = row[tokens]
    row[:] = -np.inf
    row[tokens] = kept
