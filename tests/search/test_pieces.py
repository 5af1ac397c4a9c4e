"""On a model that writes pieces, everything that the drafter says holds on words."""

import re
import subprocess
import sys
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.search.fakes import formed, plain, text
from tests.search.piece_fakes import PieceModel, PieceTable
from tests.search.reference import assert_same, children, entry, teacher_forced
from tests.search.test_contract import METHODS
from tests.search.test_masks import EXHAUSTIVE, obeys
from titlegen.data.vocabulary import STOP
from titlegen.errors import OptionError

ALL_TITLES = [*EXHAUSTIVE, {"search": "word-beam", "beam_size": 1000}]
# "gear" has three spellings and starts "gears"; "of" is inside "ofs"; "," can follow a word.
GEARS = "_gear _Gear _ge ar s _of"
MARKS = "_gear _ , a _and <extra_id_0>"


@cache
def spellings(model, claim, limit):
    """(tokens, words) of every way to write up to `limit` words, each a word or a lone mark."""
    pieces = model.codec.vocabulary.words

    def below(tokens):
        words = "".join(pieces[token] for token in tokens).lower().split("▁")
        if words[0] or len(words) > limit + 1 or "<" in words[-1]:
            return
        is_clean = [bool(re.fullmatch("[a-z]+|,", word)) for word in words[1:]]
        if not all(is_clean[:-1]):
            return
        if tokens and is_clean[-1]:
            yield tokens, words[1:]
        for _, token in children(model, claim, tokens):
            if STOP < token < len(pieces):
                yield from below((*tokens, token))

    return list(below(()))


def every_title(model, claim, options):
    """The best spelling of each title that obeys `options`, best first."""
    given, best = tuple(claim.title_tokens(options.prefix.split())), {}
    for tokens, words in spellings(model, claim, options.max_length):
        if tokens[: len(given)] != given or not obeys(words, options):
            continue
        finished = options.must_finish or len(words) < options.max_length
        if not finished:
            chances = np.exp(model.after(claim, tokens)[0])
            unused = chances[:STOP].sum() + chances[len(model.codec.vocabulary) :].sum()
            running_on = sum(chances[t] for t in model.inside if "<" not in claim.word(t))
            sentinels = chances[model.inside].sum() - running_on
            was_asked_for = tokens == given or not obeys_without_last(words, options)
            if 2 * running_on > 1 - unused - sentinels and not was_asked_for:
                continue
        title = entry(model, claim, tokens, finished, options)
        best[tuple(words)] = min(title, best.get(tuple(words), title))
    return sorted(best.values())


def obeys_without_last(words, options):
    return all(f" {phrase.lower()} " in f" {' '.join(words[:-1])} " for phrase in options.require)


@cache
def fake(pieces):
    model = PieceModel(pieces)
    return model, model.codec.encode("gear of gears")


def assert_equals_enumeration(pieces, options):
    model, claim = fake(pieces)
    expected = every_title(model, claim, options)[: options.k]
    try:
        [found] = model.search([claim], options)
    except OptionError:
        assert not expected
        return
    assert_same(found, expected)
    assert [t.logprob for t in found] == pytest.approx([-t.cost for t in expected], abs=1e-3)


phrases = st.lists(st.sampled_from(["gear", "GEARS", "of"]), min_size=1, max_size=2).map(" ".join)
constraints = st.fixed_dictionaries(
    {"well_formed": st.booleans(), "max_length": st.sampled_from([1, 2, 2, 3])},
    optional={
        "prefix": phrases,
        "require": st.lists(phrases, max_size=2),
        "ban": st.lists(phrases, max_size=2),
        "min_length": st.integers(0, 3),
        "must_finish": st.booleans(),
        "no_repeat_ngram_size": st.integers(1, 2),
        "length_norm": st.sampled_from(["average", "gnmt"]),
    },
)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(constraints, st.sampled_from(ALL_TITLES))
def test_constraints_equal_enumeration_then_filtering(constraints, method):
    k = 1000 if constraints["max_length"] < 3 else 20
    if k < 1000 and method.get("search") not in ("astar", "word-beam"):
        method = ALL_TITLES[0]
    try:
        options = formed(k=k, **constraints, **method)
    except OptionError:
        return
    assert_equals_enumeration(GEARS, options)


@pytest.mark.parametrize("method", ALL_TITLES, ids=str)
@pytest.mark.parametrize("well_formed", [False, True])
def test_a_mark_is_a_word_of_its_own_and_sentinels_are_never_written(method, well_formed):
    options = formed(k=1000, max_length=2, well_formed=well_formed, **method)
    assert_equals_enumeration(MARKS, options)


@pytest.mark.parametrize("more", [{}, {"no_repeat_ngram_size": 2}, {"ban": "of gear of"}], ids=str)
def test_the_rules_of_form_reach_back_over_many_words(more):
    model = PieceModel("_gear _of _and", most=1)
    claim, options = model.claim(), formed(k=1000, max_length=6, **more)
    assert_same(model.search([claim], options)[0], every_title(model, claim, options))


def test_names_are_spared_and_labels_are_not():
    table = {
        "": {"_vitamin": 0.5, "_iron": 0.3, "_gear": 0.2},
        "_vitamin": {"_": 1},
        "_vitamin _": {"A": 1},
    }
    for word in ("_iron", "_gear"):
        table |= {word: {"_(": 1}, f"{word} _(": {"III": 1}, f"{word} _( III": {")": 1}}
    model = PieceTable(table)
    claims = [model.codec.encode(claim) for claim in ("A vitamin A with iron (III)", "A gear")]
    named, other = model.search(claims, formed())
    assert [text(claims[0], title) for title in named] == ["vitamin A", "iron (III)"]
    assert other == []


JUNK = {"floor": 1e-6, "more": "x y z _u _v _w"}
ONE_TITLE = [*METHODS.values(), {"beam_size": 1}, {"search": "word-beam", "beam_size": 1}]
ONE_TITLE = [method | {"k": 1} for method in ONE_TITLE if "complementary" not in method]


@pytest.mark.parametrize("method", ONE_TITLE, ids=str)
def test_a_ban_corners_no_search_into_junk(method):
    table = {
        "": {"_cell": 0.6, "_photo": 0.3, "_module": 0.1},
        "_photo": {"volt": 1},
        "_photo volt": {"aic": 1},
    }
    model = PieceTable(table, **JUNK)
    assert model.texts(ban=["Cell", "photovoltaic"], **method) == ["module"]
    model = PieceTable({"": {"_cell": 0.999, "_module": 1e-4}, "_cell": {".": 0.7, "s": 0.3}})
    assert model.texts(ban="cell", **method) == ["cells"]


@pytest.mark.parametrize("method", ONE_TITLE, ids=str)
def test_a_mark_stuck_to_a_word_corners_no_search(method):
    model = PieceTable({"": {"_gear": 1}, "_gear": {",": 0.9, ".": 0.1}})
    assert model.texts(**method) == ["gear"]


@pytest.mark.parametrize("method", ONE_TITLE, ids=str)
def test_a_required_word_is_reached_and_ended_against_the_models_will(method):
    table = {"": {"_gear": 1}}
    for before in ("", "_gear "):
        table |= {f"{before}_photo": {"n": 1}, f"{before}_photo cell": {"ular": 1}}
    model = PieceTable(table, **JUNK | {"more": "_photo cell x y z"})
    [title] = model.texts(require="Photocell", **method)
    assert "photocell" in title.split() and len(title.split()) <= 3


@pytest.mark.parametrize("method", ONE_TITLE, ids=str)
def test_a_prefix_and_a_cut_keep_words_whole(method):
    table = {"": {"_gear": 1}, "_gear": {"box": 0.9999, "_pump": 0.0001}, "_gear box": {"_pump": 1}}
    model = PieceTable(table)
    assert model.texts(prefix="GEAR", **method) == ["gear pump"]
    [[cut]] = model.search([model.claim()], plain(max_length=1, **method))
    assert (text(model.claim(), cut), cut.finished) == ("gearbox", False)
    assert cut.logprob == pytest.approx(teacher_forced(model, model.claim(), cut), abs=1e-6)


@pytest.mark.parametrize("name", [name for name in METHODS if name != "greedy"])
def test_spellings_of_one_title_take_one_place(name):
    first = {"_gear": 0.3, "_Gear": 0.25, "_ge": 0.25, "_pump": 0.2}
    model = PieceTable({"": first, "_ge": {"ar": 1}})
    narrow = {"beam_size": 3} if name in ("beam", "word-beam", "shrink") else {}
    assert [t.lower() for t in model.texts(k=2, **METHODS[name] | narrow)] == ["gear", "pump"]


def test_a_title_that_runs_out_of_pieces_is_cut_after_a_whole_word():
    class Endless(PieceTable):
        def distribution(self, key, prefix):
            pieces = ["_a", "b", "c"] * 9
            self.table = {" ".join(pieces[: len(prefix)]): {pieces[len(prefix)]: 1}}
            return super().distribution(key, prefix)

    model = Endless({}, more="_a b c")
    [[title]] = model.search([model.claim()], plain())
    assert (text(model.claim(), title), title.finished) == (" ".join(["abc"] * 7), False)


@pytest.mark.parametrize("more", [{}, {"min_length": 3}, {"require": "cab"}], ids=str)
def test_a_model_that_never_ends_its_word_still_gives_a_title(more):
    class Stuck(PieceTable):
        def distribution(self, key, prefix):
            logprobs, attention = super().distribution(key, prefix)
            logprobs[[STOP, self.inside[0]]] = -20, 0
            return logprobs, attention

    model = Stuck({}, more="_a _c b a", floor=1e-6, limit=6)
    [title] = model.texts(search="greedy", **more)
    assert obeys(title.split(), plain(**more))


@pytest.mark.parametrize("search", ["beam", "word-beam"])
@pytest.mark.parametrize(
    "more",
    [{}, {"length_norm": "average"}, {"require": "gears"}, {"shrink": True}, {"diversity": 1}],
    ids=str,
)
def test_early_stopping_changes_no_title(search, more):
    model = PieceModel(GEARS, most=3, stop=1)
    options = {"search": search, "beam_size": 3, "k": 2, "max_length": 5, "ban": "gear", **more}
    early = model.search(model.claims(), formed(**options))
    late = model.search(model.claims(), formed(**options, early_stopping=False))
    assert all(early) and early == late


def test_word_beam_finds_a_long_word_that_a_beam_of_its_width_loses():
    """Two pieces into "photovoltaic", its rival has become two prefixes that fill a plain beam."""
    table = {
        "": {"_gear": 0.7, "_photo": 0.3},
        "_photo": {"volt": 1},
        "_photo volt": {"aic": 1},
        "_gear": {"_pump": 1},
        "_gear _pump": {"_seal": 0.5, "_shaft": 0.5},
        "_gear _pump _seal": {".": 0.5, "_ring": 0.5},
        "_gear _pump _shaft": {".": 0.5, "_ring": 0.5},
    }
    model = PieceTable(table)
    assert "photovoltaic" not in model.texts(beam_size=2)
    assert model.texts(beam_size=2, search="word-beam")[0] == "photovoltaic"


def test_word_beam_fast_tracks_an_ending_that_longer_words_outrank():
    table = {"": {"_gear": 1}, "_gear": {"b": 0.4, "s": 0.35, ".": 0.25}}
    table |= {f"_gear {piece}": {"x": 0.5, "y": 0.5} for piece in "bs"}
    model = PieceTable(table)
    assert "gear" not in model.texts(beam_size=2)
    assert model.texts(beam_size=2, search="word-beam")[0] == "gear"


@pytest.mark.parametrize(
    "more", [{}, {"shrink": True}, {"diversity": 0.8}, {"beam_threshold": 1.5}], ids=str
)
def test_word_beam_equals_beam_where_every_piece_is_a_word(more):
    model = PieceModel("_gear _pump _valve _shaft _rotor _seal", most=1)
    options = {"beam_size": 3, "max_length": 5, **more}
    by_words = model.search(model.claims(), plain(search="word-beam", **options))
    assert all(by_words) and by_words == model.search(model.claims(), plain(**options))


def test_a_word_with_a_character_that_no_piece_has_gets_a_message():
    model, claim = fake(GEARS)
    [found] = model.search([claim], formed(require="gear电"))
    assert found.problem == "--require: the model can't write 'gear电', but it can write 'gear'"


def test_a_word_model_is_searched_without_the_code_for_pieces(request):
    code = """if True:
        import sys
        from tests.search.fakes import formed, HashModel, plain
        model = HashModel()
        assert model.search(model.claims(), plain(search="word-beam"))[0]
        assert not [name for name in sys.modules if "piece" in name]
    """
    subprocess.run([sys.executable, "-c", code], check=True, cwd=request.config.rootpath)
