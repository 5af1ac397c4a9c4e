"""A whole application in T5's pieces: the opening of each part, under its name."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from titlegen.data.application import Part, Style
from titlegen.data.application_encoding import PartsCodec
from titlegen.data.keywords import keyword_places, prose_places
from titlegen.data.pieces import PieceClaim, PieceCodec
from titlegen.data.vocabulary import STOP
from titlegen.errors import InputError

_NAMES: dict[Part, str] = {
    "claim": "claim:",
    "claims": "also:",
    "abstract": "abstract:",
    "field": "field:",
}
_SHARES: dict[Part, float] = {"claims": 0.14, "field": 0.3, "abstract": 0.3, "claim": 0.26}
"""Of the sequence. What one part leaves unused goes to those after it."""
_SHARE_ALONE = 0.8
_PROMPTS: dict[Style | None, str] = {None: "", "broad": "short", "descriptive": "detailed"}


@dataclass(frozen=True, eq=False)
class ApplicationPieceCodec(PartsCodec, PieceCodec):
    """`claim_limit` is the length of the whole sequence."""

    @property
    def reach(self) -> str:
        return f"{int(_SHARE_ALONE * self.claim_limit)} {self.unit}"

    def encode_parts(
        self, parts: Mapping[Part, Sequence[str]], style: Style | None = None
    ) -> "PieceApplication":
        if not any(parts.values()):
            raise InputError("the claim is empty")
        tokens = list(self.split(_PROMPTS[style]))
        places = [-1] * len(tokens)
        limit = int(self.claim_limit * (_SHARE_ALONE if len(parts) == 1 else 1)) - len(tokens) - 1
        whole = {part: list(islice(self._pieces(part, parts[part]), limit + 1)) for part in parts}
        words: list[str] = []
        allowances = _allowances({part: len(pieces) for part, pieces in whole.items()}, limit)
        for part, pieces in whole.items():
            for token, place in pieces[: allowances[part]]:
                tokens.append(token)
                places.append(len(words) + place if place >= 0 else -1)
            words += parts[part]
        has_more = len(parts) == 1 and any(len(pieces) > limit for pieces in whole.values())
        ids = np.array([*tokens, STOP], dtype=np.int32)[:, None]
        return PieceApplication(self, words, ids, {}, [*places, -1], has_more, parts)

    def _pieces(self, part: Part, words: Sequence[str]) -> Iterator[tuple[int, int]]:
        yield from ((token, -1) for token in self.split(_NAMES[part]))
        chosen: Iterable[int] = keyword_places(words) if part == "claim" else prose_places(words)
        yield from self.pieces_at(words, chosen)


def piece_codec(reads_applications: bool) -> type[PieceCodec]:
    return ApplicationPieceCodec if reads_applications else PieceCodec


def _allowances(lengths: Mapping[Part, int], limit: int) -> dict[Part, int]:
    allowances: dict[Part, int] = {}
    waiting = [part for part in _SHARES if part in lengths]
    while waiting:
        share = _SHARES[waiting[0]] / sum(_SHARES[part] for part in waiting)
        part = waiting.pop(0)
        allowances[part] = min(lengths[part], round(limit * share))
        limit -= allowances[part]
    return allowances


@dataclass(frozen=True, eq=False)
class PieceApplication(PieceClaim):
    """`words` has the parts, whole and end to end."""

    parts: Mapping[Part, Sequence[str]]

    def places_by_part(self) -> dict[Part, list[int]]:
        places = iter(range(len(self.words)))
        return {part: [*islice(places, len(own))] for part, own in self.parts.items()}

    @property
    def claim_words(self) -> Sequence[str]:
        return self.parts.get("claim") or self.parts.get("abstract", ())
