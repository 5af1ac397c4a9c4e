"""The rules as masks, for a model whose tokens are whole words."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from titlegen.data.encoding import Codec, EncodedClaim
from titlegen.data.vocabulary import MARKERS, STOP
from titlegen.data.words import fold
from titlegen.search.constraints.masks import Masks
from titlegen.search.constraints.wording import Rules
from titlegen.search.core.columns import Columns
from titlegen.search.core.prefixes import Indices, Prefixes
from titlegen.search.settings import Settings


class WordMasks(Masks):
    def __init__(self, claims: Sequence[EncodedClaim], options: Settings, columns: Columns) -> None:
        rules = [Rules(claim, options) for claim in claims]
        self._columns, self._wordings = columns, [each.empty() for each in rules]
        self._tokens = [cache(claim.token) for claim in claims]
        filtered = np.full((len(claims), max(c.token_count for c in claims)), -np.inf, np.float32)
        for row, each in zip(filtered, rules, strict=True):
            row[_admitted(each)] = 0
        self._filtered = columns.narrowed(filtered)
        self._longest = [max(map(len, [*c.copied, *c.supplied, _longest(c.codec)])) for c in claims]
        self.steps = self._wordings[0].limit + options.must_finish

    def apply(self, prefixes: Prefixes, logprobs: NDArray) -> None:
        owners = prefixes.owners
        rows: list[int] = []
        barred: list[int] = []
        for row, (owner, number) in enumerate(
            zip(owners.tolist(), prefixes.progress.tolist(), strict=True)
        ):
            wording, token = self._wordings[number], self._tokens[owner]
            logprobs[row] += self._filtered[owner]
            if (only := wording.only) is not None:
                self._keep(logprobs, row, owners, [STOP, *map(token, only)])
            if wording.room < self._longest[owner]:
                barred += _longer_than(wording.room, wording.rules.claim)
            barred += map(token, wording.barred)
            barred += map(token, wording.barred_last)
            if not wording.may_close:
                barred.append(STOP)
            rows += [row] * (len(barred) - len(rows))
        cells = np.array([rows, barred], dtype=np.intp)
        self._columns.write(logprobs, cells[0], owners[cells[0]], cells[1, :, None])

    def advance(self, progress: Indices, tokens: Indices) -> Indices:
        first = len(self._wordings)
        for number, token in zip(progress.tolist(), tokens.tolist(), strict=True):
            wording = self._wordings[number]
            self._wordings.append(wording.after(fold(wording.rules.claim.word(token))))
        return np.arange(first, len(self._wordings))

    def distances(self, progress: Indices, tokens: Indices | None = None) -> Indices:
        if tokens is None:
            return np.array([self._wordings[number].missing for number in progress.tolist()])
        after = cache(self._distances_after)
        pairs = zip(map(after, progress.tolist()), tokens.tolist(), strict=True)
        return np.array([ways.get(token, ways[None]) for ways, token in pairs], dtype=np.intp)

    def _distances_after(self, number: int) -> dict[int | None, int]:
        """By each required word's token, and by `None` for any other."""
        wording = self._wordings[number]
        token, words = wording.rules.claim.token, wording.rules.required.symbols
        ways = {token(word): wording.missing_after(word) for word in words}
        return ways | {None: wording.missing_after("")}

    def _boosts(self, number: int, logprobs: NDArray, stop: float) -> dict[int, float]:
        wording = self._wordings[number]
        token, words = wording.rules.claim.token, wording.rules.required.symbols
        boosts = dict.fromkeys(words, -np.inf)
        boosts |= dict.fromkeys(wording.helpful, 0.0 if wording.is_mid_phrase else stop)
        return {token(word): boost for word, boost in boosts.items()}

    def _keep(self, logprobs: NDArray, row: int, owners: Indices, tokens: list[int]) -> None:
        place = np.array([row]), owners[[row]], np.array([tokens])
        kept = self._columns.read(logprobs, *place)
        logprobs[row] = -np.inf
        self._columns.write(logprobs, *place, kept)


def _admitted(rules: Rules) -> Indices:
    """`STOP`, and the tokens of the words that pass every filter."""
    claim, codec = rules.claim, rules.claim.codec
    own = {**claim.supplied_tokens, **claim.copied}
    is_admitted = np.ones(codec.writable, dtype=bool)
    for rule in rules.filters:
        numbers, table = _keys_of_vocabulary(codec, rule.keys)
        is_allowed = np.zeros(len(numbers) + 1, dtype=bool)
        is_allowed[[0, *map(numbers.__getitem__, numbers.keys() & rule.allowed)]] = True
        is_admitted &= is_allowed.take(table).all(axis=0)
        own = {word: token for word, token in own.items() if rule.admits(word)}
    is_admitted[:STOP], is_admitted[STOP] = False, True
    tokens = [token for word, token in own.items() if claim.token(word) == token]
    return np.append(np.flatnonzero(is_admitted), np.array(tokens, dtype=np.intp))


def _longer_than(room: float, claim: EncodedClaim) -> list[int]:
    known = claim.codec.vocabulary.words[len(MARKERS) : claim.codec.writable]
    return [
        claim.token(word) for word in (*known, *claim.copied, *claim.supplied) if len(word) > room
    ]


@lru_cache(maxsize=8)
def _longest(codec: Codec) -> str:
    return max(codec.vocabulary.words[: codec.writable], key=len)


@lru_cache(maxsize=16)
def _keys_of_vocabulary(
    codec: Codec, keys: Callable[[str], Collection[str]]
) -> tuple[dict[str, int], Indices]:
    """A number for each key, and [keys of a word, tokens] with those numbers, filled up with 0."""
    numbers: dict[str, int] = {}
    rows = [
        [numbers.setdefault(key, len(numbers) + 1) for key in keys(fold(word))]
        for word in codec.vocabulary.words[: codec.writable]
    ]
    width = max(map(len, rows))
    return numbers, np.array([row + [0] * (width - len(row)) for row in rows], np.intp).T.copy()
