import pytest

from titlegen.titles import OFFICES, UNCHECKED, office_notes


@pytest.mark.parametrize("office", OFFICES)
def test_a_good_title_gets_no_note_and_each_office_says_what_is_unchecked(office):
    assert office_notes("Method for cooling a battery", office) == []
    assert UNCHECKED[office].startswith("Not checked")


@pytest.mark.parametrize(
    "opening",
    [
        "A",
        "an",
        "THE",
        "New",
        "Improved",
        "Improvements in",
        "Improvement of",
        "Improvement for",
        "Novel",
        "Design",
    ],
)
def test_us_openings(opening):
    (note,) = office_notes(f" {opening}  oil pump", "us")
    assert "MPEP 606" in note
    assert f'"{opening}"' in note


@pytest.mark.parametrize(
    "title",
    ["New York style oven", "Design-aiding apparatus", "A/D converter", "Anode", "Pump of a car"],
)
def test_us_openings_within_a_name_or_term_pass(title):
    assert office_notes(title, "us") == []


@pytest.mark.parametrize("office", ["us", "ep"])
@pytest.mark.parametrize(
    "title", ["Device", "Methods and Systems", "Assembly, and method of making same"]
)
def test_generic_words_alone_name_no_invention(office, title):
    (note,) = office_notes(title, office)
    assert "isn't specific" in note or "too vague" in note
    assert office_notes(f"{title} for fishing", office) == []


def test_us_length():
    assert office_notes("x" * 500, "us") == []
    assert office_notes("x" * 501, "us") == [
        "37 CFR 1.72(a): 501 characters, where 500 is the limit"
    ]


def test_pct_prefers_two_to_seven_words():
    noted = [count for count in range(10) if office_notes("pump - " * count, "pct")]
    assert noted == [0, 1, 8, 9]
    assert "Rule 4.3 (advice)" in office_notes("Pump", "pct")[0]


@pytest.mark.parametrize(
    ("title", "cause"),
    [
        ("Method", "vague"),
        ("METHODS AND APPARATUS", "vague"),
        ("Chemical compounds", "vague"),
        ("Pumps, valves etc.", '"etc."'),
        ("PUMPS, VALVES ETC", '"ETC"'),
        ("Pumps etc for ships", '"etc"'),
        ("Patent pump", '"Patent"'),
        ("Velcro® strap", "trade mark"),
        ("Velcro(TM) strap", "trade mark"),
    ],
)
def test_ep_rules(title, cause):
    (note,) = office_notes(title, "ep")
    assert cause in note
    assert note.startswith(("EPC Rule 41(2)(b)", "EPO Guidelines A-III 7.1"))


@pytest.mark.parametrize(
    "title",
    [
        "Etching method",
        "Patency monitor",
        "(R)-Ibuprofen salts",
        "Patent foramen ovale closure device",
        "On-board unit for an ETC system",
    ],
)
def test_ep_lookalikes_pass(title):
    assert office_notes(title, "ep") == []
