"""A whole application as one sequence of ids: the opening of each part, end to end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from titlegen.data.application import Application, Part, Style
from titlegen.data.application_features import describe_application
from titlegen.data.encoding import Codec, EncodedClaim
from titlegen.data.features import Kind
from titlegen.errors import InputError

END_OF_PART = "¶"
_SHARES: dict[Part, float] = {"claim": 0.3, "claims": 0.16, "abstract": 0.32, "field": 0.22}
"""Of the sequence, when every part is there."""
_STRETCH = {0: 1.0, 1: 1.8, 2: 1.2, 3: 1.0}
"""How much more is read of the claim, abstract and field, by how many of them are there."""


class PartsCodec(Codec):
    """Reads all the parts together, be it as words or as pieces."""

    reads_applications: ClassVar[bool] = True

    def read(self, application: Application) -> EncodedClaim:
        encoded = self.encode_parts(application.words(), application.style)
        return replace(encoded, application=application)

    def encode_words(self, words: Sequence[str], kind: Kind = Kind.CLAIM) -> EncodedClaim:
        return self.encode_parts({"abstract" if kind == Kind.ABSTRACT else "claim": words})

    def encode_parts(
        self, parts: Mapping[Part, Sequence[str]], style: Style | None = None
    ) -> EncodedClaim:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class ApplicationCodec(PartsCodec):
    """`claim_limit` is the length of the whole sequence."""

    @property
    def reach(self) -> str:
        return f"{self._allowances(['claim'])['claim']} {self.unit}"

    def encode_parts(
        self, parts: Mapping[Part, Sequence[str]], style: Style | None = None
    ) -> "EncodedApplication":
        if not any(parts.values()):
            raise InputError("the claim is empty")
        allowances, marked, is_read = self._allowances(list(parts)), {}, []
        for part, own in parts.items():
            # The mark keeps a copied phrase from running on into the next part.
            opening, rest = own[: allowances[part]], own[allowances[part] :]
            marked[part] = [*opening, END_OF_PART, *rest]
            is_read += [True] * (len(opening) + 1) + [False] * len(rest)
        everything = [word for own in marked.values() for word in own]
        order = np.argsort(np.logical_not(is_read), kind="stable")
        words = [everything[place] for place in order.tolist()]
        read = order[: min(sum(is_read), self.claim_limit)]
        ids, tokens, ranks, copied = self.look_up(words[: len(read)])
        features = describe_application(marked, read, ranks, style)
        has_more = len(parts) == 1 and len(words) > len(read)
        columns = np.column_stack([ids, tokens, features])
        return EncodedApplication(self, words, columns, copied, parts, has_more, order)

    def _allowances(self, parts: Sequence[Part]) -> dict[Part, int]:
        stretch = _STRETCH[len({*parts} - {"claims"})]
        shares = {part: _SHARES[part] * (1 if part == "claims" else stretch) for part in parts}
        scale = self.claim_limit / max(1, sum(shares.values()))
        return {part: max(1, int(scale * share) - 1) for part, share in shares.items()}


@dataclass(frozen=True, eq=False)
class EncodedApplication(EncodedClaim):
    """`words` has the sequence that is read, and then the unread ends of the parts."""

    parts: Mapping[Part, Sequence[str]]
    has_more: bool
    order: NDArray[np.intp]
    """For each of `words`, its place among the parts' words and end marks, end to end."""

    def places_by_part(self) -> dict[Part, list[int]]:
        """Where each part's words are in `words`."""
        places = iter(np.argsort(self.order).tolist())
        marked = {part: [*islice(places, len(own) + 1)] for part, own in self.parts.items()}
        return {
            part: [p for p in own if self.words[p] != END_OF_PART] for part, own in marked.items()
        }

    @property
    def is_cut(self) -> bool:
        """Only a text that stands alone counts: beside others, each is meant to be read in part."""
        return self.has_more

    @property
    def claim_words(self) -> Sequence[str]:
        return self.parts.get("claim") or self.parts.get("abstract", ())
