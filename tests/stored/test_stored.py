"""What earlier releases stored still opens whole. `store.py` wrote each release's folder."""

import gzip
import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

import titlegen
from tests.conftest import without_examples
from tests.search.test_released_titles import RULES_OFF
from titlegen.runtime.bundle import Bundle
from titlegen.training import train
from titlegen.training.config import read_config

HERE = Path(__file__).parent


@pytest.fixture(params=sorted(HERE.glob("*/expected.json")), ids=lambda path: path.parent.name)
def release(request):
    return request.param.parent


@pytest.fixture
def expected(release):
    return json.loads((release / "expected.json").read_text())


@pytest.fixture
def data(release):
    return [release / "pairs.jsonl.gz", HERE / "applications.jsonl"]


def cut_to(known, table):
    """`table` without the keys that came later."""
    if not (known and isinstance(known, dict)):
        return table
    return {key: cut_to(known[key], table[key]) for key in known}


def test_a_bundle_gives_the_same_titles(release, expected):
    model = titlegen.load(release / "bundle")
    for case in expected["titles"]:
        found = model.predict(case["claim"], **case["options"], **RULES_OFF)
        assert {title.title: title.score for title in found} == pytest.approx(
            case["found"], abs=1e-4
        )


def test_a_bundle_and_its_parts_give_the_same_costs(release, expected):
    model = titlegen.load(release / "bundle")
    for case in expected["scores"]:
        [scored] = model.score(case["claim"], case["title"], **case["options"])
        assert scored.breakdown == pytest.approx(case["costs"], abs=1e-4)


def test_configs_mean_the_same(release, expected):
    for name, known in expected["configs"].items():
        assert cut_to(known, asdict(read_config(release / "configs" / name))) == known


def test_imported_pairs_read_as_they_were_written(release):
    with gzip.open(release / "pairs.jsonl.gz") as lines:
        written = [tuple(json.loads(line).values()) for line in lines]
    records = titlegen.read_records(release / "pairs.jsonl.gz")
    assert [(record.id, record.title, record.claim) for record in records] == written


def test_a_checkpoint_resumes_to_the_model_of_the_unbroken_run(
    release, expected, data, tmp_path, caplog
):
    shutil.copy(release / "stopped.checkpoint.h5", tmp_path)
    with caplog.at_level("INFO", "titlegen"), without_examples():
        out = train(HERE / "tiny.toml", data, tmp_path / "stopped", parts="none", resume=True)
    assert "Resuming in epoch 2." in caplog.messages
    model = titlegen.load(out)
    for case in expected["scores"]:
        [scored] = model.score(case["claim"], case["title"], length_norm="none")
        # Another processor may round a weight the other way.
        assert scored.score == pytest.approx(case["costs"]["model"], abs=0.01)


def test_training_goes_on_from_a_bundle_as_it_did(release, expected, data, tmp_path):
    with without_examples():
        tuned = Bundle.open(train(None, data, tmp_path / "new", start=release / "bundle", epochs=1))
    assert tuned.manifest.metrics["loss"] == pytest.approx(expected["tuned"]["loss"], abs=5e-4)
    assert tuned.checksums.keys() >= Bundle.open(release / "bundle").checksums.keys()
