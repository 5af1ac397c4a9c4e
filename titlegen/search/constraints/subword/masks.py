"""The rules as masks, for a model whose tokens are pieces of words."""

from collections.abc import Container, Sequence
from functools import reduce
from itertools import chain
from typing import cast

import numpy as np
from numpy.typing import NDArray

from titlegen.data.encoding import EncodedClaim
from titlegen.data.pieces import PieceCodec
from titlegen.data.vocabulary import STOP
from titlegen.data.words import fold
from titlegen.search.constraints.masks import Masks
from titlegen.search.constraints.subword.alphabet import alphabet
from titlegen.search.constraints.subword.lookahead import Lookahead
from titlegen.search.constraints.subword.prefix import PiecePrefix, PiecePrefixes, is_tight
from titlegen.search.constraints.subword.provisional import LEAST_PROVISIONAL, provisional
from titlegen.search.constraints.wording import Rules
from titlegen.search.core.prefixes import Indices, Moves, Prefixes
from titlegen.search.model import Decoder
from titlegen.search.settings import Settings

_LAST_WORD_SHARE = 6  # One part in this many of a title's pieces is kept for ending it.
# A search that splits its chances would seldom get through a long word on even odds a piece.
_LOG_ODDS = 5.0
_VETTED_IF_SPLIT = 4


class PieceMasks(Masks):
    least_children = LEAST_PROVISIONAL + 2  # With an ending, and one to go on with.

    def __init__(self, claims: Sequence[EncodedClaim], options: Settings, infdec: Decoder) -> None:
        self._codec = codec = cast(PieceCodec, claims[0].codec)
        self._alphabet, self._options, method = alphabet(codec), options, options.method
        self.word_ends = self._alphabet.only_ending, self._alphabet.only_inside
        self._full_boost = _LOG_ODDS if method.splits_chances else 0.0
        # The room for pieces doesn't depend on the claims, so that a batch can't change a title.
        a_word = codec.longest_title // codec.title_limit
        usual = a_word * max(options.max_length or 0, codec.title_limit)
        given = sum(map(len, map(codec.split, chain(options.prefix_words, *options.required))))
        owed_words = max(0, options.min_length - 1) + sum(map(len, options.required))
        room = usual + given + a_word * owed_words
        self.steps = room + 1
        rules = [Rules(claim, options) for claim in claims]
        self._prefixes = PiecePrefixes(rules, self._alphabet, usual - usual // _LAST_WORD_SHARE)
        vetted = 0 if method.keeps_rivals else _VETTED_IF_SPLIT if method.splits_chances else 1
        self._lookahead = Lookahead(self._prefixes, infdec, room, vetted)

    def apply(self, prefixes: Prefixes, logprobs: NDArray) -> None:
        self._lookahead.apply(prefixes.progress.tolist(), prefixes.state, logprobs)

    def advance(self, progress: Indices, tokens: Indices) -> Indices:
        return np.fromiter(map(self._prefixes.child, progress.tolist(), tokens.tolist()), np.intp)

    def finishes(self, owner: int, tokens: Sequence[int]) -> bool:
        ended = self._prefixes[reduce(self._prefixes.child, tokens, owner)].ended
        return self._options.must_finish or not (ended and ended.is_full)

    def spelling(self, tokens: tuple[int, ...]) -> tuple[str, ...]:
        return tuple(map(fold, self._codec.join(tokens)))

    def distances(self, progress: Indices, tokens: Indices | None = None) -> Indices:
        prefixes = [self._prefixes[number] for number in progress.tolist()]
        if tokens is None:
            pairs = [prefix.distance() for prefix in prefixes]
        else:
            pairs = list(map(self._distance_after, prefixes, tokens.tolist()))
        return np.array(pairs, dtype=np.intp).reshape(-1, 2) @ (self.steps, 1)

    def provisional(
        self, parents: Prefixes, moves: Moves, beams: Indices, titles: Container
    ) -> NDArray[np.bool_]:
        columns = [beams, parents.owners[moves.rows], parents.progress[moves.rows], moves.tokens]
        return provisional(self._prefixes, np.column_stack(columns), titles, self._options.width)

    def _boosts(self, number: int, logprobs: NDArray, stop: float) -> dict[int, float]:
        prefix, only_ending = self._prefixes[number], self._alphabet.only_ending
        boosts: dict[int, float] = {}
        if ended := prefix.ended:
            is_due = is_tight(ended) or ended.is_mid_phrase
            firsts = (prefix.spellings.required[word][0] for word in ended.helpful)
            boosts |= dict.fromkeys(firsts, self._full_boost if is_due else stop)
            # The model may be about to make "cellular" of a required "cell".
            if prefix.has_helped and not is_due and only_ending[logprobs.argmax()] < 0:
                boosts[int((logprobs + only_ending).argmax())] = self._full_boost
        return boosts | {rest[0]: self._full_boost for _, rest in prefix.begun()}

    def _distance_after(self, prefix: PiecePrefix, token: int) -> tuple[int, int]:
        """A masked token may have any."""
        opens = self._alphabet.opens
        if not STOP < token < len(opens) or (opens[token] and not prefix.ended):
            return 0, 0
        return self._prefixes.after(prefix, token).distance()
