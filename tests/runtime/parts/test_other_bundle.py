import math
from unittest.mock import patch

import numpy as np
import pytest
from scipy.special import softmax

import titlegen
from tests.conftest import RULES_OFF
from titlegen.search import pipeline
from titlegen.titles.overlap import overlaps

CLAIM = "A system for zorbic data."


@pytest.mark.parametrize(("judge", "unknown_letters"), [("copy", 0), ("ludwig", len("zorbic "))])
def test_the_cost_is_the_other_models_own_and_that_of_spelling(bundles, judge, unknown_letters):
    model, other = titlegen.load(bundles["chollet"]), titlegen.load(bundles[judge])
    titles = [["system", "and", "method"], ["zorbic", "system"]]
    (costs,) = model.reranker(str(bundles[judge])).costs([model.codec.encode(CLAIM)], [titles])
    known, rare = (-other.score(CLAIM, " ".join(title))[0].logprob for title in titles)
    spelling = unknown_letters * math.log(27)
    assert costs == pytest.approx([known / 4, (rare + spelling) / 3], abs=1e-3)


def test_a_model_as_its_own_reranker_repeats_its_averaged_score(bundles):
    folder = str(bundles["copy"])
    options = {"rerank": folder, "length_norm": "average", "must_finish": True}
    titles = titlegen.load(folder).predict(CLAIM, **options)
    halves = [title.score / 2 for title in titles]
    assert [title.breakdown[folder] for title in titles] == pytest.approx(halves, abs=1e-3)


@pytest.mark.parametrize(("proposer", "judge"), [("copy", "t5"), ("t5", "copy")])
def test_reranking_crosses_tokenisers(bundles, sample, proposer, judge):
    claim, other, name = sample[0]["claim"], titlegen.load(bundles[judge]), str(bundles[judge])
    model = titlegen.load(bundles[proposer])
    words = [word.lower() for word in claim.split()[1:4]]
    options = {"prefix": " ".join(words), "max_length": 3, "must_finish": True, "k": 1}
    [title] = model.predict(claim, rerank=f"{name}:2", well_formed=False, **options)
    assert title.breakdown[name] == pytest.approx(
        -2 * other.score(claim, title.title)[0].logprob / 4, abs=1e-3
    )


@pytest.mark.parametrize("search", ["beam", "astar"])
def test_pooled_titles_are_the_best_of_both_lists_by_one_rule(bundles, sample, search):
    claim, name = sample[0]["claim"], str(bundles["copy"])
    model, other = titlegen.load(bundles["t5"]), titlegen.load(name)
    options = {"must_finish": True, "min_length": 2, "ban": "method", "search": search} | RULES_OFF
    options |= {"max_expansions": 20} if search == "astar" else {}
    own = model.predict(claim, rerank=f"{name}:9", **options)
    theirs = other.predict(claim, **options)
    by_rule = {t.title: model.score(claim, t.title, rerank=f"{name}:9")[0].score for t in theirs}
    expected = sorted((by_rule | {t.title: t.score for t in own}).items(), key=lambda pair: pair[1])

    pooled = model.predict(claim, pool=name, rerank=f"{name}:9", **options)
    assert [title.title for title in pooled] == [title for title, _ in expected[:5]]
    assert [title.score for title in pooled] == pytest.approx(
        [s for _, s in expected[:5]], abs=1e-3
    )
    assert pooled[0].title in by_rule


def test_a_bundle_that_proposes_and_judges_has_an_equal_say_in_mbr(bundles, sample):
    claim, name = sample[0]["claim"], str(bundles["copy"])
    model, other = titlegen.load(bundles["t5"]), titlegen.load(name)
    options = {"pool": name, "rerank": [name, "mbr:1"], "mbr_temperature": 2, "must_finish": True}
    encoded, theirs = model.codec.encode(claim), other.codec.encode(claim)
    with patch.object(pipeline, "choose", wraps=pipeline.choose) as choose:
        [ranking] = model.search([encoded], model.options(**options))
    pool = choose.call_args.args[1]
    assert len(pool) > len(ranking) == 5

    words = [encoded.title_words(title.tokens) for title in pool]
    [forced] = other.force([theirs], [list(map(theirs.title_tokens, words))], other.options())
    spelling = [sum(len(w) + 1 for w in title if not theirs.can_write(w)) for title in words]
    their_logprobs = np.array([title.logprob for title in forced]) - np.log(27) * np.array(spelling)
    shares = softmax([title.logprob / 2 for title in pool]) + softmax(their_logprobs / 2)
    for title in ranking:
        others = np.array([other.tokens != title.tokens for other in pool])
        expected = np.average(overlaps(words)[others.argmin(), others], weights=shares[others])
        assert title.breakdown["mbr"] == pytest.approx(1 - expected, abs=1e-4)


def test_a_pooled_bundle_searches_by_its_own_length_rule(bundles, sample):
    leader, other = titlegen.load(bundles["ludwig"]), titlegen.load("copy")
    claims, foreign = [row["claim"] for row in sample[:8]], {"length_norm": "none", "shrink": True}

    def titles(**options):
        encoded = other.encode(claims)[1]
        found = other.search(encoded, other.options(chooser=False, distinct=False, **options))
        return [
            [claim.title_words(title.tokens) for title in ranking]
            for claim, ranking in zip(encoded, found, strict=True)
        ]

    encoded = leader.encode(claims)[1]
    proposed = leader.reranker("copy").proposals(encoded, leader.options(distinct=False, **foreign))
    assert proposed == titles() != titles(**foreign)


def test_a_proposal_that_the_model_cannot_write_is_left_out(bundles):
    model = titlegen.load(bundles["ludwig"])
    titles = model.predict(
        CLAIM, pool=str(bundles["t5"]), rerank=f"{bundles['t5']}:50", **RULES_OFF
    )
    assert len(titles) == 5 and not any("unknown" in title.title for title in titles)


def test_only_a_bundle_can_be_pooled(bundles):
    with pytest.raises(titlegen.OptionError, match="--pool takes a bundle"):
        titlegen.load(bundles["copy"]).predict(CLAIM, pool="lm")


def test_a_model_without_a_chooser_borrows_that_of_its_pool(bundles, sample):
    claim, model, other = sample[0]["claim"], titlegen.load(bundles["t5"]), titlegen.load("copy")
    pooled = model.predict(claim, pool="copy", chooser=True, candidates=8)
    theirs = [other.score(claim, title.title)[0].breakdown["chooser"] for title in pooled]
    assert [title.breakdown["chooser"] for title in pooled] == pytest.approx(theirs, abs=1e-3)
    assert 0 < pooled.confidence < 1
    with pytest.raises(titlegen.OptionError, match="--chooser"):
        model.predict(claim, pool="ludwig", chooser=True)
