"""The head that learns what the model pays to finish a prefix greedily."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

import keras
import numpy as np
from keras import layers
from numpy.typing import NDArray

from titlegen.data.encoding import pad
from titlegen.data.vocabulary import START, STOP
from titlegen.runtime.parts.future_cost import FutureCostHead, features
from titlegen.runtime.stepping import Arrays
from titlegen.runtime.titler import Titler
from titlegen.search.core.ranks import take_best
from titlegen.training.parts.fitting import dense_arrays, fit
from titlegen.training.parts.material import Material, Pair, batches

log = logging.getLogger(__name__)

_MOST_CLAIMS = 4000
_ROLLOUTS, _LATEST_DETOUR, _DETOUR_CHOICES = 3, 8, 4
_UNITS, _EPOCHS, _LEARNING_RATE = 64, 4, 0.003


class Examples(NamedTuple):
    features: NDArray[np.float32]
    costs: NDArray[np.float32]


def build(material: Material) -> Arrays:
    train = roll_out(material.model, material.train[:_MOST_CLAIMS], material.seed)
    keras.utils.set_random_seed(material.seed)
    constant = float(train.costs.mean())
    hidden = layers.Dense(_UNITS, activation="relu")
    start = keras.initializers.Constant(constant)
    output = layers.Dense(1, kernel_initializer="zeros", bias_initializer=start)
    network = keras.Sequential([keras.Input(train.features.shape[1:]), hidden, output])

    def batch(rows: NDArray[np.intp]) -> tuple[NDArray, NDArray]:
        return train.features[rows], train.costs[rows, None]

    fit(
        network,
        "mean_squared_error",
        batch,
        len(train.costs),
        _EPOCHS,
        _LEARNING_RATE,
        material.seed,
    )
    arrays = dense_arrays(hidden=hidden, output=output)
    valid = roll_out(material.model, material.valid, material.seed)
    errors = [
        np.sqrt(np.mean((valid.costs - guess) ** 2))
        for guess in (FutureCostHead(arrays).from_features(valid.features), constant)
    ]
    log.info("future_cost: validation RMS error %.2f nats; a constant's is %.2f.", *errors)
    return arrays


def roll_out(model: Titler, pairs: Sequence[Pair], seed: int = 0) -> Examples:
    """Decoder states, and the cost of the greedy ending from each."""
    random = np.random.default_rng(seed)
    examples = [_roll_out_batch(model, batch, random) for batch in batches(pairs)]
    return Examples._make(map(np.concatenate, zip(*examples, strict=True)))


def _roll_out_batch(model: Titler, pairs: Sequence[Pair], random: np.random.Generator) -> Examples:
    """All titles of a claim but one take a detour, as in a beam. The states after it count."""
    state = model.infenc.predict(pad([pair.claim.ids for pair in pairs]))
    state = state.select(np.arange(len(pairs)).repeat(_ROLLOUTS))
    detours = random.integers(_LATEST_DETOUR, size=len(state))
    detours[::_ROLLOUTS] = -1
    costs = np.zeros((len(state), model.codec.title_limit), dtype=np.float32)
    live, tokens = np.arange(len(state)), np.full(len(state), START)
    seen, cells = [], []
    for step in range(costs.shape[1]):
        logprobs, state, _ = model.infdec.predict(tokens, state)
        is_greedy = detours[live] < step
        seen.append(features(state)[is_greedy])
        cells.append(live[is_greedy] * costs.shape[1] + step)

        logprobs[:, :STOP] = -np.inf
        choices, best = take_best(logprobs, _DETOUR_CHOICES)
        ranks = random.integers(np.isfinite(best).sum(axis=1)) * (detours[live] == step)
        chosen = np.arange(len(live)), ranks
        tokens, costs[live, step] = choices[chosen], -best[chosen]
        going_on = np.flatnonzero(tokens != STOP)
        if not len(going_on):
            break
        live, tokens, state = live[going_on], tokens[going_on], state.select(going_on)
    to_come = costs[:, ::-1].cumsum(axis=1)[:, ::-1]
    return Examples(np.concatenate(seen), to_come.ravel()[np.concatenate(cells)])
