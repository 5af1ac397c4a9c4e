"""What every search owes its caller, on every model. Other decoders have broken each of these."""

import math

import numpy as np
import pytest

import titlegen
from tests.search.fakes import CLAIMS, Predictor, TableModel, equipped, text
from tests.search.piece_fakes import PieceModel
from tests.search.reference import assert_same, teacher_forced
from titlegen.data.pieces import WORD_START
from titlegen.data.vocabulary import PAD, STOP
from titlegen.data.words import fold
from titlegen.search import BeamSearchMixin, SearchOptions
from titlegen.search.constraints.form import CANNOT_CLOSE
from titlegen.search.options import SEARCHES

METHODS = {
    "greedy": {"search": "greedy"},
    "beam": {},
    "word-beam": {"search": "word-beam"},
    "shrink": {"shrink": True},
    "pruned": {"score_threshold": 0.5},
    "diverse": {"diversity": 0.5, "beam_threshold": 20},
    "mbr": {"rerank": "mbr", "complementary": True, "beam_size": 8},
    "sample": {"search": "sample", "seed": 3},
    "stochastic-beam": {"search": "stochastic-beam", "seed": 3},
    "astar": {"search": "astar", "max_expansions": 30},
    "heuristic": {"search": "backtrack", "max_expansions": 30},
    "branch": {"search": "backtrack", "backtrack_form": "branch", "max_expansions": 30},
    "dynamic": {"search": "backtrack", "backtrack_form": "dynamic", "max_expansions": 30},
    "particle": {"search": "particle", "particles": 30},
    "mcts": {"search": "mcts", "max_expansions": 30},
}
ANY_WORDS = {"grounded": False}
NO_RULES = ANY_WORDS | {"fileable": False, "well_formed": False}


@pytest.fixture(params=METHODS)
def method(request):
    return METHODS[request.param]


class Altered(BeamSearchMixin):
    """Any model with more padding, some tokens made impossible, or a table of lengths."""

    def __init__(self, model, padding=0, impossible=(), length_costs=None):
        def encode(ids):
            extra = min(padding, model.codec.claim_limit - ids.shape[1])
            padded = np.pad(ids, [(0, 0), (0, extra), (0, 0)], constant_values=PAD)
            return model.infenc.predict(padded)

        def decode(last_tokens, state):
            step = model.infdec.predict(last_tokens, state)
            step.logprobs[:, [t for t in impossible if t < step.logprobs.shape[1]]] = -np.inf
            return step

        self.infenc, self.infdec = Predictor(encode), Predictor(decode)
        self.costs = lambda claim: length_costs

    def part(self, name):
        return self


def run(model, claims, method, **more):
    return model.search(claims, SearchOptions(**{"max_length": 6} | method | more))


def words_of(claim, title):
    return [fold(word) for word in claim.title_words(title.tokens)]


def words_that_fit(claim, tokens, limit):
    """A title of pieces is also cut at the first word that can end it in its room's last sixth."""
    room = 2 * max(limit, claim.codec.title_limit)
    pieces = [
        claim.codec.vocabulary.words[token] for token in tokens if claim.codec.unit == "pieces"
    ]
    starts = [place for place, piece in enumerate(pieces) if piece[0] == WORD_START]
    for count, end in enumerate([*starts[1:], len(pieces)], 1):
        last = "".join(pieces[starts[count - 1] : end])[1:].lower() if pieces else ""
        if end >= room - room // 6 and last not in CANNOT_CLOSE:
            return min(count, limit)
    return limit


class Contract:
    @pytest.fixture
    def claims(self, model):
        return [model.codec.encode(claim) for claim in CLAIMS]

    def test_titles_are_distinct_as_printed_and_ranked(self, model, claims, method):
        rankings = run(model, claims, method, length_norm="gnmt")
        for claim, found in zip(claims, rankings, strict=True):
            assert 1 <= len(found) <= 5 and found.problem is None
            assert len({fold(text(claim, title)) for title in found}) == len(found)
            assert [title.score for title in found] == sorted(title.score for title in found)
            for title in found:
                assert title.tokens and min(title.tokens) > STOP
                assert sum(title.breakdown.values()) == pytest.approx(title.score)
                size = len(title.tokens) + title.finished
                by_rule = title.breakdown["model"] + title.breakdown["length"]
                assert by_rule == pytest.approx(-title.logprob / ((5 + size) / 6) ** 0.6)

    def test_logprob_is_teacher_forced(self, model, claims, method):
        """It also shows that states follow their prefixes when beams cross."""
        for claim, found in zip(claims, run(model, claims, method, min_length=4), strict=True):
            forced = [teacher_forced(model, claim, title) for title in found]
            assert found and [title.logprob for title in found] == pytest.approx(forced, abs=1e-3)

    def test_force_gives_the_scores_of_the_search(self, model, claims):
        options = SearchOptions(length_norm="average", max_length=6, must_finish=True)
        found = model.search(claims, options)
        forced = model.force(claims, [[t.tokens for t in group] for group in found], options)
        for ours, theirs in zip(forced, found, strict=True):
            assert_same(ours, theirs)

    def test_a_claim_gives_the_same_titles_in_any_batch_and_padding(self, model, claims, method):
        together = run(model, claims, method)
        backwards = run(Altered(model, padding=3), [*claims[::-1], claims[0]], method)
        for index, claim in enumerate(claims):
            [alone] = run(model, [claim], method)
            assert_same(together[index], alone)
            assert_same(backwards[len(claims) - 1 - index], alone)

    def test_a_model_that_never_stops_gets_cut_titles(self, model, claims, method):
        rankings = run(Altered(model, impossible=[STOP]), claims, method, **ANY_WORDS)
        for claim, found in zip(claims, rankings, strict=True):
            assert found and math.isfinite(found[-1].score)
            for title in found:
                assert not title.finished
                assert len(words_of(claim, title)) == words_that_fit(claim, title.tokens, 6)

    def test_k_may_exceed_the_number_of_titles(self, model, claims, method):
        kept = [STOP + 1, STOP + 2]
        if model.codec.unit == "pieces":
            pieces = enumerate(model.codec.vocabulary.words)
            kept = [t for t, piece in pieces if piece[0] == WORD_START and piece[1:].isalpha()][:2]
        two_words = Altered(model, impossible={*range(STOP + 1, model.codec.token_count)} - {*kept})
        [found] = run(two_words, claims[:1], method, k=50, max_length=2, **NO_RULES)
        assert 1 <= len({title.tokens for title in found}) == len(found) <= 2 + 4

    def test_constraints_hold(self, model, claims, method):
        title = run(model, claims[:1], {}, min_length=6, no_repeat_ngram_size=1, **ANY_WORDS)[0][0]
        first, *others = filter(str.isalnum, words_of(claims[0], title))
        shouted = first.upper() if claims[0].can_write(first.upper()) else first
        options = {"prefix": shouted, "ban": others[0], "require": others[-1]}
        [found] = run(model, claims[:1], method, **options, min_length=3, **NO_RULES)
        assert found
        for words in (words_of(claims[0], title) for title in found):
            assert words[0] == first and others[0] not in words and others[-1] in words
            assert 3 <= len(words) <= 6

    @pytest.mark.parametrize("rule", ["none", "average", "gnmt"])
    @pytest.mark.parametrize("shrink", [False, True])
    def test_early_stopping_cannot_change_the_winner(self, model, claims, rule, shrink):
        options = {"length_norm": rule, "shrink": shrink, "max_length": 10, "k": 2}
        thorough = run(model, claims, options, early_stopping=False)
        for early, late in zip(run(model, claims, options), thorough, strict=True):
            assert_same(early, late)

    def test_a_length_rule_can_change_the_winner(self, model, claims):
        length = len(run(model, claims[:1], NO_RULES)[0][0].tokens)
        penalised = Altered(model, length_costs=1000.0 * (np.arange(length + 2) == length))
        [found] = run(penalised, claims[:1], NO_RULES, length_norm="predicted", must_finish=True)
        assert len(found[0].tokens) != length


class TestHashModel(Contract):
    @pytest.fixture(params=[False, True], ids=["writes", "copies"])
    def model(self, request):
        return equipped(words="gear pump valve of , ; seal gears rotor", copies=request.param)


class TestPieceModel(Contract):
    @pytest.fixture
    def model(self):
        return PieceModel("_gear _pump _Gear _valve _of _ , s ar _ge _seal _rotor", limit=24)


class TestRealModel(Contract):
    @pytest.fixture
    def model(self, real_model):
        return real_model


class TestT5(Contract):
    @pytest.fixture
    def model(self, bundles):
        return titlegen.load(bundles["t5"])

    @pytest.fixture(params=METHODS)
    def method(self, request):
        """This network is random, and can't spell a claim's words. `PieceModel` is grounded."""
        return METHODS[request.param] | ANY_WORDS


def test_the_contract_covers_every_search():
    assert {method.get("search", "beam") for method in METHODS.values()} == set(SEARCHES)


@pytest.mark.parametrize("name", [name for name in METHODS if name not in ("greedy", "mbr")])
def test_averaging_makes_the_longer_title_win_in_every_search(name):
    model = TableModel({"": {"short": 0.55, "long": 0.45}, "long": {"title": 1}})
    assert model.texts(**METHODS[name]) == ["short", "long title"]
    assert model.texts(**METHODS[name], length_norm="average") == ["long title", "short"]


def test_no_claims_give_no_titles(method):
    assert run(equipped(), [], method) == []
