import io

import numpy as np
import pytest

import titlegen
from tests.conftest import keras_titler
from titlegen.data.record import Record
from titlegen.data.vocabulary import START, STOP
from titlegen.runtime.parts.future_cost import FutureCostHead, features
from titlegen.runtime.parts.lengths import LengthTable
from titlegen.runtime.parts.shortlist import Shortlist
from titlegen.search.model import PART_OPTIONS
from titlegen.training.corpus import Corpus
from titlegen.training.parts import PARTS, build_parts, future_cost, lengths, shortlist
from titlegen.training.parts.material import Material


@pytest.fixture(scope="module")
def model(bundles):
    return titlegen.load(bundles["copy"])


@pytest.fixture(scope="module")
def corpus(sample):
    pairs = [Record(str(row), pair["claim"], pair["title"]) for row, pair in enumerate(sample)]
    return Corpus(pairs[:100], pairs[100:120])


def test_files_are_in_half_precision_and_the_same_in_any_order_of_building(bundles, corpus):
    model, small = keras_titler(bundles["ludwig"]), Corpus(corpus.train[:16], corpus.valid[:4])
    files = build_parts(PARTS, model, small)
    assert files == build_parts(PARTS[::-1], model, small)
    assert set(files) == {f"{name}.npz" for name in PART_OPTIONS.keys() - {"chooser"}}
    arrays = [array for file in files.values() for array in np.load(io.BytesIO(file)).values()]
    assert {array.dtype.name for array in arrays if array.dtype.kind not in "iu"} == {"float16"}
    assert all(np.isfinite(array).all() for array in arrays)


def test_a_pair_from_two_files_counts_once_and_abstracts_come_last(model):
    records = [
        Record("1", "A lamp is disclosed.", "Lamp", is_abstract=True),
        Record("2", "A lamp comprising a bulb.", "Lamp"),
        Record("3", "1. A lamp, comprising a bulb.", "LAMP"),
    ]
    assert [pair.is_abstract for pair in Material(model, Corpus(records, [])).train] == [
        False,
        True,
    ]


def test_title_lengths_follow_claim_lengths_and_ignore_abstracts(model):
    short = [Record("", f"A lamp x{n}", "solar lamp") for n in range(400)]
    long = [Record("", f"A lamp x{n}" + " bulb" * 9, "lamp " * 30) for n in range(400)]
    abstracts = [Record("", f"A pump x{n}", "pump", is_abstract=True) for n in range(900)]
    table = LengthTable(lengths.build(Material(model, Corpus(short + long + abstracts, []))))
    for claim, length in ("A red lamp", 2), ("lamp " * 12, model.codec.title_limit + 1):
        probabilities = np.exp(-table.costs(model.codec.encode(claim)))
        assert probabilities.sum() == pytest.approx(1)
        assert probabilities.min() > 0
        assert probabilities[length] == pytest.approx((400 + 50) / 500, abs=0.01)


def test_the_shortlist_learns_which_word_a_claim_calls_for(model):
    words = [word for word in model.codec.vocabulary.words[10:60] if word.isalpha()]
    calls_for = dict(zip(words[:8], words[8:16], strict=True))
    records = [Record("", f"{cue} {cue}", title) for cue, title in calls_for.items()]
    material = Material(model, Corpus(records, records))
    learned = Shortlist(shortlist.build(material), model)
    assert [shortlist.recall(learned, material.valid, n) for n in (0, 1)] == [0, 1]


def test_future_costs_are_those_of_a_plain_greedy_search(model, corpus):
    pair = Material(model, corpus).valid[0]
    state, token, seen, costs = model.infenc.predict(pair.claim.ids[None]), START, [], []
    while token != STOP and len(costs) < model.codec.title_limit:
        (logprobs,), state, _ = model.infdec.predict([token], state)
        token = STOP + logprobs[STOP:].argmax()
        seen.append(features(state)[0])
        costs.append(-logprobs[token])
    examples = future_cost.roll_out(model, [pair])
    for step, row in enumerate(seen):
        nearest = np.abs(examples.features - row).sum(axis=1).argmin()
        assert examples.costs[nearest] == pytest.approx(sum(costs[step:]), abs=1e-3)


def test_the_future_cost_head_beats_the_best_constant_on_new_claims(model, corpus):
    material = Material(model, corpus)
    valid = future_cost.roll_out(model, material.valid)
    guesses = FutureCostHead(future_cost.build(material)).from_features(valid.features)
    assert np.mean((guesses - valid.costs) ** 2) < 0.9 * valid.costs.var()
