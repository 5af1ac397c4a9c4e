import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from tests.search.fakes import HashModel, equipped, formed, plain, text
from tests.search.reference import assert_same, entry, every_title, teacher_forced
from tests.search.test_beam import RULES, SIX_WORDS
from tests.search.test_contract import METHODS
from titlegen.data.vocabulary import STOP, UNKNOWN
from titlegen.search import SearchOptions
from titlegen.search.methods import sample
from titlegen.search.space import Space
from titlegen.titles.overlap import overlaps

ROUGE = RougeScorer(["rougeL"])
WORDS = ["gear", "Pump", "li-ion", ",", "of", "5G"]


def rouge(one, other):
    return ROUGE.score(one, other)["rougeL"].fmeasure


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=32), min_size=1, max_size=5))
def test_overlap_is_rouge_l(titles):
    expected = [[rouge(" ".join(one), " ".join(other)) for other in titles] for one in titles]
    np.testing.assert_allclose(overlaps(titles), expected)


def test_overlap_ignores_inflection_and_reads_64_words():
    titles = ["battery cooling processes", "batteries cooled process"]
    assert overlaps([title.split() for title in titles]).min() == 1
    assert overlaps([["x"] * 64, ["x"] * 64 + ["y"] * 9]).min() == 1


def test_a_reranker_reorders_the_whole_beam_by_its_weighted_cost():
    model = equipped(words=SIX_WORDS)
    reranker = model.rerankers["lm"]
    pools = model.search(model.claims(), plain(k=12))
    for name, weight in [("lm", reranker.weight), ("lm:3", 3)]:
        rankings = model.search(model.claims(), plain(k=2, beam_size=12, rerank=name))
        for claim, pool, found in zip(model.claims(), pools, rankings, strict=True):
            costs = [t.score + weight * reranker.cost(text(claim, t).split()) for t in pool]
            assert [title.score for title in found] == pytest.approx(sorted(costs)[:2])
            assert found[0].breakdown.keys() == {"model", "lm"}
    assert any(
        found[0].tokens != pool[0].tokens for found, pool in zip(rankings, pools, strict=True)
    )


def test_a_reranker_named_like_a_term_gets_its_own():
    model = equipped()
    model.rerankers["model"] = model.rerankers["lm"]
    [[title]] = model.search(model.claims(1), plain(k=1, rerank="model"))
    assert title.breakdown.keys() == {"model", "./model"}
    assert title.breakdown["model"] == -title.logprob


def test_more_candidates_than_the_beam_is_wide_can_be_reranked():
    model = equipped(words=SIX_WORDS, limit=6, stop=1)
    claim, [met] = model.claim(), model.search(model.claims(1), plain(k=12, beam_size=4))
    costs = [t.score + 50 * model.rerankers["lm"].cost(text(claim, t).split()) for t in met]
    [found] = model.search([claim], plain(k=3, beam_size=4, candidates=12, rerank="lm:50"))
    assert model.rerankers["lm"].judged == len(met) > 4
    assert [title.score for title in found] == pytest.approx(sorted(costs)[:3])


@pytest.mark.parametrize("temperature", [0.5, 3])
def test_mbr_charges_for_the_expected_lack_of_overlap(temperature):
    model = HashModel(SIX_WORDS, limit=5)
    claim, [pool] = model.claim(), model.search(model.claims(1), plain(k=15, length_norm="average"))
    expected = {}
    for title in pool:
        others = [(math.exp(t.logprob / temperature), t) for t in pool if t is not title]
        overlap = sum(w * rouge(text(claim, title), text(claim, t)) for w, t in others)
        expected[title.tokens] = title.score + 7 * (1 - overlap / sum(w for w, _ in others))
    options = plain(
        k=4, beam_size=15, rerank="mbr:7", mbr_temperature=temperature, length_norm="average"
    )
    found = {title.tokens: title.score for title in model.search([claim], options)[0]}
    assert list(found) == sorted(expected, key=expected.get)[:4]
    assert found == pytest.approx({tokens: expected[tokens] for tokens in found})


def test_mbr_over_samples_counts_every_other_draw():
    model, options = HashModel(limit=2), plain(search="sample", beam_size=40, rerank="mbr:1")
    claim = model.claim()
    sample.search(space := Space(model, [claim], options))
    counts = Counter(space.finished.draws[0])
    drawn = [" ".join(map(claim.word, tokens)) for tokens in counts.elements()]
    for title in model.search([claim], options)[0]:
        overlap = sum(rouge(text(claim, title), other) for other in drawn) - 1
        assert title.breakdown["mbr"] == pytest.approx(1 - overlap / 39)


def test_mbr_survives_a_pool_of_one_and_a_cold_temperature():
    model = HashModel()
    for options in ({"beam_size": 1, "k": 1}, {"mbr_temperature": 1e-9}):
        [found] = model.search(model.claims(1), plain(rerank="mbr", **options))
        assert found and all(0 <= title.breakdown["mbr"] <= 3 for title in found)


def test_complementary_titles_each_raise_the_expected_best_overlap_most():
    model = HashModel(SIX_WORDS, limit=5, sharpness=1, stop=-1)
    claim, [pool] = model.claim(), model.search(model.claims(1), plain(k=20))

    def worth(titles):
        return sum(
            math.exp(-truth.score) * max(rouge(text(claim, truth), text(claim, t)) for t in titles)
            for truth in pool
        )

    expected = pool[:1]
    while len(expected) < 5:
        expected.append(max(pool, key=lambda title: worth([*expected, title])))
    [found] = model.search([claim], plain(beam_size=20, complementary=True))
    assert [title.tokens for title in found] == [title.tokens for title in expected]
    assert worth(found) > worth(pool[:5])
    assert [title.score for title in found] == sorted(title.score for title in found)
    assert any(title.breakdown["complementary"] > 0 for title in found)


@pytest.mark.parametrize("rule", RULES, ids=str)
def test_force_scores_any_title_by_the_rule_without_masks(rule):
    model, options = equipped(), SearchOptions(ban="gear", **rule)
    titles = [[(4, 4), (), (4, 4, 5, 6, 4, 5, 6), (4, 4)], [], [(UNKNOWN, 5)], [(6,)]]
    forced = model.force(model.claims(), titles, options)
    for claim, group, found in zip(model.claims(), titles, forced, strict=True):
        assert_same(found, [entry(model, claim, title, True, options) for title in group])


def test_force_shares_prefixes_and_adds_rerankers():
    model = equipped()
    options = plain(rerank=["lm", "mbr"])
    [found] = model.force(model.claims(1), [[(4, 5, 6), (4, 5, 4), (4,)]], options)
    assert model.calls == [1, 1, 1, 2]
    assert found[2].breakdown == {
        "model": -found[2].logprob,
        "lm": 0.5 * model.rerankers["lm"].cost(["gear"]),
    }


@pytest.mark.parametrize("name", [name for name in METHODS if name != "astar"])
def test_a_shortlist_searches_narrowly_and_rescores_in_full(name):
    model = equipped(words="seal , ; of " + " ".join(f"w{n}x" for n in range(40)), copies=True)
    options = formed(shortlist=5, length_norm="average", ban="seal", **METHODS[name])
    shortlist, claims = model.parts["shortlist"], model.claims()
    for claim, found in zip(claims, model.search(claims, options), strict=True):
        assert_same(found, model.search([claim], options)[0])
        assert found and [title.score for title in found] == sorted(t.score for t in found)
        for title in found:
            assert set(title.tokens) <= set(shortlist.tokens(claim, 5)) - {STOP}
            assert not {"seal", ";", "(a)"} & set(text(claim, title).split())
            assert title.logprob == pytest.approx(teacher_forced(model, claim, title))
    assert max(shortlist.widths) < 20


def test_a_full_beam_over_a_shortlist_equals_enumeration_of_its_words():
    model = equipped(words="seal rotor x1 x2 gear", limit=3)
    options = plain(shortlist=2, k=100, require="rotor")
    words = set(model.parts["shortlist"].tokens(model.claim(), 2))
    titles = every_title(model, model.claim(), options)
    expected = [title for title in titles if set(title.tokens) <= words and 5 in title.tokens]
    assert_same(model.search(model.claims(1), options)[0], expected)


def test_a_required_word_outside_the_shortlist_is_still_found():
    model = equipped(words="seal rotor x1 x2 gear")
    narrow, full = (plain(require="x2", shortlist=n) for n in (1, 0))
    assert model.search(model.claims(), narrow) == model.search(model.claims(), full)
