"""The pairs of a training run, read from files and turned into examples, all kept on disk."""

import logging
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from os import PathLike, fspath
from typing import NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from titlegen.data.application import Application
from titlegen.data.encoding import Codec, EncodedClaim
from titlegen.data.pairs import claim_key, fingerprint, split
from titlegen.data.readers import ReadOptions, read_records
from titlegen.data.record import Record
from titlegen.data.scratch import Spool
from titlegen.data.vocabulary import MARKERS, STOP, Vocabulary
from titlegen.data.words import claim_words, title_words
from titlegen.errors import InputError
from titlegen.models.architectures import ARCHITECTURES
from titlegen.training.config import Config
from titlegen.training.mix import Text, texts

log = logging.getLogger(__name__)

Item = TypeVar("Item")
REPORT_SECONDS = 20
FEWEST_HELD_OUT = 200
_HELD_OUT_ONE_IN, _MOST_HELD_OUT = 11, 3000


class Example(NamedTuple):
    ids: NDArray[np.int32]
    title: NDArray[np.int32]
    """Ends with `STOP`, unless the title was cut."""
    share: float
    """The chance that an epoch draws it."""
    is_cut: bool


class _Examples(Spool[Example]):
    @cached_property
    def outline(self) -> NDArray[np.void]:
        return _measure(self)


def outline(examples: Sequence[Example]) -> NDArray[np.void]:
    """All that is needed to plan batches, in 14 bytes an example."""
    return examples.outline if isinstance(examples, _Examples) else _measure(examples)


def _measure(examples: Sequence[Example]) -> NDArray[np.void]:
    rows = (
        (len(each.ids), len(each.title), each.share, each.is_cut, each.title[-1] != STOP)
        for each in examples
    )
    columns = [
        ("claim_length", "i2"),
        ("title_length", "i2"),
        ("share", "f8"),
        ("is_cut", "?"),
        ("is_title_cut", "?"),
    ]
    return np.fromiter(rows, columns, len(examples))


@dataclass(frozen=True)
class Corpus:
    train: Sequence[Record]
    valid: Sequence[Record]
    seed: int = 0
    """The run's, for all that is drawn from the pairs."""

    @classmethod
    def read(
        cls,
        data: Sequence[str | PathLike[str]],
        valid: str | PathLike[str] | None,
        seed: int,
        reading: ReadOptions,
    ) -> Self:
        pairs = read_pairs(data, reading)
        if valid is None:
            return cls(*split(pairs, seed), seed)
        return cls(pairs, read_pairs([valid], reading), seed)

    @cached_property
    def held_out(self) -> list[Record]:
        """What the chooser learns from. A run that builds it hides these from the network."""
        claims = (pair for pair in self.train if not pair.is_abstract)
        drawn = (pair for pair in claims if _title_key(pair)[0] % _HELD_OUT_ONE_IN == 0)
        pairs = list(islice(drawn, _MOST_HELD_OUT))
        return pairs if len(pairs) >= FEWEST_HELD_OUT else []

    def describe(self) -> dict[str, str | int]:
        return {
            "fingerprint": fingerprint(chain(self.train, self.valid)),
            "train_pairs": len(self.train),
            "valid_pairs": len(self.valid),
        }

    def prepare(
        self, config: Config, codec: Codec | None = None
    ) -> tuple[Codec, Sequence[Example], Sequence[Example]]:
        """The codec, new unless one is given, and the training and validation examples."""
        pairs: Iterable[Record] = self.train
        if "chooser" in config.parts:
            unseen = set(map(_title_key, self.held_out))
            pairs = (pair for pair in pairs if _title_key(pair) not in unseen)
        reader = type(codec) if codec else ARCHITECTURES[config.architecture].codec_class
        drawn: Iterable[Text] = texts(pairs, config.mix, reader)
        if codec is None:
            # Splitting into words is too slow to do twice.
            drawn = Spool(_reporting(drawn, "Texts split into words"))
            codec = _fit_codec(_reporting(drawn, "Texts counted for the vocabulary"), config)
        train = _Examples(
            _example(text.encode(codec), text.title, text.share)
            for text in _reporting(drawn, "Texts encoded")
        )
        if not train:
            raise InputError("the config's [mix] gives every training pair a share of 0")
        log.info(
            "Pairs: %s to train on, %s to validate on.", f"{len(train):,}", f"{len(self.valid):,}"
        )
        if cut := np.count_nonzero(train.outline["is_cut"]):
            log.info("Claims cut to their first %s: %s.", codec.reach, f"{cut:,}")
        if cut := np.count_nonzero(train.outline["is_title_cut"]):
            limit = f"{codec.longest_title} {codec.unit}"
            log.warning(
                "Titles cut to their first %s: %s. See text.title_words.", limit, f"{cut:,}"
            )
        return codec, train, examples(codec, self.valid)


def examples(codec: Codec, pairs: Iterable[Record]) -> Sequence[Example]:
    """One example for each pair, read as prediction would read it."""
    return _Examples(
        _example(codec.read(Application.of(pair)), title_words(pair.title or "")) for pair in pairs
    )


def read_pairs(sources: Sequence[str | PathLike[str]], reading: ReadOptions) -> Sequence[Record]:
    pairs = Spool[Record]()
    for source in sources:
        before, skipped, first_skipped = len(pairs), 0, ""
        for record in _reporting(read_records(fspath(source), reading), f"Rows of {source}"):
            if why := _problem(record):
                skipped, first_skipped = skipped + 1, first_skipped or f"{record.id}: {why}"
            else:
                pairs.append(record)
        if len(pairs) == before:
            example = f" ({first_skipped})" if skipped else ""
            raise InputError(f"{source} has no pair of a claim and a title{example}")
        if skipped:
            log.warning("Skipped %d rows of %s, such as %s.", skipped, source, first_skipped)
    return pairs


def _problem(record: Record) -> str | None:
    if record.error:
        return record.error
    if not title_words(record.title or ""):
        return "no title"
    return None if claim_words(record.claim[:1000]) else "the claim is empty"


def _title_key(pair: Record) -> bytes:
    return claim_key(pair.title or "")


def _reporting(items: Iterable[Item], done: str) -> Iterator[Item]:
    """A log has no progress bar, and a large corpus takes minutes."""
    reported = time.monotonic()
    for count, item in enumerate(items, 1):
        yield item
        if time.monotonic() - reported > REPORT_SECONDS:
            log.info("%s so far: %s.", done, f"{count:,}")
            reported = time.monotonic()


def _fit_codec(texts: Iterable[Text], config: Config) -> Codec:
    sizes, network = config.text, ARCHITECTURES[config.architecture]
    pairs = ((words, text.title) for text in texts if (words := text.vocabulary_words))
    vocabulary = Vocabulary.fit(pairs, sizes.vocabulary_words)
    writable = min(len(vocabulary), len(MARKERS) + sizes.writable_words)
    limits = sizes.claim_words, sizes.title_words, writable
    return network.codec_class(vocabulary, *limits, network.copies)


def _example(claim: EncodedClaim, title: Sequence[str], share: float = 1) -> Example:
    tokens = [*claim.title_tokens(title), STOP]
    if len(tokens) - 1 > claim.codec.longest_title:
        tokens = tokens[: claim.codec.longest_title]
    return Example(claim.ids, np.array(tokens, dtype=np.int32), share, claim.is_cut)
