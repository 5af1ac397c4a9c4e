"""All that the pictures show of one prediction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from titlegen.data.encoding import TOKEN, WORD, EncodedClaim
from titlegen.data.record import Record
from titlegen.data.vocabulary import START, STOP, UNKNOWN
from titlegen.data.words import title_words
from titlegen.errors import InputError
from titlegen.pictures.tracing import Trace
from titlegen.runtime.results import Prediction, Title
from titlegen.runtime.titler import Titler
from titlegen.search.core.forcing import Path
from titlegen.search.core.supplied import decoder_for
from titlegen.search.settings import Settings

MOST_TITLES = 10
END = "end"


@dataclass(frozen=True)
class Word:
    """A word of a title, or the title's end. It may take the model several steps."""

    text: str
    probability: float
    attention: NDArray | None
    """For each word of the claim."""
    copied: float | None
    """The share of `probability` that comes from copying, if the model can copy."""
    is_end: bool


@dataclass(frozen=True)
class Account:
    title: Title
    path: Path
    words: Sequence[Word]


@dataclass(frozen=True)
class Explanation:
    prediction: Prediction
    claim: EncodedClaim
    options: Settings
    trace: Trace
    accounts: Sequence[Account]
    """For the first `MOST_TITLES` titles."""
    model_name: str | None = None


def explanation(model: Titler, claim: str | Record, **options: Any) -> Explanation:
    """Watch `model.predict(claim, **options)`."""
    if not isinstance(claim, str | Record):
        raise InputError(f"explain takes the text of one claim, not {type(claim).__name__}")
    trace = Trace()
    prediction = model.predict(claim, observer=trace, **options)
    (encoded,) = trace.space.claims
    paths = {-cost: path for path, cost in trace.finished.items()}
    accounts = []
    for title in prediction.titles[:MOST_TITLES]:
        # Words can be spelt in tokens in several ways, so the search's own are best.
        tokens = encoded.title_tokens(title_words(title.title))
        path = paths.get(title.logprob) or (*tokens, *[STOP] * title.finished)
        accounts.append(Account(title, path, list(_words(model, encoded, title, path))))
    return Explanation(prediction, encoded, trace.space.options, trace, accounts)


def places(claim: EncodedClaim) -> NDArray[np.intp]:
    """For each position that the model reads, the word of the claim that it is from, or -1."""
    if not hasattr(claim, "places"):
        return np.arange(len(claim.ids))
    # A piece that is only a space says nothing of its word, and is where idle attention rests.
    is_blank = [not claim.title_words([token]) for token in claim.ids[:, WORD].tolist()]
    return np.where(is_blank, -1, claim.places)


def _words(model: Titler, claim: EncodedClaim, title: Title, path: Path) -> Iterator[Word]:
    probabilities, attentions, copies = zip(*_steps(model, claim, path), strict=True)
    tokens = path[: len(path) - title.finished]
    texts, printed = claim.title_words(tokens), title_words(title.title)
    texts = [*(printed if len(printed) == len(texts) else texts), END]
    spans = [*_word_spans(claim, tokens), *[slice(len(tokens), None)] * title.finished]
    bins = places(claim) + 1
    for text, span in zip(texts, spans, strict=False):
        attention = None
        if attentions[0] is not None:
            weights = np.mean(attentions[span], axis=0)
            attention = np.bincount(bins, weights, len(claim.words) + 1)[1:]
        probability = float(np.prod(probabilities[span]))
        yield Word(text, probability, attention, copies[span.start], span.stop is None)


def _steps(
    model: Titler, claim: EncodedClaim, path: Path
) -> Iterator[tuple[float, NDArray | None, float | None]]:
    """Each token's probability, attention and copied share, by teacher forcing."""
    infdec, state = decoder_for(model.infdec, [claim]), model.infenc.predict(claim.ids[None])
    for last, token in zip((START, *path), path, strict=False):
        step, copied = infdec.predict([last], state), None
        probability = float(np.exp(step.logprobs[0, token], dtype=np.float64))
        attention = None if step.attention is None else step.attention[0, : len(claim.ids)]
        if claim.codec.copies and attention is not None:
            known = last if last < claim.codec.token_count else UNKNOWN
            gate = np.exp(model.infdec.advance([known], state)[0]["log_gate"]).item()
            by_copying = (1 - gate) * float(attention[claim.ids[:, TOKEN] == token].sum())
            copied = min(by_copying / probability, 1.0) if probability else 0.0
        yield probability, attention, copied
        state = step.state


def _word_spans(claim: EncodedClaim, tokens: Path) -> Iterator[slice]:
    """A word ends where the title can be cut in two and still have as many words."""
    start = 0
    for stop in range(1, len(tokens) + 1):
        head, tail, both = (
            len(claim.title_words(part))
            for part in (tokens[start:stop], tokens[stop:], tokens[start:])
        )
        if head and head + tail == both:
            yield slice(start, stop)
            start = stop
