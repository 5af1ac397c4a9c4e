import errno
import gzip
import json
import os
import random
import shutil
import signal
import string
from dataclasses import replace

import keras
import numpy as np
import pytest

import titlegen
from tests.conftest import ROOT, TINY_CONFIG, without_examples
from titlegen.errors import BundleError, InputError, OptionError
from titlegen.models.loading import load_network
from titlegen.runtime.bundle import ADAPTER, Bundle
from titlegen.runtime.bundle_writing import write_bundle
from titlegen.training import train
from titlegen.training.checkpoint import Checkpoint, Progress
from titlegen.training.likelihood import Likelihood
from titlegen.training.output import reserve


@pytest.fixture(autouse=True)
def quick_epochs():
    with without_examples():
        yield


@pytest.fixture
def config(tmp_path):
    def write(architecture="chollet", **changes):
        lines = TINY_CONFIG.format(architecture=architecture).splitlines()
        settings = {line.partition(" = ")[0]: line for line in lines}
        settings |= {key: f"{key} = {json.dumps(value)}" for key, value in changes.items()}
        (tmp_path / "config.toml").write_text("\n".join(settings.values()))
        return tmp_path / "config.toml"

    return write


@pytest.fixture
def finished(bundles, tmp_path):
    """A bundle with its checkpoint beside it, which the test must leave exactly as they are."""
    runs = shutil.copytree(bundles["chollet"].parent, tmp_path / "runs")

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in runs.rglob("*")}

    before = contents()
    yield runs / "bundle"
    assert contents() == before


def weights(folder):
    return (folder / "weights.h5").read_bytes()


def test_ctrl_c_and_resume_give_the_model_of_an_unbroken_run(
    config, pairs_file, bundles, tmp_path, monkeypatch
):
    steps, learn = [], Likelihood.learn

    def interrupted_in_the_second_epoch(self, batch, rate):
        steps.append(rate)
        if len(steps) == 14:
            os.kill(os.getpid(), signal.SIGINT)
        return learn(self, batch, rate)

    monkeypatch.setattr(Likelihood, "learn", interrupted_in_the_second_epoch)
    out = tmp_path / "out"
    with pytest.raises(KeyboardInterrupt):
        train(config("copy"), pairs_file, out)
    assert not out.exists()
    with pytest.raises(BundleError, match="--resume"):
        train(config("copy"), pairs_file, out)
    with pytest.raises(InputError, match=r"training\.batch_size changed"):
        train(config("copy", batch_size=4), pairs_file, out, resume=True)
    with pytest.raises(InputError, match="partway through epoch 2"):
        train(config("copy", epochs=1, keep_last=True), pairs_file, out, resume=True)
    train(config("copy"), pairs_file, out, resume=True)
    assert len(steps) == 30
    assert weights(out) == weights(bundles["copy"])


@pytest.mark.parametrize(("keep_last", "kept"), [(False, 2), (True, 4)])
def test_early_stopping_keeps_the_best_or_the_last_weights(
    config, pairs_file, tmp_path, monkeypatch, keep_last, kept
):
    losses, seen = iter([3.0, 2.0, 2.5, 2.1, 0.0]), []

    def scripted(self, examples):
        seen.append(self.model.get_weights()[0])
        return next(losses)

    monkeypatch.setattr(Likelihood, "loss_per_word", scripted)
    recipe = config(epochs=9, patience=2, keep_last=keep_last)
    bundle = Bundle.open(train(recipe, pairs_file, tmp_path / "out"))
    assert len(seen) == 4
    assert bundle.manifest.metrics["epoch"] == kept
    assert np.array_equal(load_network(bundle).get_weights()[0], seen[kept - 1].astype(np.float16))
    assert bundle.read("loss.png").startswith(b"\x89PNG")


def test_copy_learns_to_copy_words_that_it_has_never_seen(config, tmp_path):
    draw = random.Random(0)

    def pair():
        a, b, c = ("".join(draw.choices(string.ascii_lowercase, k=7)) for _ in range(3))
        return {"claim": f"A {a} comprising a {b} and a {c}.", "title": f"{c} for {a}"}

    (tmp_path / "toy.jsonl").write_text("\n".join(json.dumps(pair()) for _ in range(400)))
    settings = config("copy", vocabulary_words=6, epochs=4, learning_rate=0.01)
    model = titlegen.load(train(settings, tmp_path / "toy.jsonl", tmp_path / "out"))
    unseen = [pair() for _ in range(20)]
    found = model.predict([each["claim"] for each in unseen], case="lower")
    assert [titles[0].title for titles in found] == [each["title"] for each in unseen]


@pytest.mark.parametrize("freeze", [True, False])
def test_glove_starts_the_embeddings(config, pairs_file, tmp_path, caplog, freeze):
    glove = ROOT / "data/glove.sample.txt.gz"
    lines = map(str.split, gzip.decompress(glove.read_bytes()).decode().splitlines())
    expected = next(np.array(numbers, np.float32) for word, *numbers in lines if word == "method")
    settings = config(embedding_size=100, epochs=1, freeze_glove=freeze)
    with caplog.at_level("INFO", "titlegen"):
        model = load_network(Bundle.open(train(settings, pairs_file, tmp_path / "o", glove=glove)))
    drift = np.abs(model.embedding.get_weights()[0][model.codec.vocabulary.id("method")] - expected)
    assert drift.max() < 0.002 if freeze else 0.01 < drift.max() < 0.3
    assert "of 300 words" in caplog.text


def test_fine_tuning_moves_the_network_and_keeps_the_parts(bundles, sample, tmp_path, caplog):
    data = tmp_path / "ours.jsonl"
    titles = ["Method"] * 39 + ["Zorbex"]
    rows = [{**row, "title": title} for row, title in zip(sample[100:140], titles, strict=True)]
    data.write_text("\n".join(map(json.dumps, rows)))
    with caplog.at_level("INFO", "titlegen"):
        out = train(None, data, tmp_path / "ours", valid=data, start=bundles["chollet"])
    before, after = (
        titlegen.load(folder).score(sample[140]["claim"], "Method")[0].score
        for folder in (bundles["chollet"], out)
    )
    assert after < before
    assert Bundle.open(out).checksums.keys() == Bundle.open(bundles["chollet"]).checksums.keys()
    assert "Validation before: ROUGE-L" in caplog.text
    assert "neither write nor copy: 2.5%, most often 'zorbex'." in caplog.text
    assert f"{Bundle.open(out).manifest.metrics['rouge_l']:.2f}" in caplog.messages[-1]


def test_a_bundle_is_replaced_only_when_asked(config, pairs_file, bundles, tmp_path):
    out = shutil.copytree(bundles["ludwig"], tmp_path / "out")
    for resume in False, True:
        with pytest.raises(BundleError, match="--overwrite"):
            train(config(), pairs_file, out, resume=resume)
    assert weights(out) == weights(bundles["ludwig"])
    train(None, pairs_file, out, start=bundles["chollet"], epochs=0, overwrite=True)
    assert weights(out) == weights(bundles["chollet"])


def test_a_folder_of_other_files_is_never_replaced(config, pairs_file, tmp_path):
    with pytest.raises(BundleError, match=r"config\.toml, which is no part of a bundle"):
        train(config(), pairs_file, tmp_path, overwrite=True)


def test_a_place_that_cannot_take_a_bundle_is_refused_before_reading(config, tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    for out in ".", tmp_path.anchor:
        with pytest.raises(BundleError, match="name a folder inside it"):
            train(config(), "unread.csv", out)
    with pytest.raises(BundleError, match=r"can't write in .*config\.toml"):
        train(config(), "unread.csv", config() / "out")


@pytest.mark.parametrize(
    ("setting", "part"),
    [
        ("length_norm = 'predicted'", "lengths"),
        ("rerank = 'lm:2'", "lm"),
        ("shortlist = 9", "shortlist"),
    ],
)
def test_a_part_that_decoding_needs_is_asked_for_before_reading(tmp_path, setting, part):
    config = tmp_path / "config.toml"
    config.write_text(f"architecture = 'copy'\n[decoding]\n{setting}")
    with pytest.raises(OptionError, match=f"'{part}'; add it to --parts"):
        train(config, "unread.csv", tmp_path / "out", parts="none")
    with pytest.raises(InputError, match=r"unread\.csv"):
        train(config, "unread.csv", tmp_path / "out", parts=f"reverse,{part}")


@pytest.mark.parametrize("source", ["config", "start"])
def test_t5_refuses_parts_and_glove_before_any_work(source, tmp_path):
    """Its base doesn't exist, so fetching or merging it would be another error."""
    base = str(tmp_path / "absent")
    (tmp_path / "config").write_text(f"architecture = 't5'\n[pretrained]\nbase = '{base}'")
    config = {"architecture": "t5", "pretrained": {"base": base}}
    manifest = replace(Bundle.open("ludwig").manifest, architecture="t5", config=config)
    write_bundle(tmp_path / "start", manifest, {ADAPTER: b""})
    run = {"config": None, source: tmp_path / source, "data": "unread.csv"}
    run["out"] = tmp_path / "runs/out"
    for parts in "all", "none,lm":
        with pytest.raises(OptionError, match=r"t5 .* --parts none"):
            train(**run, parts=parts)
    with pytest.raises(OptionError, match=r"t5 .* leave out --glove"):
        train(**run, parts="none", glove="unread.zip")
    assert not run["out"].parent.exists()


def test_two_runs_cannot_share_an_output(config, pairs_file, finished):
    with reserve(finished, True, False):
        for _ in range(2):  # A refused run must not take the lock away with it.
            with pytest.raises(BundleError, match="another run"):
                train(config(), pairs_file, finished, overwrite=True)


@pytest.mark.parametrize(
    ("seconds", "sign"), [(120, "loss became (nan|inf)"), (0, "weight became")]
)
def test_a_run_that_diverges_saves_nothing(
    finished, config, pairs_file, monkeypatch, seconds, sign
):
    monkeypatch.setattr("titlegen.training.loop.CHECKPOINT_SECONDS", seconds)
    with pytest.raises(InputError, match=f"{sign}.*learning_rate"):
        train(config(learning_rate=1e38), pairs_file, finished, overwrite=True)


def test_a_full_disk_is_named_and_damages_nothing(finished, config, pairs_file, monkeypatch):
    def no_room(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", no_room)
    with pytest.raises(BundleError, match=r"No space left.*--resume"):
        train(config(), pairs_file, finished, epochs=4, resume=True)
    with pytest.raises(BundleError, match="No space left"):
        train(None, pairs_file, finished, start=finished, epochs=0, overwrite=True)


def test_a_checkpoint_may_name_a_setting_that_is_gone(tmp_path):
    path, run = tmp_path / "checkpoint.h5", {"objective": "likelihood", "seed": 1}
    Checkpoint(path, {"seed": 1, "gone": 2}, [], progress=Progress(batch=7)).save()
    checkpoint = Checkpoint(path, run, [])
    checkpoint.restore()
    assert checkpoint.progress.batch == 7


def test_a_damaged_checkpoint_is_named(tmp_path):
    path = tmp_path / "checkpoint.h5"
    Checkpoint(path, {}, [keras.Variable([1.0, 2.0])]).save()
    whole = path.read_bytes()
    for content, size in (whole[:-99], 2), (whole.replace(b'{"ep', b"????"), 2), (whole, 3):
        path.write_bytes(content)
        with pytest.raises(BundleError, match=r"is damaged.*--overwrite"):
            Checkpoint(path, {}, [keras.Variable([0.0] * size)]).restore()
