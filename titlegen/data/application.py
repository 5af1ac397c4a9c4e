"""The parts of an application that a title is drawn from. Its own title is never one."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal, Self, get_args

from titlegen.data.record import Record
from titlegen.data.words import claim_words, fold
from titlegen.errors import OptionError

Part = Literal["claim", "claims", "abstract", "field"]
PARTS: tuple[Part, ...] = get_args(Part)
Style = Literal["broad", "descriptive"]
STYLES: tuple[Style, ...] = get_args(Style)

_LONGEST_PROSE = 3000
_MOST_PREAMBLES, _PREAMBLE_WORDS, _PREAMBLE_CHARACTERS = 4, 18, 200
_PREAMBLE_END = re.compile(
    r"[:;]|,?\s(?:compris|consisting|characteri[sz]ed|wherein|where\b|in which|according to"
    r"|as (?:\w+ )?in (?:any|claim)|(?:of|in accordance with) (?:any|claim))",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Application:
    """What a model may read, and the style of title that is wanted."""

    claim: str = ""
    claims: tuple[str, ...] = ()
    """The whole set, `claim` included."""
    abstract: str = ""
    field: str = ""
    style: Style | None = None

    @classmethod
    def of(cls, record: Record, style: Style | None = None) -> Self:
        if record.is_abstract:
            return cls(abstract=record.claim, field=record.field, style=style)
        claims = record.claims or (record.claim, *record.other_claims)
        is_set = len(claims) > 1 or record.claims
        return cls(record.claim, claims if is_set else (), record.abstract, record.field, style)

    @property
    def parts(self) -> tuple[Part, ...]:
        """Those that it has. A set of one claim adds nothing to that claim."""
        return tuple(part for part in PARTS if getattr(self, part) not in ("", (), (self.claim,)))

    def only(self, parts: Collection[str]) -> Self:
        empty = type(self)()
        return replace(self, **{part: getattr(empty, part) for part in PARTS if part not in parts})

    def words(self) -> dict[Part, list[str]]:
        """Of each part that has some. The claim set is read by the preambles that it adds."""
        words: dict[Part, list[str]] = {"claim": claim_words(self.claim)}
        preambles = islice(self._other_preambles(), _MOST_PREAMBLES)
        words["claims"] = [word for preamble in preambles for word in (*preamble, ";")]
        words["abstract"] = claim_words(self.abstract[:_LONGEST_PROSE])
        words["field"] = claim_words(self.field[:_LONGEST_PROSE])
        return {part: found for part, found in words.items() if found}

    def _other_preambles(self) -> Iterator[list[str]]:
        """A dependent claim counts if it has its own subject: "A use of the dye of claim 1"."""
        openings = (_opening(claim) for claim in self.claims if claim[:4].lower() != "the ")
        known = [{*map(fold, claim_words(_opening(self.claim)))}]
        for opening in dict.fromkeys(openings):
            words = claim_words(opening)[:_PREAMBLE_WORDS]
            if not any(other.issuperset(map(fold, words)) for other in known):
                known.append({*map(fold, words)})
                yield words


def parts_named(names: Sequence[str]) -> tuple[Part, ...]:
    """A name may be a list in itself: "claim,abstract"."""
    listed = " ".join(names).lower().replace(",", " ").split()
    if unknown := [name for name in listed or names if name not in PARTS]:
        raise OptionError(f"--read takes some of {', '.join(PARTS)}, not {unknown[0]!r:.60}")
    return tuple(part for part in PARTS if part in listed)


def _opening(claim: str) -> str:
    return _PREAMBLE_END.split(claim[:_PREAMBLE_CHARACTERS], maxsplit=1)[0]
