import pytest

from titlegen.data.application import Application
from titlegen.data.keywords import keyword_places, prose_places
from titlegen.data.vocabulary import STOP
from titlegen.data.words import claim_words, fold, title_words
from titlegen.runtime.bundle import Bundle
from titlegen.runtime.presentation import Presentation
from titlegen.runtime.pretrained.base import Base
from titlegen.runtime.pretrained.merging import base_name
from titlegen.search import Hypothesis


@pytest.fixture(scope="module")
def codec():
    return Base.fetch(base_name(Bundle.open("t5"))).codec(96, 22)


def written(claim, title):
    return " ".join(claim.title_words(claim.title_tokens(title_words(title))))


@pytest.mark.parametrize(
    "title",
    ["CMOS SENSOR FOR MRNA ASSAYS", "Cmos Sensor For Mrna Assays", "cmos sensor for mrna assays"],
)
def test_a_title_is_spelt_as_its_claim_is(codec, title):
    claim = codec.encode("Sensor for mRNA comprising a CMOS chip.")
    assert written(claim, title) == "CMOS sensor for mRNA assays"


def test_an_acronym_that_the_claim_lacks_keeps_its_capitals(codec):
    assert written(codec.encode("A lamp."), "Portable LED lamp") == "portable LED lamp"


@pytest.mark.parametrize(
    "word", ["α-olefin", "TiO₂", "[1,2-a]pyridine", "{111}", "β-Ga2O3", "naïve"]
)
def test_a_claims_word_survives_characters_that_t5_lacks(codec, word):
    claim = codec.encode(f"A film of {word} crystals.")
    word = claim.words[3]
    assert claim.can_write(word)
    assert written(claim, f"{word} film") == f"{word} film"


@pytest.mark.parametrize("typed", [str.upper, str.title])
def test_acronyms_are_printed_as_such_where_the_claims_capitals_say_nothing(codec, typed):
    claim = codec.encode(typed("A MOSFET driver for an LED lamp, comprising a gate."))
    tokens = tuple(claim.title_tokens(["led", "lamp", "with", "mosfet", "gate"]))
    [title] = Presentation().titles(claim, [Hypothesis(tokens, -1.0, 1.0, True, {})])
    assert title.title == "LED lamp with MOSFET gate"


def test_a_word_with_no_pieces_cannot_be_written(codec):
    assert not codec.encode("A lamp.").can_write("太陽")


def test_real_titles_come_back_word_for_word(codec, sample):
    for row in sample:
        words, claim = title_words(row["title"]), codec.encode(row["claim"])
        if (row["title"] + row["claim"]).isascii():
            assert fold(written(claim, row["title"])) == fold(" ".join(words))


def test_each_position_names_the_word_that_it_reads(codec, sample):
    claim = codec.encode("A zirconia seal, comprising: a rim; and a lip.")
    read = dict.fromkeys(claim.places, "")
    for place, (token,) in zip(claim.places, claim.ids, strict=True):
        read[place] += claim.word(token).lstrip("▁")
    del read[-1]
    assert read == {place: claim.words[place] for place in keyword_places(claim.words)}
    assert not claim.is_cut


def test_a_long_claim_is_cut_and_still_ends(codec, sample):
    claim = codec.encode(" ".join(row["claim"] for row in sample[:5]))
    assert (len(claim.ids), claim.ids[-1, 0], claim.is_cut) == (96, STOP, True)


def test_keywords_keep_the_preamble_and_thin_the_body():
    words = claim_words(
        "A pump for a well comprising: (a) a first rotor (12); said rotor; the rotor; and a seal."
    )
    kept = " ".join(words[place] for place in keyword_places(words))
    assert kept == "A pump for a well comprising : rotor ; rotor ; seal ."


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (
            "The present invention relates generally to pumps, and more particularly to a seal.",
            "pumps to a seal .",
        ),
        ("This disclosure pertains to the field of at least one seal (a).", "seal ."),
        ("The application of a seal is unsaid.", "The application of a seal is unsaid ."),
    ],
)
def test_prose_loses_only_its_formulas(text, kept):
    words = claim_words(text)
    assert " ".join(words[place] for place in prose_places(words)) == kept


@pytest.fixture(scope="module")
def whole():
    return Base.fetch(base_name(Bundle.open("t5"))).codec(120, 22, applications=True)


def test_a_claim_alone_is_read_as_a_model_of_claims_reads_it(codec, whole, sample):
    for row in sample[:50]:
        ours, theirs = whole.encode(row["claim"]), codec.encode(row["claim"])
        assert (ours.ids.tolist(), ours.places) == (theirs.ids.tolist(), theirs.places)
        assert ours.is_cut == theirs.is_cut


def test_each_part_has_its_opening_read_and_the_claim_gets_what_is_left(whole, sample):
    long = " ".join(row["claim"] for row in sample[:3])
    short = whole.read(Application(long, abstract="Zebra.", field="Yak.", style="broad"))
    text = " ".join(whole.join(short.ids[:-1, 0]))
    assert text.startswith("short claim: ") and text.endswith(" abstract: Zebra. field: Yak.")
    crowded = whole.read(Application(long, abstract=f"Zebra {long}", field=f"Yak {long}"))
    assert {"Zebra", "Yak"} <= {crowded.words[place] for place in crowded.places}
    assert len(short.ids) == len(crowded.ids) == 120
