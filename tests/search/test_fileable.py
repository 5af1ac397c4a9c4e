"""The rules that make a title fit to file, on words and on pieces, against enumeration."""

import re

import pytest

from tests.search import test_pieces
from tests.search.fakes import HashModel, TableModel, formed, text
from tests.search.piece_fakes import PieceModel, PieceTable
from tests.search.reference import assert_same, every_title
from tests.search.test_contract import METHODS
from tests.search.test_masks import EXHAUSTIVE, is_well_formed
from titlegen.data.application import Application
from titlegen.data.vocabulary import STOP, UNKNOWN
from titlegen.data.words import title_words
from titlegen.search import SearchOptions
from titlegen.search.constraints import allowed
from titlegen.titles import twin_key

PUMP = "A pump comprising said gears."


def is_fit_for_pump(words):
    """For titles of "pump gear gears said zeppelin method and of", when only `PUMP` is claimed."""
    threes = list(zip(words, words[1:], words[2:], strict=False))
    return (
        is_well_formed(words)
        and not {"said", "zeppelin", "method"} & set(words)
        and len(set(threes)) == len(threes)
    )


def without_twins(claim, titles):
    best = {}
    for title in titles:
        words = {word.removesuffix("s") for word in text(claim, title).lower().split()}
        best.setdefault(frozenset(words - {"and", "of"}), title)
    return list(best.values())


@pytest.mark.parametrize(
    "method", [*EXHAUSTIVE[:2], EXHAUSTIVE[3], {"search": "mcts", "max_expansions": 2000}], ids=str
)
@pytest.mark.parametrize("k", [3, 100])
def test_with_every_rule_on_a_search_equals_enumeration_then_filtering(method, k):
    model = HashModel("pump gear said zeppelin method and of", limit=4, copies=True)
    claim = model.codec.read(Application("Pump said gears", claims=(PUMP,)))
    titles = every_title(model, claim, formed(must_finish=True, length_norm="average"))
    fit = [title for title in titles if is_fit_for_pump(text(claim, title).lower().split())]
    [found] = model.search([claim], SearchOptions(k=k, length_norm="average", **method))
    assert_same(found, without_twins(claim, fit)[:k])


@pytest.mark.parametrize(
    "method", [*EXHAUSTIVE[:2], {"search": "word-beam", "beam_size": 1000}], ids=str
)
def test_so_it_does_on_pieces(method):
    model = PieceModel("_gear _ge ar s _said _method _of _pump")
    claim = model.codec.read(Application(PUMP, claims=(PUMP,)))
    titles = test_pieces.every_title(model, claim, formed(max_length=2, must_finish=True))
    known = {"gear", "gears", "pump", "pumps", "saids"}
    fit = [title for title in titles if known.issuperset(text(claim, title).split())]
    [found] = model.search([claim], SearchOptions(k=100, max_length=2, **method))
    assert_same(found, without_twins(claim, fit))


def is_unwarned(ranking):
    return bool(ranking) and not ranking.warnings


def can_be_found(title, claims, **options):
    """By a model that writes nothing else. Its verdict must be that of `allowed`, and of pieces."""
    words = title_words(title)
    table = {" ".join(words[:n]): {word: 1} for n, word in enumerate(words)}
    application = Application(claims[0], claims=claims if len(claims) > 1 else ())
    model = TableModel(table, limit=20, copies=True)
    options, claim = SearchOptions(**options), model.codec.read(application)
    verdict = is_unwarned(model.search([claim], options)[0])
    assert allowed(claim, [claim.title_tokens(words)], options) == [verdict]
    pieces = [f"_{word.lower() if word[1:].isalpha() else word}" for word in words]
    model = PieceTable(
        {" ".join(pieces[:n]): {piece: 1} for n, piece in enumerate(pieces)}, limit=20
    )
    assert is_unwarned(model.search([model.codec.read(application)], options)[0]) == verdict
    return verdict


JACKET = ("A jacket comprising a process control valve.", "The jacket of claim 1, in blue.")
COOLING = ("A method of cooling a power system, comprising pumping.", "The method of claim 1.")
MADE = (*JACKET, "A method of making the jacket of claim 1.")
FITTED = (*JACKET, "A method of fitting the jacket of claim 1.")
ANTIBODY = (
    "An antibody that binds specifically and strongly to human TIGIT.",
    "A method of treating cancer, comprising administering the antibody of claim 1.",
)
CAR = ("A pack of an electric vehicle, with an LED and a valve.",)
GERM = ("A method of detecting toxigenic C. difficile at 37° C. until dawn, with vitamin C.",)
POLYMER = (
    "A film of poly(vinyl alcohol) with at least one layer in said film, ACGTACGTACGTACGTACGTA.",
)


@pytest.mark.parametrize(
    ("claims", "fit", "unfit"),
    [
        (JACKET, "blue jackets", "red jackets"),
        (JACKET, "jacket with controlled valves", "jacket with valve-free seal"),
        (COOLING, "pump for a cooler", "processor for a cooler"),
        (ANTIBODY, "antibody for treating cancer", "antibody for treating TIGIT"),
        (ANTIBODY, "antibody for the treatment of cancer", "antibody for the treatment"),
        (MADE, "jacket and method of making the same", "jacket and valve in the same"),
        (JACKET, "process control valve", "jacket and method"),
        (JACKET, "jacket for use in process control", "jacket and uses thereof"),
        (JACKET, "jacket for a process", "jacket and manufacturing process thereof"),
        (COOLING, "method for a power system", "method and system for cooling"),
        (COOLING, "power system cooling method", "cooling system"),
        (FITTED, "jacket and method of fitting the same", "jacket and method of making the same"),
        (MADE, "method of making a jacket", "method of making a jacket and method of use"),
        (COOLING, "cooling method", "method of use"),
        (JACKET, "jacket valve", "the jacket valve"),
        (
            JACKET,
            "control valve and control valve jacket",
            "process control valve for process control valve",
        ),
        (JACKET, "blue-valve jacket", "blue-valve jacket for a blue-valve jacket"),
        (JACKET, "valve device and valve jacket", "valve device, valve device with jacket"),
        (("A sleeve for a floral display.",), "floral sleeve for a display", "sleeve for floral"),
        (MADE, "jacket, valve and method", "method, apparatus and equipment"),
        (CAR, "pack of an electric vehicle", "pack of an vehicle"),
        (CAR, "pack with an LED", "pack of a electric vehicle"),
        (CAR, "pack with a valve and a vehicle", "pack with a valve and a valve"),
        (CAR, "vehicle pack and valve for a vehicle pack", "vehicle pack for a vehicle pack"),
        (CAR, "pack for use in a vehicle", "pack for use"),
        (CAR, "pack for a vehicle", "pack for a vehicle of same"),
        (POLYMER, "film with one layer", "film with at least one layer"),
        (POLYMER, "layer in a film", "layer in said film"),
        (POLYMER, "film", "ACGTACGTACGTACGTACGTA film"),
        (POLYMER, "poly vinyl alcohol film", "poly vinyl film"),
        (GERM, "detecting toxigenic C difficile", "detecting toxigenic C"),
        (GERM, "detecting vitamin C", "detecting difficile"),
        (GERM, "C difficile detection", "detecting toxigenic"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_which_titles_are_fit_to_file(claims, fit, unfit):
    assert can_be_found(fit, claims)
    assert not can_be_found(unfit, claims)
    assert can_be_found(unfit, claims, grounded=False, fileable=False)


def test_without_the_claim_set_only_a_named_product_rules_out_other_categories():
    assert can_be_found("method and system for cooling", COOLING[:1])
    assert not can_be_found("jacket and method", JACKET[:1])


@pytest.mark.parametrize("phrase", ["red", "said", "at least", "and method", "C", "one or more"])
def test_the_drafters_words_are_exempt(phrase):
    claims = (*GERM, "The method of claim 1.") if phrase == "C" else JACKET
    assert can_be_found(
        f"toxigenic {phrase} valve" if phrase == "C" else f"jacket {phrase} valve",
        claims,
        require=[phrase, "valve"],
    )


def test_a_model_that_cannot_copy_is_not_grounded():
    assert TableModel({"": {"zeppelin": 1}}).texts(grounded=True) == ["zeppelin"]


@pytest.mark.parametrize("name", METHODS)
def test_no_search_is_cornered_behind_the_start_of_an_invented_word(name):
    table = {"": {"_ge": 0.7, "_shaft": 0.3}, "_ge": {"yser": 0.9, "ar": 0.1}, "_ge yser": {"s": 1}}
    titles = PieceTable(table).texts(grounded=True, **METHODS[name])
    assert titles and set(titles) <= {"gear", "shaft"}


@pytest.mark.parametrize("name", METHODS)
def test_no_title_is_cut_while_one_can_be_finished(name):
    model = HashModel(stop=-6)
    cut, whole = (
        model.search(model.claims(1), formed(max_length=3, fileable=on, **METHODS[name]))[0]
        for on in (False, True)
    )
    assert not cut[0].finished and whole and all(title.finished for title in whole)


@pytest.mark.parametrize("in_pieces", [False, True])
def test_no_title_is_over_500_characters(in_pieces):
    words = [letter * 200 for letter in "xyz"]
    model = HashModel(" ".join(words), limit=3)
    if in_pieces:
        model = PieceModel(" ".join(f"_{word}" for word in words), most=1, limit=6)
    longest = [
        max(len(text(model.claim(), title)) for title in model.search(model.claims(1), options)[0])
        for options in (formed(k=99, max_length=3, fileable=on) for on in (False, True))
    ]
    assert longest == [602, 401]


@pytest.mark.parametrize("name", [name for name in METHODS if name != "greedy"])
def test_twins_take_one_place(name):
    table = {"": {"gear": 0.5, "gears": 0.3, "pump": 0.2}, "gear": {".": 0.6, "thereof": 0.4}}
    found = TableModel(table).texts(k=2, distinct=True, **METHODS[name])
    assert sorted(title[:4] for title in found) == ["gear", "pump"]


def test_which_titles_are_twins():
    twins = [
        "Method for cooling batteries",
        "battery-cooling methods",
        "Method of cooling a battery",
    ]
    assert len({twin_key(title.split()) for title in twins}) == 1
    others = [*twins[:1], "System for cooling batteries", "Method for heating batteries"]
    assert len({twin_key(title.split()) for title in others}) == 3


@pytest.mark.parametrize("name", METHODS)
def test_a_word_that_the_model_lacks_can_be_required(name):
    model = HashModel(copies=True)
    options = SearchOptions(require="Zeppelin", prefix="gear", **METHODS[name])
    claim = model.claim().supplied_with(options.given_words)
    [found] = model.search([claim], options)
    assert found
    for title in found:
        assert re.fullmatch(r"gear( \w+)* Zeppelin( \w+)*", text(claim, title))
        assert text(claim, title).count("Zeppelin") == 1
        path = [UNKNOWN if t >= model.codec.token_count else t for t in (*title.tokens, STOP)]
        steps = [model.after(claim, path[:n])[0][token] for n, token in enumerate(path)]
        assert title.logprob == pytest.approx(sum(steps), abs=1e-4)
        assert title.breakdown["spelling"] > 20
