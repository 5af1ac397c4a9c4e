import json
from unittest.mock import Mock

import numpy as np
import pytest
from scipy.special import softmax

import titlegen
from tests import tiny_t5
from tests.conftest import keras_titler, without_examples
from titlegen.data.encoding import pad
from titlegen.data.vocabulary import START, STOP
from titlegen.models.t5 import T5Model
from titlegen.runtime.bundle import TITLE_PIECES, Bundle
from titlegen.runtime.own_pieces import OTHERS_SHARE
from titlegen.runtime.pretrained.base import Base
from titlegen.runtime.pretrained.merging import read_adapter
from titlegen.training import train

CLAIM = "A system for zorbic data, comprising a pump."


@pytest.fixture
def config(tiny_base, tmp_path):
    def write(pretrained="lora_rank = 2"):
        text = tiny_t5.CONFIG.format(base=tiny_base).replace("lora_rank = 2", pretrained)
        (tmp_path / "config.toml").write_text(text)
        return tmp_path / "config.toml"

    return write


@pytest.fixture(autouse=True)
def show_examples(monkeypatch):
    """Called after each epoch. The real one would trace the whole decoder again."""
    monkeypatch.setattr("titlegen.training.fit.show_examples", stand_in := Mock())
    return stand_in


def test_a_resumed_run_gives_the_adapter_of_an_unbroken_one(
    config, pairs_file, bundles, show_examples, tmp_path
):
    show_examples.side_effect = KeyboardInterrupt
    with pytest.raises(KeyboardInterrupt):
        train(config(), pairs_file, tmp_path / "out")
    show_examples.side_effect = None
    resumed = Bundle.open(train(config(), pairs_file, tmp_path / "out", resume=True))
    assert resumed.manifest.metrics["epoch"] == 2
    np.testing.assert_equal(read_adapter(resumed), read_adapter(Bundle.open(bundles["t5"])))


def test_training_in_full_changes_every_weight(config, pairs_file, tiny_base, tmp_path):
    out = train(config("lora_rank = 0\nbfloat16 = true"), pairs_file, tmp_path / "out", epochs=1)
    learned, base = read_adapter(Bundle.open(out)), Base.fetch(str(tiny_base)).weights()
    assert learned.keys() == base.keys()
    assert not any(np.array_equal(learned[name], base[name]) for name in base)
    assert_runners_agree(out)


def test_merging_an_adapter_gives_the_network_that_was_trained(bundles):
    assert_runners_agree(bundles["t5"])


def assert_runners_agree(folder):
    in_keras, exported = (
        model.score(CLAIM, "Zorbic data pump")[0].logprob
        for model in (keras_titler(folder), titlegen.load(folder))
    )
    assert in_keras == pytest.approx(exported, abs=1e-3)


def test_bfloat16_only_rounds(tiny_base):
    base = Base.fetch(str(tiny_base))
    codec = base.codec(60, 10)
    claim = codec.encode(CLAIM)
    batch = pad([claim.ids]), np.array([[*claim.title_tokens(["data", "pump"]), STOP]])
    exact, rounded = (
        np.array(T5Model.pretrained(codec, base, 2, precision)(*batch))
        for precision in ("float32", "bfloat16")
    )
    assert 0 < np.abs(exact - rounded).max() < 0.1


@pytest.fixture(scope="module")
def of_applications(bundles, pairs_file, tmp_path_factory):
    """An adapter of claims, gone on to whole applications and a narrow output layer."""
    folder = tmp_path_factory.mktemp("applications")
    config = folder / "config.toml"
    config.write_text(
        "[pretrained]\nreads_applications = true\nclaim_pieces = 80\nnarrow_output = true"
    )
    with without_examples():
        return train(config, pairs_file, folder / "out", start=bundles["t5"], epochs=1)


def test_an_adapter_of_claims_goes_on_to_read_every_part(of_applications):
    model, row = titlegen.load(of_applications), {"claim": CLAIM, "abstract": "A quiet valve."}
    whole = model.predict(row, style="broad")
    assert (model.codec.claim_limit, whole.read) == (80, ("claim", "abstract"))
    assert model.score(row, "Pump")[0].logprob != model.score(CLAIM, "Pump")[0].logprob


def test_a_narrow_output_layer_is_the_whole_one_cut_down(of_applications):
    listed = json.loads(Bundle.open(of_applications).read(TITLE_PIECES))
    steps = []
    for model in keras_titler(of_applications), titlegen.load(of_applications):
        ids, claims = model.encode([CLAIM, "A xylophone with jaws, for a xylophone."])
        state = model.infdec.predict([START] * 2, model.infenc.predict(ids)).state
        steps.append(model.infdec.predict([9, 8, 7], state.select([1, 0, 1])).logprobs)
    for whole, narrow, owner in zip(*steps, [1, 0, 1], strict=True):
        is_kept = np.isin(np.arange(len(whole)), [*listed, *claims[owner].ids[:, 0]])
        assert len(listed) < is_kept.sum() < len(whole)
        expected = np.full(len(whole), OTHERS_SHARE / (~is_kept).sum())
        expected[is_kept] = (1 - OTHERS_SHARE) * softmax(whole[is_kept])
        np.testing.assert_allclose(narrow, np.log(expected), atol=1e-3)
