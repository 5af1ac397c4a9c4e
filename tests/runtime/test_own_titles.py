"""The drafter's own words, in `score` and in constraints."""

import json

import pytest
from click.testing import CliRunner

import titlegen
from titlegen.cli.main import main

CLAIMS = """1. Wind turbine blade comprising a shell and serrations pivotably mounted to its edge.
2. Method for retrofitting a wind turbine blade, comprising bonding a hinge to its edge."""
GOOD = "Wind turbine blade with pivoting serrations"


@pytest.fixture(scope="module")
def model():
    return titlegen.load()


def test_nonsense_does_not_beat_a_good_title(model):
    scored = model.score(CLAIMS, ["Xyzzy qwfp", "Xq", GOOD])
    assert [title.title for title in scored] == [GOOD, "Xq", "Xyzzy qwfp"]
    assert scored.warnings[0].endswith("Xyzzy, qwfp, Xq")


def test_a_word_of_the_application_is_spelt_more_cheaply_than_another():
    scored = titlegen.load("ludwig").score(CLAIMS, ["Blade serration", "Blade serrotian"])
    assert scored[0].logprob == scored[1].logprob
    assert scored[0].title == "Blade serration" and scored[0].score < scored[1].score - 20


def test_the_command_ranks_every_title_given():
    arguments = ["score", "-", "--title", "Xq", "--title", GOOD, "--format", "jsonl"]
    line = json.loads(CliRunner().invoke(main, [*arguments, "--preset", "fast"], CLAIMS).stdout)
    assert [title["title"] for title in line["titles"]] == [GOOD, "Xq"]


@pytest.mark.parametrize("preset", [None, "fast", "best", "diverse"])
def test_a_title_scores_as_in_predict_but_for_the_terms_that_are_named(model, preset):
    for title in model.predict(CLAIMS, preset=preset, require="Zorblax"):
        scored = model.score(CLAIMS, title.title, preset=preset)
        own = scored[0].breakdown
        assert own == pytest.approx({term: title.breakdown[term] for term in own}, abs=1e-3)
        left_out = title.breakdown.keys() - own.keys() - {"spanning"}
        assert all(term in scored.warnings[-1] for term in left_out)


@pytest.mark.parametrize("name", ["copy", "ludwig"])
def test_any_word_can_be_required_or_start_a_title(name):
    found = titlegen.load(name).predict(CLAIMS, prefix="QX-7 blade", require="psoriasis")
    assert len(found) > 1
    assert all(t.title.startswith("QX-7 blade") and "psoriasis" in t.title for t in found)


def test_one_title_names_the_categories_under_constraints_too(model):
    titles = [t.title.lower() for t in model.predict(CLAIMS, require="serrations", ban="shell")]
    assert all("serrations" in title and "shell" not in title for title in titles)
    assert any("method" in title and " and " in title for title in titles)


def test_an_abbreviated_genus_keeps_its_full_stop(model):
    claim = "A method of detecting toxigenic C. difficile in a sample."
    assert (
        "toxigenic C. difficile"
        in model.predict(claim, prefix="Detecting toxigenic C difficile")[0].title
    )
