"""The released adapter, on the makers' real weights."""

import re
from importlib.util import find_spec

import pytest

import titlegen
from titlegen.runtime.bundle import Bundle
from titlegen.titles.english import FRAME
from titlegen.training.config import read_config

CLAIM = """A method comprising: receiving, by an OFDM receiver, a pilot signal; estimating a channel
from the pilot signal; and equalising OFDM symbols with the estimated channel."""


@pytest.fixture(scope="module")
def t5():
    if not find_spec("transformers"):
        pytest.skip("tests download the real weights only after `make reference`")
    return titlegen.load("t5")


def test_the_adapter_is_small_and_comes_from_the_recipe():
    bundle, recipe = Bundle.open("t5"), read_config("t5")
    assert sum(path.stat().st_size for path in bundle.folder.iterdir()) < 6_000_000
    assert bundle.manifest.config["pretrained"]["base"] == recipe.pretrained.base
    assert bundle.manifest.config["training"]["epochs"] == recipe.training.epochs
    assert (bundle.manifest.decoding, bundle.manifest.presets) == (recipe.decoding, recipe.presets)


def test_a_bare_preamble_gets_a_title_from_the_body_with_its_acronym(t5):
    titles = [title.title for title in t5.predict(CLAIM)]
    # The preamble names nothing, so the subject can only come from the body.
    subject = set(titles[0].lower().split()) - FRAME
    assert len(subject) >= 2 and subject <= set(re.findall(r"\w+", CLAIM.lower().split(":")[1]))
    assert {word for title in titles for word in title.split() if word.lower() == "ofdm"} == {
        "OFDM"
    }


def test_it_reads_every_part_and_keeps_their_spelling(t5):
    row = {"claim": "An antibody comprising a heavy chain.", "field": "Anti-TIGIT antibodies."}
    found = t5.predict(row, style="broad")
    assert found.read == ("claim", "field") and "TIGIT" in found[0].title
    assert all("tigit" not in title.title.replace("TIGIT", "").lower() for title in found)


def test_a_pool_of_ones_own_turns_the_borrowed_chooser_off(t5):
    assert "chooser" not in t5.predict(CLAIM, preset="best", pool="none")[0].breakdown


def test_the_best_preset_is_judged_by_both_models(t5):
    prediction = t5.predict(CLAIM, preset="best")
    assert len({title.title.lower() for title in prediction}) == 5
    for title in prediction:
        assert title.breakdown["model"] > 0 and title.breakdown["copy"] > 0
        assert title.breakdown["chooser"] > 0
        assert sum(title.breakdown.values()) == pytest.approx(title.score)
