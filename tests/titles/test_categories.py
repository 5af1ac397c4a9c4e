import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from titlegen.data.words import title_words
from titlegen.titles import category_titles
from titlegen.titles.categories import claimed_subjects, count_named, subjects_to_name

METHOD = "1. A computer-implemented method for cooling a battery, comprising: a step."
SYSTEM = "A cooling system, comprising a pump."
DEVICE = "In a vehicle, a device configured to cool a battery."
MEDIUM = "One or more non-transitory computer-readable storage media storing instructions."
PROGRAM = "A computer program product comprising code."
TYRE = "A light, foldable tyre comprising a tread."
MAKING = "A method of producing a foldable tyre, comprising a step."
FITTING = "A method of fitting a tyre to a wheel, comprising a step."
COMPOSITION = "A pharmaceutical composition comprising a salt."
TREATING = "A method of treating asthma, comprising a step."
USE = "Use of a salt for treating asthma."
CLAIMS = [METHOD, SYSTEM, DEVICE, MEDIUM, PROGRAM, TYRE, MAKING, FITTING, COMPOSITION, USE, "In"]


def subjects(claims):
    return subjects_to_name(claimed_subjects(claims))


def rewrites(title, claims):
    found = category_titles(title_words(title), subjects(claims))
    return [" ".join(words).replace(" ,", ",") for words in found]


def names(title, claims):
    return len(subjects(claims)) < 2 or count_named(title_words(title), subjects(claims)) == len(
        subjects(claims)
    )


@pytest.mark.parametrize(
    ("title", "claims", "rewrite"),
    [
        ("method of cooling cells", [METHOD, SYSTEM], "method and system for cooling cells"),
        ("methods for cooling", [METHOD, SYSTEM], "systems and methods for cooling"),
        ("cooling a cell", [METHOD, DEVICE], "method and device for cooling a cell"),
        ("cell cooling", [METHOD, SYSTEM], "cell cooling method and system"),
        ("cooling system for cells", [SYSTEM, METHOD], "cooling system and method for cells"),
        ("cooling", [METHOD, MEDIUM, SYSTEM], "method, system and storage medium for cooling"),
        ("cooling", [MEDIUM, METHOD, SYSTEM], "method and system for cooling"),
        ("cooling", [METHOD, PROGRAM], "method and computer program product for cooling"),
        (
            "cooling",
            [METHOD, MEDIUM, DEVICE, SYSTEM],
            "method, system, device and storage medium for cooling",
        ),
        ("filming", [METHOD, "An apparatus worn by a user."], "method and apparatus for filming"),
        (
            "paging",
            [METHOD, "A base station (BS) comprising a radio."],
            "method and base station for paging",
        ),
        ("methods for paging", ["A base station.", METHOD], "base station and method for paging"),
        (
            "cooling",
            [METHOD, "An antibody or fragment thereof."],
            "method and antibody for cooling",
        ),
        (
            "tyre",
            [TYRE, MAKING, MEDIUM],
            "tyre and method of producing the same, and storage medium",
        ),
        ("process control", [METHOD, SYSTEM], "method and system for process control"),
        ("foldable tyre", [TYRE, MAKING], "foldable tyre and method of manufacturing the same"),
        ("method of making a tyre", [MAKING, TYRE], "tyre and method of producing the same"),
        ("foldable tyre", [TYRE, FITTING], "foldable tyre and method of fitting the same"),
        ("method of fitting a tyre", [FITTING, TYRE], "method of fitting a tyre, and tyre"),
        ("foldable tyre", [FITTING, TYRE], "foldable tyre and method of fitting the same"),
        ("salt composition", [COMPOSITION, USE], "salt composition and use thereof"),
        ("treating asthma", [TREATING, COMPOSITION], "composition and method for treating asthma"),
    ],
)
def test_a_natural_rewrite_is_offered(title, claims, rewrite):
    assert not names(title, claims)
    assert rewrite in rewrites(title, claims)


def test_rewrites_claim_nothing_false():
    assert not any("manufacturing" in title for title in rewrites("tyre", [TYRE, FITTING]))
    assert "portable method and device" not in rewrites("portable device", [DEVICE, METHOD])
    culture = "A culture medium comprising agar."
    assert rewrites("growing cells", [METHOD, culture]) == [
        "method and culture medium for growing cells"
    ]


@pytest.mark.parametrize(
    "claims",
    [[], [METHOD], [METHOD, "A process for drying."], [TYRE, SYSTEM], [MEDIUM, PROGRAM]],
)
def test_one_category_needs_no_rewrite(claims):
    assert rewrites("cooling", claims) == []
    assert names("cooling", claims)


@pytest.mark.parametrize(
    ("title", "claims", "expected"),
    [
        ("Systems and Methods for Cooling", [METHOD, SYSTEM], True),
        ("Systems and Methods for Cooling", [METHOD, SYSTEM, MEDIUM], False),
        ("Process and apparatus for cooling", [METHOD, DEVICE], True),
        ("Wheel cover and manufacturing method thereof", [TYRE, MAKING], True),
        ("Method for cooling a power system", [METHOD, SYSTEM], False),
        ("Method for heating and cooling a power system", [METHOD, SYSTEM], False),
        ("Method of making and curing a tyre", [MAKING, TYRE], False),
    ],
)
def test_whether_a_title_names_the_categories(title, claims, expected):
    assert names(title, claims) is expected
    assert bool(rewrites(title, claims)) is not expected


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(
        st.sampled_from(
            ["a", "method", "system", "use", "and", ",", "of", "for", "making", "tyre"]
        ),
        max_size=6,
    ),
    st.lists(st.sampled_from(CLAIMS), max_size=4),
)
def test_rewrites_are_few_distinct_and_name_more(title, claims):
    claimed = subjects(claims)
    found = category_titles(title, claimed)
    assert len(set(map(tuple, found))) == len(found) <= 16
    assert all(count_named(words, claimed) > count_named(title, claimed) for words in found)
