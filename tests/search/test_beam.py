import numpy as np
import pytest

from tests.search.fakes import ExactFuture, HashModel, TableModel, equipped, plain
from tests.search.reference import assert_same, every_title, plain_beam
from titlegen.errors import OptionError
from titlegen.search import SearchOptions

RULES = [
    {},
    {"length_norm": "average"},
    {"length_norm": "gnmt", "length_penalty": 0.7},
    {"length_norm": "gnmt", "length_penalty": 3},
    {"length_norm": "predicted"},
    {"coverage_penalty": 0.3},
    {"length_norm": "average", "coverage_penalty": 0.2, "must_finish": True},
]
TRAP = {
    "": {"trap": 0.55, "way": 0.4, "other": 0.05},
    "trap": {"left": 0.51, "right": 0.49},
}
SIX_WORDS = "gear pump valve shaft rotor seal"


@pytest.mark.parametrize("salt", range(10))
def test_greedy_equals_a_beam_of_one(salt):
    model = HashModel(SIX_WORDS, limit=6, copies=True, salt=salt)
    greedy = model.search(model.claims(), plain(search="greedy"))
    assert greedy == model.search(model.claims(), plain(beam_size=1, k=1))
    for claim, found in zip(model.claims(), greedy, strict=True):
        assert_same(found, plain_beam(model, claim, plain(beam_size=1, shrink=True)))


@pytest.mark.parametrize("rule", RULES, ids=str)
@pytest.mark.parametrize("k", [3, 200])
def test_a_full_width_beam_equals_enumeration(rule, k):
    model, options = equipped(), plain(beam_size=200, k=k, **rule)
    for claim, found in zip(model.claims(), model.search(model.claims(), options), strict=True):
        assert_same(found, every_title(model, claim, options)[:k])


def test_beam_escapes_the_trap_that_greedy_falls_into():
    model = TableModel(TRAP)
    assert model.texts(search="greedy") == ["trap left"]
    assert model.texts(beam_size=2, k=1) == ["way"]


def test_all_claims_and_prefixes_share_one_call_a_step():
    model = HashModel(SIX_WORDS, limit=7, stop=-np.inf)
    model.search(model.claims(), plain())
    assert model.calls == [4] + [4 * 5] * 6


def test_endings_do_not_starve_the_beam_unless_it_shrinks():
    model = HashModel(SIX_WORDS, limit=7, stop=2)
    model.search(model.claims(1), plain(early_stopping=False))
    assert model.calls == [1] + [5] * 6
    model.calls.clear()
    model.search(model.claims(1), plain(early_stopping=False, shrink=True))
    assert model.calls[-1] < 5 and len(model.calls) < 7


@pytest.mark.parametrize(
    "variant",
    [
        {},
        {"shrink": True},
        {"diversity": 0.8},
        {"beam_threshold": 1.2},
        {"shrink": True, "diversity": 0.5},
        {"beam_threshold": 1.5, "diversity": 0.8},
    ],
    ids=str,
)
@pytest.mark.parametrize("rule", RULES[:-1], ids=str)
def test_beam_equals_a_plain_one_that_takes_one_prefix_at_a_time(variant, rule):
    for salt, width, k in [(0, 2, 1), (1, 3, 3), (2, 5, 2), (3, 2, 5), (4, 12, 12)]:
        model = equipped(words=SIX_WORDS, limit=6, copies=True, salt=salt, stop=1)
        options = plain(beam_size=width, k=k, **variant, **rule)
        for claim, found in zip(model.claims(), model.search(model.claims(), options), strict=True):
            assert_same(found, plain_beam(model, claim, options))


@pytest.mark.parametrize("rule", ["none", "average", "gnmt"])
@pytest.mark.parametrize("threshold", [0.05, 0.3])
def test_a_score_threshold_equals_a_plain_one_and_saves_rows_but_no_title(rule, threshold):
    rows = dict.fromkeys([0, threshold], 0)
    for salt, width, k in [(0, 2, 1), (1, 3, 3), (2, 5, 2), (3, 2, 5)]:
        for margin in rows:
            model = equipped(words=SIX_WORDS, limit=8, copies=True, salt=salt, stop=1)
            options = plain(
                beam_size=width, k=k, length_norm=rule, score_threshold=margin, early_stopping=False
            )
            rankings = model.search(model.claims(), options)
            rows[margin] += sum(model.calls)
        for claim, found in zip(model.claims(), rankings, strict=True):
            assert_same(found, plain_beam(model, claim, options))
            assert len(found) == k
    assert rows[threshold] < rows[0]


@pytest.mark.parametrize("rule", RULES, ids=str)
@pytest.mark.parametrize(
    "variant",
    [{}, {"future_cost": 1}, {"require": "gear pump"}, {"rerank": "lm"}, {"shortlist": 2}],
    ids=str,
)
def test_early_stopping_changes_no_title(rule, variant):
    for salt in range(3):
        model = equipped(words=SIX_WORDS + " of ,", limit=7, salt=salt, stop=1)
        options = {"beam_size": 3, "k": 2, **rule, **variant}
        early = model.search(model.claims(), SearchOptions(**options))
        assert early == model.search(model.claims(), SearchOptions(**options, early_stopping=False))


@pytest.mark.parametrize("rule", RULES[:5], ids=str)
def test_early_stopping_saves_rows(rule):
    rows = []
    for early_stopping in (True, False):
        model = equipped(words=SIX_WORDS, limit=12, stop=4)
        model.search(model.claims(), plain(k=1, early_stopping=early_stopping, **rule))
        rows.append(sum(model.calls))
    assert rows[0] < rows[1]


def test_a_threshold_drops_prefixes_far_behind_the_best():
    model = TableModel(TRAP)
    assert "other" in model.texts()
    assert model.texts(beam_threshold=np.log(0.55 / 0.05) - 0.01) == model.texts()[:-1]


def test_diversity_lets_a_weaker_parent_keep_a_child():
    table = {"": {"big": 0.7, "small": 0.3}, "big": {"one": 0.52, "two": 0.48}, "small": {"x": 1}}
    assert TableModel(table).texts(beam_size=2) == ["big one", "big two"]
    assert TableModel(table).texts(beam_size=2, diversity=0.5) == ["big one", "small x"]


def test_a_future_cost_lets_a_beam_of_one_see_the_trap():
    model = TableModel(TRAP)
    model.parts["future_cost"] = ExactFuture(model)
    assert model.texts(beam_size=1, k=1) == ["trap left"]
    assert model.texts(beam_size=1, k=1, future_cost=0.1) == ["trap left"]
    model.calls.clear()
    assert model.texts(beam_size=1, k=1, future_cost=1) == ["way"]
    assert len(model.calls) == 2


def test_coverage_is_refused_without_attention():
    model = HashModel()
    model.has_attention = False
    assert model.search(model.claims(1), plain())[0]
    with pytest.raises(OptionError, match="--coverage-penalty needs attention"):
        model.search(model.claims(1), plain(coverage_penalty=0.2))


@pytest.mark.parametrize(
    ("option", "named"),
    [
        ({"length_norm": "predicted"}, "--length-norm predicted.*'lengths'"),
        ({"future_cost": 1}, "--future-cost.*'future_cost'"),
        ({"shortlist": 9}, "--shortlist.*'shortlist'"),
        ({"rerank": "lm"}, "--rerank.*'lm'"),
    ],
)
def test_a_missing_part_is_named(option, named):
    model = HashModel()
    with pytest.raises(OptionError, match=named):
        model.search(model.claims(1), plain(**option))
