"""Teaches the chooser on the network's titles for applications that it has never seen."""

import logging
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import keras
import numpy as np
from keras import layers, ops
from numpy.typing import NDArray

from titlegen.data.application import Application
from titlegen.data.encoding import pad
from titlegen.data.record import Record
from titlegen.data.words import title_words
from titlegen.evaluation.metrics import rouge_l
from titlegen.models.graphs import Tensor
from titlegen.runtime.parts.chooser import Chooser, features
from titlegen.runtime.stepping import Arrays
from titlegen.runtime.titler import Titler
from titlegen.search import pipeline
from titlegen.titles.style import style_of
from titlegen.training.parts.fitting import dense_arrays, fit
from titlegen.training.parts.material import MOST_VALID, Material

log = logging.getLogger(__name__)

_UNITS, _EPOCHS, _LEARNING_RATE = 32, 40, 0.01
_RANKING_WEIGHT = 4
_BATCH = 32


class Lists(NamedTuple):
    """Each application's candidates. An overlap of -1 pads a short list."""

    features: NDArray[np.float32]
    overlaps: NDArray[np.float32]


def build(material: Material) -> Arrays:
    corpus, model = material.corpus, material.model
    train = candidates(model, _readings(corpus.held_out, material.seed))
    valid = [(Application.of(pair), pair.title or "") for pair in corpus.valid[:MOST_VALID]]
    return calibrated(learn(train, material.seed), candidates(model, valid))


def learn(train: Lists, seed: int) -> dict[str, NDArray]:
    rows = train.features[train.overlaps >= 0]
    mean, deviation = np.array([rows.mean(axis=0), rows.std(axis=0) + 0.01], dtype=np.float16)
    inputs = (train.features - mean) / deviation
    keras.utils.set_random_seed(seed)
    decay = keras.regularizers.L2(2e-4)
    hidden = layers.Dense(_UNITS, activation="tanh", kernel_regularizer=decay)
    output = layers.Dense(1, activation="sigmoid", kernel_regularizer=decay)
    network = keras.Sequential([keras.Input(inputs.shape[1:]), hidden, output])

    def batch(lists: NDArray[np.intp]) -> tuple[NDArray, NDArray]:
        return inputs[lists], train.overlaps[lists, :, None]

    fit(network, _loss, batch, len(inputs), _EPOCHS, _LEARNING_RATE, seed)
    return dense_arrays(hidden=hidden, output=output) | {"mean": mean, "deviation": deviation}


def calibrated(arrays: dict[str, NDArray], valid: Lists) -> Arrays:
    guesses = np.where(valid.overlaps >= 0, Chooser(arrays).from_features(valid.features), -1)
    real = valid.overlaps[np.arange(len(guesses)), guesses.argmax(axis=1)]
    figures = 100 * real.mean(), 100 * valid.overlaps[:, 0].mean()
    log.info("chooser: validation ROUGE-L %.1f; the search's own first title has %.1f.", *figures)
    line = np.column_stack([guesses.max(axis=1), np.ones(len(real))])
    return arrays | {"calibration": np.linalg.lstsq(line, real)[0]}


def _loss(real: Tensor, guessed: Tensor) -> Tensor:
    """Squared error. Choosing needs only a list's differences, so those count extra."""
    is_real = ops.cast(real >= 0, "float32")
    count, errors = ops.sum(is_real, axis=1, keepdims=True), (guessed - real) * is_real
    common = ops.sum(errors, axis=1, keepdims=True) / count
    own = ops.sum(((errors - common) * is_real) ** 2, axis=1, keepdims=True) / count
    return common**2 + _RANKING_WEIGHT * own


def _readings(pairs: Iterable[Record], seed: int) -> Iterator[tuple[Application, str]]:
    """Each application whole, and again as users might give it.

    Only a descriptive title can teach that style: against the others, a short title would win.
    """
    chance = random.Random(seed)
    for pair in pairs:
        whole = Application.of(pair)
        others = [whole.only(["claim"])] * 4 + [replace(whole, style="broad")]
        others += [whole.only(["abstract"])] * bool(whole.abstract)
        readings = [whole, chance.choice(others)]
        if style_of(title_words(pair.title or "")) == "descriptive":
            readings += [replace(each, style="descriptive") for each in readings]
        for application in dict.fromkeys(readings):
            yield application, pair.title or ""


def candidates(model: Titler, pairs: Iterable[tuple[Application, str]]) -> Lists:
    options = replace(model.options(), chooser=True)
    encoded = [(model.codec.read(application), title) for application, title in pairs]
    encoded.sort(key=lambda pair: len(pair[0].ids))
    rows, overlaps = [], []
    for start in range(0, len(encoded), _BATCH):
        claims, reals = zip(*encoded[start : start + _BATCH], strict=True)
        salience = model.infenc.predict(pad([claim.ids for claim in claims])).claims[
            "claim_salience"
        ]
        for claim, real, own, found in zip(
            claims, reals, salience, pipeline.candidates(model, claims, options), strict=True
        ):
            if found:
                rows.append(features(claim, own, found))
                texts = (" ".join(claim.title_words(title.tokens)) for title in found)
                overlaps.append(np.array([rouge_l(real, text) / 100 for text in texts]))
    return Lists(_stacked(rows, 0), _stacked(overlaps, -1))


def _stacked(lists: Sequence[NDArray], padding: float) -> NDArray[np.float32]:
    shape = (len(lists), max(map(len, lists)), *lists[0].shape[1:])
    stacked = np.full(shape, padding, dtype=np.float32)
    for row, values in zip(stacked, lists, strict=True):
        row[: len(values)] = values
    return stacked
