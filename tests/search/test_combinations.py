"""Any options that are accepted together work together."""

import warnings

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.search.fakes import HashLengths, HashReranker, equipped, text
from tests.search.piece_fakes import PieceModel
from tests.search.reference import assert_same, teacher_forced
from tests.search.test_masks import obeys
from titlegen.search import SearchOptions
from titlegen.search.options import SEARCHES

CHOICES = {
    "k": [1, 2, 30],
    "beam_size": [1, 3, 12],
    "shrink": [True],
    "early_stopping": [False],
    "beam_threshold": [0, 2],
    "score_threshold": [0.1, 2],
    "diversity": [1],
    "future_cost": [0.5],
    "shortlist": [1, 3],
    "temperature": [0.01, 3],
    "top_k": [2],
    "top_p": [0.5],
    "backtrack_form": ["branch", "dynamic"],
    "particles": [1, 20],
    "length_norm": ["average", "gnmt", "predicted"],
    "coverage_penalty": [0.2],
    "rerank": ["mbr", "lm", ["mbr", "lm:2"]],
    "candidates": [30],
    "complementary": [True],
    "prefix": ["gear", "pump of"],
    "require": ["seal", "of", "gear pump", ["shaft", "pump"]],
    "ban": ["valve", "gear of", ["gear", "pump", "gears"]],
    "min_length": [3],
    "max_length": [1, 3, 6],
    "must_finish": [True],
    "no_repeat_ngram_size": [1, 2],
}
wishes = st.fixed_dictionaries(
    {"search": st.sampled_from(SEARCHES), "max_expansions": st.sampled_from([1, 25])},
    optional={name: st.sampled_from(values) for name, values in CHOICES.items()},
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(wishes)
def test_any_combination_keeps_the_contract(wishes):
    assert_keeps_the_contract(
        equipped(words="gear pump valve of , ; seal gears", copies=True), wishes
    )


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(wishes)
def test_any_combination_keeps_it_on_pieces(wishes):
    model = PieceModel("_gear _Gear _pump _valve _of _ , ; _se al s _shaft", limit=8)
    model.parts, model.rerankers = {"lengths": HashLengths()}, {"lm": HashReranker()}
    assert_keeps_the_contract(
        model, {"max_length": 4} | wishes | {"shortlist": 0, "future_cost": 0}
    )


def assert_keeps_the_contract(model, wishes):
    options = SearchOptions.resolve({}, defaults=wishes)
    assume(len(options.require) <= (options.max_length or 4))  # Otherwise they are refused.
    with warnings.catch_warnings(action="error"):
        rankings = model.search(model.claims(), options)
    assert_same(rankings[-1], model.search(model.claims()[-1:], options)[0])
    for claim, found in zip(model.claims(), rankings, strict=True):
        assert bool(found) != bool(found.problem)
        assert len({text(claim, title).lower() for title in found}) == len(found) <= options.k
        assert [title.score for title in found] == sorted(title.score for title in found)
        for title in found:
            assert obeys(text(claim, title).lower().split(), options)
            assert title.logprob == pytest.approx(teacher_forced(model, claim, title), abs=1e-5)
            assert title.score == pytest.approx(sum(title.breakdown.values()))
