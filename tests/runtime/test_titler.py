"""The released default model, as a program uses it."""

import gc
import re
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest

import titlegen
from tests.conftest import RELEASED, ROOT
from titlegen import InputError, OptionError
from titlegen.data.vocabulary import START, STOP

CLAIM = (ROOT / "data/claim.txt").read_text()
TWO_CATEGORIES = """What is claimed is:
1. A garden hose reel comprising a drum, a frame and a crank that turns the drum.
2. The reel of claim 1, wherein the drum is hollow.
3. A method of manufacturing a garden hose reel, comprising moulding a drum.
"""


@pytest.fixture(scope="module")
def model():
    return titlegen.load()


def texts(prediction):
    return [title.title for title in prediction]


@pytest.mark.parametrize("name", RELEASED)
@pytest.mark.parametrize("preset", [None, "fast", "best", "diverse"])
def test_titles_are_ranked_distinct_and_fit_to_file(name, preset, sample):
    claims = [row["claim"] for row in sample[:25]]
    for prediction in titlegen.load(name).predict(claims, preset=preset):
        scores = [title.score for title in prediction]
        assert len({title.lower() for title in texts(prediction)}) == 5
        assert scores == sorted(scores)
        for title in prediction:
            assert sum(title.breakdown.values()) == pytest.approx(title.score)
            faults = r"startseq|stopseq|<unknown>| ,|(^| )(\S+) \2( |$)| (and|of|for|the)$|,$"
            assert not re.search(faults, title.title.lower())


def test_titles_depend_on_neither_batch_nor_threads(model, sample):
    claims = [row["claim"] for row in sample[:140]]
    together = titlegen.load(threads=2).predict(claims)
    assert [prediction.id for prediction in together] == [str(place) for place in range(140)]
    assert list(map(texts, together[::5])) == [texts(model.predict(claim)) for claim in claims[::5]]


@pytest.mark.parametrize(
    ("claim", "spelling"),
    [
        ("An ABS controller for a motorcycle, comprising a valve.", "ABS"),
        ("A Hall sensor comprising a plate and four contacts.", "Hall"),
        ("An IL-6 antagonist comprising a peptide and a carrier.", "IL-6"),
        ("A 5G antenna array comprising a substrate and patches.", "5G"),
        ("A Li-ion battery pack comprising cells and a housing.", "Li-ion"),
        ("A process for preparing N,N'-diphenyl urea, comprising heating.", "N,N'-diphenyl"),
    ],
)
def test_the_claims_spelling_comes_back(model, claim, spelling):
    assert spelling in model.predict(claim)[0].title.split()


def test_the_score_of_a_printed_title_is_its_score_in_the_list(model, sample):
    for row in sample[:20]:
        for title in model.predict(row["claim"]):
            (scored,) = model.score(row["claim"], title.title)
            assert (scored.score, scored.logprob) == pytest.approx(
                (title.score, title.logprob), abs=1e-3
            )


def test_without_a_length_rule_the_score_is_the_cost(model):
    for title in model.predict(CLAIM, length_norm="none"):
        assert title.score == pytest.approx(-title.logprob)


def test_scoring_names_the_words_that_the_model_cannot_write(model):
    assert "zorblax" in model.score(CLAIM, "Game zorblax").warnings[0]


def test_a_bad_claim_fails_alone(model):
    with pytest.raises(InputError, match="no claim"):
        model.predict(" \n")
    found = model.predict([CLAIM, "", float("nan"), "1. (12)", CLAIM], k=2)
    assert [len(prediction) for prediction in found] == [2, 0, 0, 0, 2]
    assert [bool(prediction.error) for prediction in found] == [False, True, True, True, False]


@pytest.mark.parametrize("container", [tuple, iter, np.array, pd.Series])
def test_any_iterable_of_claims_will_do(model, container):
    claims = [CLAIM, TWO_CATEGORIES]
    assert model.predict(container(claims)) == model.predict(claims)


@pytest.mark.parametrize(
    "given",
    [None, CLAIM.encode(), 7, np.array([[CLAIM]])],
    ids=lambda given: type(given).__name__,
)
def test_what_holds_no_claims_is_refused_by_its_type(model, given):
    with pytest.raises(InputError, match=f"must be text, not {type(given).__name__}"):
        model.predict(given)


def test_one_record_or_string_is_one_claim(model):
    (record,) = titlegen.read_records(ROOT / "data/claim.txt")
    assert model.predict(record).titles == model.predict(CLAIM).titles
    assert np.array_equal(model.encode(CLAIM)[0], model.encode([CLAIM])[0])


@pytest.mark.parametrize(
    "options", [{"case": "camel"}, {"office": "jp"}, {"preset": "x"}, {"k": 0}, {"beam": 3}]
)
def test_a_wrong_option_is_refused_before_any_claim(model, options):
    with pytest.raises(OptionError):
        model.stream([], **options)


@pytest.mark.parametrize("preset", [None, "best"])
def test_one_title_names_the_claims_categories(model, preset):
    found = model.predict(TWO_CATEGORIES, k=2, preset=preset)
    assert found.claim_number == 1
    assert any(re.search("reel and .*method|method.* and .*reel", t.lower()) for t in texts(found))
    assert found[0].score <= found[1].score
    without = model.predict(TWO_CATEGORIES, ban="method", case="lower")
    assert "method" not in " ".join(texts(without)).split()


def test_infenc_and_infdec_are_enough_for_a_search_of_ones_own(model):
    ids, (claim,) = model.encode([CLAIM])
    state, tokens = model.infenc.predict(ids), [START]
    while tokens[-1] != STOP:
        logprobs, state, _ = model.infdec.predict(tokens[-1:], state)
        tokens.append(int(np.argmax(logprobs)))
    (greedy,) = model.predict(CLAIM, search="greedy", case="lower")
    assert " ".join(map(claim.word, tokens[1:-1])).lower() == greedy.title


def test_memory_stays_flat_over_many_shapes(model, sample):
    words = sample[0]["claim"].split()

    def held_after(calls):
        for call in range(calls):
            model.predict([" ".join(words[: 4 + call % 90])] * (1 + call % 3), 1, max_length=2)
        gc.collect()
        # Python's own cache of attribute names fills slowly, and would pass for a leak.
        (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        assert -held_after(90) + held_after(300) < 20_000
    finally:
        tracemalloc.stop()
