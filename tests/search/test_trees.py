import pytest

from tests.search.fakes import ExactFuture, HashModel, TableModel, equipped, plain, text
from tests.search.reference import assert_same, every_title
from tests.search.test_beam import RULES, SIX_WORDS, TRAP

BUDGETED = [
    {"search": "backtrack", "backtrack_form": "heuristic"},
    {"search": "backtrack", "backtrack_form": "branch"},
    {"search": "backtrack", "backtrack_form": "dynamic"},
    {"search": "mcts"},
]


@pytest.mark.parametrize("rule", RULES, ids=str)
def test_an_ample_budget_finds_the_exact_n_best(rule):
    for salt, k in enumerate([1, 4, 200]):
        model = equipped(salt=salt)
        claims = model.claims(1 if k == 200 else None)
        exact = [every_title(model, claim, plain(**rule))[:k] for claim in claims]
        for method in [{"search": "astar"}, *BUDGETED]:
            options = plain(k=k, max_expansions=500, **method, **rule)
            for found, expected in zip(model.search(claims, options), exact, strict=True):
                assert_same(found, expected)
                assert all(title.proved == (method["search"] == "astar") for title in found)


@pytest.mark.parametrize("method", [{"search": "astar"}, *BUDGETED], ids=str)
def test_a_node_with_more_children_than_it_first_lists_yields_them_all(method):
    model = HashModel(" ".join(f"w{n}x" for n in range(40)), limit=2, sharpness=0.3)
    options = plain(k=1000, max_expansions=500, **method)
    found = model.search(model.claims(1), options)[0]
    assert_same(found, every_title(model, model.claim(), options)[:1000])


def test_astar_claims_a_proof_only_where_it_has_one():
    verdicts = set()
    for salt in range(6):
        model = HashModel(SIX_WORDS, salt=salt, stop=-1)
        exact = every_title(model, model.claim(), plain())
        for budget in (1, 3, 8, 20, 60):
            options = plain(search="astar", k=3, beam_size=1, max_expansions=budget)
            found = model.search(model.claims(1), options)[0]
            assert found
            for title, best in zip(found, exact, strict=False):
                verdicts.add((title.proved, title.tokens == best.tokens))
    assert verdicts == {(True, True), (False, True), (False, False)}


def test_astar_expands_few_nodes_and_several_a_call():
    model = HashModel(SIX_WORDS, limit=8, stop=-1)
    found = model.search(model.claims(1), plain(search="astar"))[0]
    assert found[-1].proved and sum(model.calls) < 300
    assert max(model.calls) == 5 and len(model.calls) < sum(model.calls) / 3


def test_astar_keeps_to_its_budget_before_a_beam_takes_over():
    model = HashModel(SIX_WORDS, limit=8, sharpness=0.1, stop=-30)
    found = model.search(model.claims(1), plain(search="astar", max_expansions=40))[0]
    assert len(found) == 5 and not found[0].proved
    assert model.calls[-8:] == [1] + [5] * 7 and sum(model.calls[:-8]) == 40


@pytest.mark.parametrize("rule", RULES[:3], ids=str)
def test_lazy_reranking_equals_eager_with_fewer_calls(rule):
    model, options = equipped(), plain(search="astar", k=3, rerank="lm:0.4", **rule)
    claim, reranker = model.claim(), model.rerankers["lm"]
    eager = sorted(
        title._replace(score=title.score + 0.4 * reranker.cost(text(claim, title).split()))
        for title in every_title(model, claim, options)
    )
    found = model.search([claim], options)[0]
    assert_same(found, eager[:3])
    assert all(title.proved for title in found)
    assert reranker.judged < len(eager) / 2


def test_a_future_cost_guides_astar_but_voids_its_proof():
    model = HashModel(SIX_WORDS, sharpness=0.7, stop=-3)
    model.parts["future_cost"] = ExactFuture(model)
    options = {"search": "astar", "k": 1, "beam_size": 1}
    blind = model.search(model.claims(1), plain(**options))[0]
    blind_rows = sum(model.calls)
    model.calls.clear()
    guided = model.search(model.claims(1), plain(**options, future_cost=1))[0]
    assert_same(guided, blind)
    assert sum(model.calls) < blind_rows / 2
    assert blind[0].proved and not guided[0].proved


@pytest.mark.parametrize("method", BUDGETED, ids=str)
@pytest.mark.parametrize("rule", RULES[:2], ids=str)
def test_more_budget_never_hurts_from_greedy_to_the_optimum(method, rule):
    improved = 0
    for salt in range(5):
        model = HashModel(limit=5, salt=salt, stop=-1)
        [[greedy]] = model.search(model.claims(1), plain(search="greedy", **rule))
        greedy_rows, scores = sum(model.calls), [greedy.score]
        for budget in (1, 3, 10, 30, 400):
            model.calls.clear()
            options = plain(k=1, max_expansions=budget, **method, **rule)
            scores.append(model.search(model.claims(1), options)[0][0].score)
            assert sum(model.calls) <= greedy_rows + budget
        assert scores == sorted(scores, reverse=True)
        assert scores[-1] == pytest.approx(every_title(model, model.claim(), options)[0].score)
        improved += scores[-1] < scores[0]
    assert improved


@pytest.mark.parametrize("method", BUDGETED, ids=str)
def test_one_expansion_goes_to_the_closest_decision(method):
    table = TRAP | {"trap": {"left": 0.7, "right": 0.3}}
    assert TableModel(table).texts(k=1, max_expansions=1, **method) == ["way"]


def test_branch_finishes_the_greedy_passes_decisions_before_a_restarts():
    table = {
        "": {"first": 0.5, "second": 0.4, "third": 0.1},
        "second": {"x": 0.51, "y": 0.49},
    }
    options = {"search": "backtrack", "beam_size": 1, "max_expansions": 3}
    assert TableModel(table).texts(**options) == ["first", "second x", "second y"]
    branch = TableModel(table).texts(**options, backtrack_form="branch")
    assert branch == ["first", "second x", "third"]


def test_the_dynamic_beam_is_as_wide_as_the_race_is_close():
    def first_width(chances):
        model = TableModel({"": dict(zip(["one", "two", "three", "four"], chances, strict=True))})
        model.texts(search="backtrack", backtrack_form="dynamic")
        return model.calls[2]  # After the two calls of the greedy pass.

    assert first_width([0.3, 0.25, 0.25, 0.2]) == 3
    assert first_width([0.5, 0.4, 0.05, 0.05]) == 1


def test_mcts_batches_its_leaves_and_exploration_changes_its_path():
    paths = []
    for exploration in (0, 20):
        model = HashModel(SIX_WORDS, limit=8, stop=-2)
        options = plain(search="mcts", max_expansions=60, exploration=exploration, k=20)
        paths.append([title.tokens for title in model.search(model.claims(1), options)[0]])
        assert max(model.calls) > 2
    assert paths[0] != paths[1]


@pytest.mark.parametrize("method", BUDGETED, ids=str)
def test_a_budget_that_ends_within_a_batch_ends_the_search(method):
    model = HashModel(sharpness=2.5)
    for budget in range(1, 30):
        assert all(model.search(model.claims(), plain(max_expansions=budget, k=30, **method)))
