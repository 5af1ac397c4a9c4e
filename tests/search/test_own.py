"""A search or a scorer that the user writes gets what the built-in ones get."""

import numpy as np
import pytest

import titlegen
from tests.search.fakes import HashModel, equipped, plain, text
from tests.search.piece_fakes import PieceModel
from tests.search.reference import assert_same
from titlegen.errors import OptionError
from titlegen.search import STOP, SearchOptions
from titlegen.search.constraints import allowed

CLAIM = "A solar lamp comprising a panel, a battery and an LED."


def breadth_first(space):
    prefixes = space.roots
    while len(prefixes):
        expansion = space.expand(prefixes)
        prefixes = space.extend(expansion, *np.nonzero(expansion.logprobs > -np.inf))


def brevity(claim, titles):
    return [3 * len(title.split()) for title in titles]


@pytest.mark.parametrize("model", [equipped(), PieceModel("_gear _pump _valve s", most=1)])
def test_a_search_of_ones_own_gets_masks_batches_and_scores(model):
    options = {"ban": "valve", "require": "pump", "max_length": 3, "length_norm": "gnmt", "k": 3}
    own = model.search(model.claims(), SearchOptions(search=breadth_first, **options))
    assert model.calls[0] == len(own) == 4
    exact = model.search(model.claims(), SearchOptions(search="astar", **options))
    for found, expected in zip(own, exact, strict=True):
        assert_same(found, expected)
        assert found[0].breakdown.keys() == {"model", "length"}


def test_an_option_of_another_search_is_refused_by_the_functions_name():
    with pytest.raises(OptionError, match="--shrink doesn't apply to --search breadth_first"):
        SearchOptions(search=breadth_first, shrink=True)
    with pytest.raises(OptionError, match="--ban must be text"):
        SearchOptions(ban=brevity)


def test_a_scorer_of_ones_own_adds_a_term_under_its_name():
    model = HashModel()
    claim, [met] = model.claim(), model.search(model.claims(1), plain(k=12))
    [found] = model.search([claim], plain(k=3, beam_size=12, rerank=[brevity]))
    expected = sorted(title.score + 3 * len(title.tokens) for title in met)[:3]
    assert [title.score for title in found] == pytest.approx(expected)
    assert [t.breakdown["brevity"] for t in found] == [3 * len(t.tokens) for t in found]


@pytest.mark.parametrize("costs", [None, [1], [-1] * 5, [np.nan] * 5, ["1"] * 5], ids=str)
def test_a_scorer_must_give_a_cost_for_each_title(costs):
    model = HashModel()
    with pytest.raises(OptionError, match="<lambda> must give a finite cost"):
        model.search(model.claims(1), plain(rerank=lambda claim, titles: costs))


def test_predict_takes_both_and_the_scorer_reads_text():
    def first_word(space):
        expansion = space.expand(space.roots)
        prefixes = space.extend(expansion, [0, 0], np.argsort(-expansion.logprobs[0])[:2])
        space.extend(space.expand(prefixes), [0, 1], [STOP, STOP])

    def noted(claim, titles):
        seen.append((claim, {title.lower() for title in titles}))
        return np.zeros(len(titles))

    seen = []
    found = titlegen.load("ludwig").predict(
        CLAIM, search=first_word, rerank=[noted], case="lower", fileable=False
    )
    assert seen == [(CLAIM, {title.title for title in found})] and len(found) == 2


@pytest.mark.parametrize(
    "model", [HashModel("gear pump of"), PieceModel("_gear _pump _of", most=1)]
)
@pytest.mark.parametrize(
    "more", [{}, {"prefix": "gear", "ban": "of pump"}, {"require": "pump of", "min_length": 3}]
)
def test_a_given_title_is_allowed_exactly_if_a_search_can_find_it(model, more):
    claim, most = model.claim(), {"k": 1000, "max_length": 4, "must_finish": True}
    [every] = model.search([claim], plain(**most | {"max_length": 5}))
    options = SearchOptions(**most, **more, distinct=False)
    verdicts = allowed(claim, [(), *(title.tokens for title in every)], options)
    passed = {text(claim, t) for t, obeys in zip(every, verdicts[1:], strict=True) if obeys}
    assert passed == {text(claim, title) for title in model.search([claim], options)[0]} != set()
    assert not verdicts[0]
