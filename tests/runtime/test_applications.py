"""The default model on whole applications."""

import gzip
import json
from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest
from rouge_score.rouge_scorer import RougeScorer

import titlegen
from tests.conftest import ROOT
from titlegen.data.readers import ReadOptions
from titlegen.data.record import Record

FILE = ROOT / "data/application.txt"
BARE = {
    "claim": "A method comprising: receiving a signal; and storing a value.",
    "abstract": "A method of monitoring a beehive is disclosed. Its sounds are recorded.",
    "field": "This invention relates to acoustic beehive monitoring.",
}


@pytest.fixture(scope="module")
def model():
    return titlegen.load(threads=1)


@pytest.fixture(scope="module")
def application():
    (record,) = titlegen.read_records(FILE)
    return record


@pytest.fixture(scope="module")
def valid(shared):
    with gzip.open(shared / "corpus/applications/valid.jsonl.gz") as lines:
        return list(map(json.loads, lines))[::3]


def rouge_l(rows, predictions):
    scorer = RougeScorer(["rougeL"], use_stemmer=True)
    pairs = zip(rows, predictions, strict=True)
    return np.array([scorer.score(r["title"], p[0].title)["rougeL"].fmeasure for r, p in pairs])


def test_a_title_takes_words_that_only_the_other_parts_have(model):
    assert "beehive" in model.predict(BARE)[0].title.lower()
    assert not any("beehive" in str(title).lower() for title in model.predict(BARE, read="claim"))


@pytest.mark.parametrize("read", ["claim", "abstract", "field", "claim,field", "abstract,field"])
def test_a_part_that_may_not_be_read_is_as_good_as_absent(model, read):
    limited = model.predict(BARE, read=read)
    assert limited.read == tuple(read.split(","))
    others = {part: "A zebra harness." for part in BARE if part not in read}
    assert model.predict(BARE | others, read=read).titles == limited.titles


def test_the_output_names_the_parts_that_were_there(model, application):
    assert model.predict(application).read == ("claim", "claims", "abstract", "field")
    assert model.predict(application.claim).read == ("claim",)
    assert model.predict(application, read="claims").read == ("claims",)
    with pytest.raises(titlegen.InputError, match="no abstract to read; --read can take claim"):
        model.predict(application.claim, read="abstract")


def test_a_chosen_claim_is_read_alone_unless_the_user_says_otherwise(model):
    (record,) = titlegen.read_records(FILE, ReadOptions(claim=4))
    assert model.predict(record).titles == model.predict(Record("", record.claim)).titles
    assert model.predict(record, read="claim,abstract").read == ("claim", "abstract")


def test_the_own_title_changes_nothing(model, application):
    titled = replace(application, title="Zebra harness")
    assert model.predict(titled) == model.predict(application)


def test_a_model_of_claims_reads_no_other_part_and_refuses_a_style():
    classic = titlegen.load("ludwig")
    assert classic.predict(BARE).titles == classic.predict(BARE["claim"]).titles
    assert (classic.predict(BARE).read, classic.predict(BARE).confidence) == (("claim",), None)
    with pytest.raises(titlegen.OptionError, match="wasn't taught styles"):
        classic.predict(BARE, style="broad")


def test_the_choosers_score_for_a_title_needs_no_rivals(model, application):
    for title in model.predict(application):
        (alone,) = model.score(application, title.title)
        assert title.breakdown["chooser"] > 0
        assert alone.score == pytest.approx(title.score, abs=1e-3)


@pytest.mark.parametrize("own", [{"length_penalty": 2}, {"rerank": "mbr"}, {"search": "astar"}])
def test_the_chooser_gives_way_to_a_users_own_rule_and_the_confidence_stays(model, own):
    prediction = model.predict(BARE, **own)
    assert "chooser" not in prediction[0].breakdown
    assert 0 < prediction.confidence < 1


def test_the_other_parts_and_the_chooser_pay_and_confidence_foretells_overlap(model, valid):
    whole = model.predict(valid)
    overlap = rouge_l(valid, whole)
    assert overlap.mean() > rouge_l(valid, model.predict(valid, read="claim")).mean() + 0.05
    assert overlap.mean() > rouge_l(valid, model.predict(valid, chooser=False)).mean()
    confidence = np.array([prediction.confidence for prediction in whole])
    halves = np.array_split(confidence.argsort(), 2)
    assert overlap[halves[1]].mean() > overlap[halves[0]].mean() + 0.15
    for half in halves:
        assert confidence[half].mean() == pytest.approx(overlap[half].mean(), abs=0.05)


def test_styles_set_how_much_a_title_says(model, valid):
    broad, descriptive = (
        fmean(len(found[0].title.split()) for found in model.predict(valid[:60], style=style))
        for style in ("broad", "descriptive")
    )
    assert broad <= 5
    assert 10 <= descriptive <= 16


def test_a_descriptive_title_pays_for_each_subject_word_that_it_lacks(model):
    titles = ["Beehive", "Method and apparatus for a beehive", "Acoustic beehive monitoring"]
    scored = {t.title: t.breakdown["style"] for t in model.score(BARE, titles, style="descriptive")}
    assert [scored[title] for title in titles] == [3, 3, 2]


def test_where_the_rules_leave_no_title_a_flawed_one_comes_with_a_warning(model):
    cornered = model.predict("A pump.", max_length=1, ban=["pump", "pumps", "pumping", "pumped"])
    assert cornered[0].title and any("check these" in warning for warning in cornered.warnings)
    assert not any("check these" in warning for warning in model.predict("A pump.").warnings)


@pytest.mark.parametrize(
    "options",
    [
        {"max_length": 7, "must_finish": True},
        {"max_length": 5, "preset": "fast"},
        {"preset": "fast", "shrink": True},
        {"preset": "best", "mbr_temperature": 2, "length_norm": "none", "candidates": 40},
        {"beam_size": 1},
    ],
    ids=str,
)
def test_twins_and_presets_leave_the_list_full(model, sample, options):
    assert {len(found) for found in model.predict(sample[:12], **options)} == {5}


def test_a_compound_that_the_model_lacks_pays_for_its_parts(model):
    ranked = model.score(BARE, ["Xyzzy", "Self-monitoring beehive"])
    assert ranked[0].title == "Self-monitoring beehive"


@pytest.mark.parametrize("value", [True, 7, 2.5])
def test_a_value_that_is_no_text_is_no_part(model, value):
    row = {"claim": BARE["claim"], "abstract": value, "field": value}
    assert model.predict(row).read == ("claim",)
