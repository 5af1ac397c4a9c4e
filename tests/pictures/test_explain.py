import math
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import titlegen
from tests.conftest import ROOT
from titlegen.data.record import Record
from titlegen.pictures.branches import rows, steps
from titlegen.pictures.explanation import explanation
from titlegen.search import START, STOP
from titlegen.search.options import SEARCHES

CLAIM = (ROOT / "data/claim.txt").read_text()
CLAIMS = (ROOT / "data/claims.txt").read_text()
TWO_CATEGORIES = "1. A hose reel comprising a drum.\n2. A method of cleaning a hose reel with soap."


@pytest.fixture(scope="module")
def model():
    return titlegen.load()


def texts(figure):
    return [text.get_text() for text in figure.axes[0].texts]


def next_costs(model, claim, prefix):
    state = model.infenc.predict(claim.ids[None])
    cost = 0.0
    for last, token in zip((START, *prefix), (*prefix, None), strict=True):
        logprobs, state, _ = model.infdec.predict([last], state)
        cost -= 0 if token is None else logprobs[0, token]
    return cost - logprobs[0]


@pytest.mark.parametrize("search", SEARCHES)
def test_watching_changes_nothing_and_the_tree_has_the_models_costs(model, search):
    options = {"search": search, "k": 3, "length_norm": "none"}
    found = explanation(model, CLAIM, **options)
    assert found.prediction == model.predict(CLAIM, **options)
    levels = steps(found.trace, {n: each.path for n, each in enumerate(found.accounts, 1)})
    branches = [branch for level in levels[1:] for branch in level]
    assert {branch.fate for branch in branches} == {"kept", "pruned", "finished"}
    for branch in branches[::3]:
        costs = next_costs(model, found.claim, branch.path[:-1])
        assert branch.cost == pytest.approx(costs[branch.path[-1]], abs=1e-3)
    listed = {b.rank: -b.cost for b in branches if b.rank and b.fate == "finished"}
    expected = {rank: title.logprob for rank, title in enumerate(found.prediction, 1)}
    assert listed == pytest.approx(expected)

    placed = rows(levels[0], len(levels))
    assert len({(len(b.path), row) for b, row in placed.items()}) == len(branches) + 1
    for level in levels:
        forks = [(placed[b], placed[b.children[-1]]) for b in level if b.children]
        assert all(one[1] < two[0] for one, two in combinations(sorted(forks), 2))


def test_a_beam_keeps_the_cheapest_and_prunes_the_next(model):
    found = explanation(model, CLAIM, beam_size=3, k=3, well_formed=False)
    order = np.argsort(next_costs(model, found.claim, ())).tolist()
    best = [token for token in order if token > STOP][:4]
    first = steps(found.trace, {1: found.accounts[0].path})[1]
    fates = dict(zip(best, ["kept", "kept", "kept", "pruned"], strict=True))
    assert {branch.path[0]: branch.fate for branch in first} == fates


@pytest.mark.parametrize("name", ["copy", "ludwig", "t5"])
def test_word_probabilities_multiply_to_the_titles(name, bundles):
    model = titlegen.load(bundles[name] if name == "t5" else name)
    options = {"k": 2, "prefix": "Thermoplastic material", "max_length": 4, "case": "lower"}
    figure = titlegen.explain(model, CLAIM, **options)
    table = figure.to_frame()
    assert isinstance(figure, Figure)
    for rank, title in enumerate(model.predict(CLAIM, **options), 1):
        words = table[table["rank"] == rank]
        assert " ".join(words.word.dropna()).replace(" ,", ",") == title.title
        assert math.log(words.probability.prod()) == pytest.approx(title.logprob, abs=1e-3)


def test_only_a_word_of_the_claim_is_copied_and_a_rare_one_wholly(model):
    figure = titlegen.explain(model, "A zorblax comprising a lid.", prefix="Method for zorblax")
    words = figure.to_frame().drop_duplicates("word").set_index("word")
    assert words.copied[["Method", "for", "zorblax"]].tolist() == pytest.approx([0, 0, 1], abs=1e-4)


def test_a_title_from_outside_the_search_is_explained_and_named(model):
    found = explanation(model, TWO_CATEGORIES, k=2, length_norm="none")
    rewrite = found.accounts[1]
    assert rewrite.path[-1] == STOP and rewrite.path not in found.trace.finished
    logs = [math.log(word.probability) for word in rewrite.words]
    assert sum(logs) == pytest.approx(rewrite.title.logprob, abs=1e-3)
    figure = titlegen.explain(model, TWO_CATEGORIES, k=2, length_norm="none", panels="tree")
    assert any("Title 2 comes from a rewrite" in text for text in texts(figure))


def test_a_long_claim_and_title_stay_on_the_page(model):
    claim = CLAIMS.split("\n2.")[0].rstrip(".\n") + " and a " + "long" * 60 + " hose, a lid" * 2000
    figure = titlegen.explain(model, claim, k=2, min_length=21, rerank=["lm", "mbr"])
    assert any("more words and marks, not read" in text for text in texts(figure))
    assert "step 22" in texts(figure)
    assert figure.get_figheight() < 35
    page, renderer = figure.bbox, FigureCanvasAgg(figure).get_renderer()
    for text in figure.axes[0].texts:
        box = text.get_window_extent(renderer)
        assert page.contains(*box.min) and page.contains(*box.max), text.get_text()


def test_no_line_of_the_claim_opens_with_a_comma(model):
    claim = "A lid of " + ", ".join("tin" + "e" * (n % 7) for n in range(62))
    figure = titlegen.explain(model, claim, k=1, panels="attention")
    commas = [t for t in figure.axes[0].texts if t.get_text() == "," and not t.get_rotation()]
    assert len(commas) > 60 and min(comma.get_position()[0] for comma in commas) > 10


def test_a_required_word_that_the_model_lacks_is_explained_too(model):
    found = explanation(model, "A pump comprising a rotor.", require="zorblax", k=1)
    [account] = found.accounts
    assert "zorblax" in [word.text.lower() for word in account.words]
    chance = np.prod([word.probability for word in account.words])
    assert np.log(chance) == pytest.approx(account.title.logprob, abs=1e-3)


def test_every_part_that_was_read_is_drawn_under_its_name(model):
    record = Record("", "A pump with a rotor.", abstract="Yak " * 200, field="It is about zebras.")
    figure = titlegen.explain(model, record, k=1, panels="attention")
    text = " ".join(t.get_text() for t in figure.axes[0].texts if not t.get_rotation())
    assert "Claim A pump with a rotor . Abstract Yak" in text
    assert "not read … Technical field It is about zebras ." in text and "¶" not in text


def test_the_tree_says_when_its_costs_are_not_what_ranks(model):
    def caption(**options):
        return " ".join(texts(titlegen.explain(model, "A lamp.", k=2, panels="tree", **options)))

    assert "ranked by score" in caption(length_norm="average")
    drawn = caption(length_norm="none", search="sample")
    assert "not sampled" in drawn and "pruned" not in drawn and "ranked by score" not in drawn


def test_a_title_that_was_cut_says_so(model):
    figure = titlegen.explain(
        model, CLAIM, k=1, prefix="Game", max_length=1, fileable=False, panels="scores"
    )
    assert "Game [cut short]" in texts(figure)


def test_users_text_stays_text(model):
    words = ["lamp($x^$)", "太陽電池", "tag(<script>)", "\ufffd"]
    claim = f"A {' '.join(words[:3])} \uffff \x1b comprising a bulb."
    svg = titlegen.explain(model, claim, k=1, panels="attention").render("svg")
    assert set(words) <= set(ElementTree.fromstring(svg).itertext())


@pytest.mark.parametrize("wrong", [{"panels": "trees"}, {"panels": []}, {"rank": 6}, {"rank": 0}])
def test_a_wrong_option_is_refused(model, wrong):
    with pytest.raises(titlegen.OptionError, match=next(iter(wrong))):
        titlegen.explain(model, CLAIM, **wrong)
