from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.search.fakes import HashModel, TableModel, equipped, formed, plain, text
from tests.search.reference import assert_same, every_title
from tests.search.test_contract import METHODS
from titlegen.errors import OptionError

EXHAUSTIVE = [
    {"beam_size": 1000},
    {"search": "astar"},
    {"search": "stochastic-beam"},
    {"search": "backtrack", "max_expansions": 2000},
]


def holds(words, phrase):
    return f" {phrase.lower()} " in f" {' '.join(words)} "


def is_well_formed(words, names=()):
    spans = [(start, size) for start in range(len(words)) for size in range(1, len(words))]
    loose = [word for before, word in pairwise(["", *words]) if f"{before} {word}" not in names]
    return (
        not {";", "(a)", "(iii)"} & set(loose)
        and (words[-1] != "a" or " ".join(words[-2:]) in names)
        and words != [*words[: len(words) // 2], "and", *words[: len(words) // 2]]
        and words[0] not in (",", "of", "and")
        and words[-1] not in (",", "of", "and", "the")
        and not any(words[s : s + n] == words[s + n : s + 2 * n] for s, n in spans)
        and not any({a, b} == {"gear", "gears"} for a, b in pairwise(words))
    )


def obeys(words, options, names=()):
    n = options.no_repeat_ngram_size or 99
    ngrams = [tuple(words[start : start + n]) for start in range(len(words) - n + 1)]
    return (
        len(words) >= options.min_length
        and words[: len(options.prefix.split())] == options.prefix.lower().split()
        and all(holds(words, phrase) for phrase in options.require)
        and not any(holds(words, phrase) for phrase in options.ban)
        and len(set(ngrams)) == len(ngrams)
        and (not options.well_formed or is_well_formed(words, names))
    )


def assert_equals_filtered_enumeration(model, claim, options, names=()):
    expected = [
        title
        for title in every_title(model, claim, options)
        if obeys(text(claim, title).lower().split(), options, names)
    ]
    try:
        [found] = model.search([claim], options)
    except OptionError:
        assert not expected
        return
    assert_same(found, expected)
    assert (found.problem is None) == bool(expected)


@pytest.mark.parametrize("method", EXHAUSTIVE, ids=str)
@pytest.mark.parametrize(
    ("vocabulary", "claim"),
    [("gear gears of , ; (a)", "gear"), ("gear", "gears of , ; (a)"), ("gears ;", "the gear")],
)
def test_form_masks_leave_exactly_the_well_formed_titles(method, vocabulary, claim):
    model = HashModel(vocabulary, copies=True)
    claim = model.codec.encode_words(claim.split())
    assert_equals_filtered_enumeration(model, claim, formed(k=1000, **method))


def test_a_phrase_may_come_back_but_not_directly():
    model = HashModel(limit=7)
    assert_equals_filtered_enumeration(model, model.claim(), formed(k=1000))


@pytest.mark.parametrize("method", EXHAUSTIVE, ids=str)
@pytest.mark.parametrize("must_finish", [False, True])
@pytest.mark.parametrize("limit", [1, 3, 5])
def test_a_title_is_not_one_phrase_joined_to_itself(method, must_finish, limit):
    model = HashModel("gear pump and", limit)
    options = formed(k=1000, must_finish=must_finish, **method)
    assert_equals_filtered_enumeration(model, model.claim(), options)


@pytest.mark.parametrize("method", EXHAUSTIVE, ids=str)
@pytest.mark.parametrize(
    ("claim", "options", "names"),
    [
        ("A vitamin A and iron (III)", {}, ["vitamin a", "iron (iii)"]),
        ("iron (III) Vitamin A", {"max_length": 1}, []),
        ("iron (III) Vitamin A", {"min_length": 3, "ban": "(III)"}, ["vitamin a"]),
        ("iron (III)", {"require": "Iron (iii)", "must_finish": True}, ["iron (iii)"]),
        ("iron", {"require": "vitamin A"}, ["vitamin a"]),
        ("vitamin a iron (iii) and A vitamin (III)", {}, []),
        ("VITAMIN A IRON", {}, []),
        ("Vitamin A Iron", {}, []),
    ],
    ids=str,
)
def test_a_name_may_end_on_a_letter_or_an_oxidation_state(method, claim, options, names):
    model = HashModel("vitamin a", limit=3, copies=True)
    claim, options = model.codec.encode(claim), formed(k=1000, **options, **method)
    assert_equals_filtered_enumeration(model, claim, options, names)


def test_one_claims_names_spare_nothing_in_another():
    model, options = HashModel("vitamin a iron (iii)", limit=3), formed(k=1000)
    claims = [model.codec.encode(text) for text in ("iron", "iron (III)", "vitamin A")]
    assert model.search(claims, options) == [model.search([c], options)[0] for c in claims]


def test_a_ban_also_catches_the_word_in_brackets():
    model = HashModel("headset", limit=2, copies=True)
    claim = model.codec.encode("VR (VR) (AR)")
    [found] = model.search([claim], plain(k=100, ban="vr"))
    assert {word for title in found for word in text(claim, title).split()} == {"headset", "(AR)"}


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("gear-pump", ", but it can write 'gear pump'"),
        ("li ion", "'li', but it can write 'Li-ion'"),
        ("PMMA", ", but it can write '(PMMA)'"),
        ("batteries", ", but it can write 'battery'"),
        ("zeppelin", ": it has only its own title words and those of the claim as far as it reads"),
    ],
)
def test_a_word_that_the_model_lacks_is_answered_with_the_form_it_has(typed, message):
    model = HashModel(copies=True)
    claim = model.codec.encode("A battery-powered Li-ion battery of acrylic (PMMA).")
    assert model.search([claim], formed(require=typed))[0].problem.endswith(message)


phrases = st.lists(st.sampled_from(["gear", "PUMP", "of"]), min_size=1, max_size=3).map(" ".join)
constraints = st.fixed_dictionaries(
    {"well_formed": st.booleans()},
    optional={
        "prefix": phrases,
        "require": st.lists(phrases, max_size=3),
        "ban": st.lists(phrases, max_size=2),
        "min_length": st.integers(0, 4),
        "max_length": st.integers(1, 5),
        "must_finish": st.booleans(),
        "no_repeat_ngram_size": st.integers(1, 3),
    },
)


@settings(derandomize=True, max_examples=250, deadline=None, database=None)
@given(constraints, st.sampled_from(EXHAUSTIVE))
def test_constraints_equal_enumeration_then_filtering(constraints, method):
    model = HashModel("gear pump of")
    try:
        options = formed(k=1000, **constraints, **method)
    except OptionError:
        return
    assert_equals_filtered_enumeration(model, model.claim(), options)


@pytest.mark.parametrize("method", EXHAUSTIVE, ids=str)
@pytest.mark.parametrize(
    "require", [["gear pump", "pump valve"], ["gear gear pump"], ["valve", "pump", "gear"]], ids=str
)
def test_required_phrases_may_overlap_or_start_falsely(method, require):
    model = HashModel()
    for limit in (3, 4):
        options = plain(k=1000, require=require, max_length=limit, **method)
        assert_equals_filtered_enumeration(model, model.claim(), options)


class Reluctant(TableModel):
    """Says "gear pump" and stops. Any word may follow anything, at a price."""

    def __init__(self):
        super().__init__({"": dict.fromkeys(["gear", "pump", "rare", "seal", *"uvwxyz"])}, 12)

    def distribution(self, key, prefix):
        words = [self.codec.vocabulary.words[token] for token in prefix]
        row = dict.fromkeys(self.codec.vocabulary.words[4:], 0.01) | {"rare": 1e-6, "seal": 1e-6}
        row |= {".": 0.001} | {("gear", "pump", ".")[min(len(words), 2)]: 0.9}
        self.table = {" ".join(words): row}
        return super().distribution(key, prefix)


@pytest.mark.parametrize("name", METHODS)
@pytest.mark.parametrize("require", ["rare", "Rare seal"])
def test_every_search_is_steered_to_an_unlikely_phrase_without_rambling(name, require):
    best = Reluctant().texts(require=require, **METHODS[name])[0].split()
    assert holds(best, require) and len(best) <= 4


def test_one_claims_impossible_word_does_not_sink_the_batch():
    model = HashModel(copies=True)
    without, with_word = model.search(model.claims(2), formed(require="Rotor"))
    assert without == [] and "--require: the model can't write 'Rotor'" in without.problem
    assert with_word == model.search(model.claims(2)[1:], formed(require="rotor"))[0]
    assert len(with_word) == 5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"prefix": "gear zeppelin"}, "--prefix: the model can't write 'zeppelin'"),
        ({"prefix": "stopseq"}, "can't write 'stopseq'"),
        ({"ban": ["gear", "pump", "valve"]}, "no title that satisfies --ban"),
        ({"prefix": "gear gear"}, "no title that satisfies --prefix, --well-formed"),
    ],
)
@pytest.mark.parametrize("name", METHODS)
def test_unsatisfiable_constraints_get_a_message(options, message, name):
    model = HashModel()
    [found] = model.search(model.claims(1), formed(**options, **METHODS[name]))
    assert found == [] and message in found.problem


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_length": 5}, "--min-length asks for 5 words, but a title has at most 4"),
        ({"require": ["gear pump gear", "valve valve"]}, "--require needs 5 words"),
        ({"prefix": "gear pump valve gear pump"}, "--prefix has 5 words"),
    ],
)
def test_constraints_too_long_for_any_claim_are_a_wrong_call(options, message):
    model = HashModel()
    with pytest.raises(OptionError, match=message):
        model.search(model.claims(2), formed(**options))


def test_banning_a_word_that_the_model_lacks_changes_nothing():
    model = equipped()
    banned = formed(ban=["zeppelin", "zeppelin gear", "gear zeppelin"])
    assert model.search(model.claims(), banned) == model.search(model.claims(), formed())


@pytest.mark.parametrize(
    ("first", "second", "allowed"),
    [
        ("battery", "batteries", False),
        ("switches", "switch", False),
        ("LED", "LEDs", False),
        ("alloy", "alloys", False),
        ("glass", "glasses", False),
        ("Ga", "gas", True),
        ("pump", "(iii)", False),
        ("pump", "(2)", False),
        ("pump", "(UE)", True),
        ("pump", "(3D)", True),
        ("pump", "comprising", False),
        ("pump", "therefor", True),
        ("A", "pump", True),
        ("Or", "pump", False),
    ],
)
def test_which_pairs_of_words_make_a_title(first, second, allowed):
    model = TableModel({"": {first: 1}, first: {second: 1}})
    assert model.texts() == [f"{first} {second}"]
    assert bool(model.texts(well_formed=True)) == allowed
