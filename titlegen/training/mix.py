"""Which texts of each patent are trained on, and how often: the `[mix]` of a config."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from titlegen.data.application import Application, Part, Style
from titlegen.data.application_encoding import PartsCodec
from titlegen.data.encoding import Codec, EncodedClaim
from titlegen.data.features import Kind
from titlegen.data.pairs import claim_key
from titlegen.data.record import Record
from titlegen.data.scratch import Table
from titlegen.data.words import claim_words, title_words
from titlegen.titles.style import style_of
from titlegen.training.config import MixSettings

_STYLE_TOLD = 0.35
_MOST_OTHER_CLAIMS = 3


class Text(Protocol):
    """Something to read, with its title."""

    @property
    def title(self) -> list[str]: ...
    @property
    def share(self) -> float:
        """The chance that an epoch draws it."""

    @property
    def vocabulary_words(self) -> Sequence[str]:
        """Those that count towards the vocabulary: none, if another text has them."""

    def encode(self, codec: Codec) -> EncodedClaim: ...


class ClaimText(NamedTuple):
    words: list[str]
    title: list[str]
    kind: Kind
    share: float

    @property
    def vocabulary_words(self) -> Sequence[str]:
        return () if self.kind == Kind.OTHER_CLAIM else self.words

    def encode(self, codec: Codec) -> EncodedClaim:
        return codec.encode_words(self.words, self.kind)


class ApplicationText(NamedTuple):
    parts: Mapping[Part, list[str]]
    title: list[str]
    style: Style | None
    share: float
    is_whole: bool

    @property
    def vocabulary_words(self) -> Sequence[str]:
        return [word for words in self.parts.values() for word in words] if self.is_whole else ()

    def encode(self, codec: Codec) -> EncodedClaim:
        assert isinstance(codec, PartsCodec)
        return codec.encode_parts(self.parts, self.style)


def texts(pairs: Iterable[Record], mix: MixSettings, reader: type[Codec]) -> Iterator[Text]:
    """Each distinct text for a model that reads as `reader` does."""
    make = _application_texts if reader.reads_applications else _claim_texts
    return make(_weighted(pairs, mix), mix)


def _weighted(pairs: Iterable[Record], mix: MixSettings) -> Iterator[tuple[Record, bytes, float]]:
    """Each pair with a key of its title, and the share of its source."""
    # Rows with one title are taken for one patent, which a second file may give without its source.
    source_shares, title_counts = Table[float](), Table[int]()
    for pair in pairs:
        patent = claim_key(pair.title or "")
        if "source" in pair.labels:
            source_shares[patent] = mix.sources.get(pair.labels["source"], 1.0)
        title_counts[patent] = count = title_counts.get(patent, 0) + 1
        if count <= (mix.most_per_title or count):
            yield pair, patent, source_shares.get(patent, 1.0)


def _claim_texts(pairs: Iterable[tuple[Record, bytes, float]], mix: MixSettings) -> Iterator[Text]:
    seen = Table[int]()
    for row, (pair, patent, source_share) in enumerate(pairs):
        title = title_words(pair.title or "")
        own = (Kind.ABSTRACT, mix.abstracts) if pair.is_abstract else (Kind.CLAIM, mix.whole)
        other = (Kind.OTHER_CLAIM, mix.other_claims)
        others = [(claim, other) for claim in pair.other_claims[:_MOST_OTHER_CLAIMS]]
        for text, (kind, share) in [(pair.claim, own), *others]:
            share *= source_share
            if share and seen.add(claim_key(text) + patent, row) and (words := claim_words(text)):
                yield ClaimText(words, title, kind, share)


def _application_texts(
    pairs: Iterable[tuple[Record, bytes, float]], mix: MixSettings
) -> Iterator[Text]:
    """Each application whole, as its claim alone, and as some of its parts."""
    seen = Table[int]()
    for row, (pair, patent, source_share) in enumerate(pairs):
        key = claim_key(pair.claim[:300]) + patent
        if not seen.add(key, row):
            continue
        whole, title = Application.of(pair).words(), title_words(pair.title or "")
        chance = random.Random(key)
        subsets = {tuple(whole): mix.abstracts if pair.is_abstract else mix.whole}
        if "claim" in whole:
            subsets.setdefault(("claim",), mix.claim_alone)
        some = tuple(part for part in whole if chance.random() < 0.6)
        if {*some} - {"claims"}:
            subsets.setdefault(some, mix.some_parts)
        for subset, share in subsets.items():
            style = style_of(title) if chance.random() < _STYLE_TOLD else None
            if share := share * source_share:
                parts = {part: whole[part] for part in subset}
                yield ApplicationText(parts, title, style, share, parts.keys() == whole.keys())
