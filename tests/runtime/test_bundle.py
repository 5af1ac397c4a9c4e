import json
import shutil
from pathlib import Path

import pytest

import titlegen
from tests.conftest import ROOT
from titlegen import BundleError
from titlegen.runtime.bundle import Bundle
from titlegen.runtime.bundle_writing import write_bundle


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(ROOT / "models/chollet", tmp_path / "mine")


def edit_manifest(folder, **changes):
    manifest = json.loads((folder / "manifest.json").read_text())
    (folder / "manifest.json").write_text(json.dumps(manifest | changes))


def test_a_missing_bundle_is_named_beside_the_released_ones(tmp_path):
    with pytest.raises(BundleError, match=r"'ludwug'.*chollet, copy, ludwig, t5$"):
        titlegen.load("ludwug")
    with pytest.raises(BundleError, match=r"no manifest\.json"):
        titlegen.load(tmp_path)


def test_a_newer_format_is_refused_by_name(folder):
    edit_manifest(folder, format_version=99, codec="whatever it will be")
    with pytest.raises(BundleError, match="format 99, which is newer"):
        titlegen.load(folder)


@pytest.mark.parametrize("name", ["manifest.json", "vocabulary.json", "infdec.onnx"])
@pytest.mark.parametrize("damage", ["cut", "deleted"])
def test_a_damaged_file_is_named(folder, name, damage):
    if damage == "cut":
        (folder / name).write_bytes((folder / name).read_bytes()[:-9])
    else:
        (folder / name).unlink()
    with pytest.raises(BundleError, match=name):
        titlegen.load(folder)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format_version": "1"}, "format_version must be a whole number"),
        ({"files": True}, "files must be a table"),
        ({"files": {"../weights.h5": 0}}, "outside the bundle"),
        ({"codec": {}}, "codec.claim_limit is missing"),
        ({"decoding": 3}, "decoding must be a table"),
        ({"decoding": {"beam_size": "5"}}, "decoding: .*must be a whole number"),
        ({"decoding": {"beam_sise": 5}}, "decoding: .*did you mean beam_size"),
        ({"presets": {"mine": 3}}, "presets.mine must be a table"),
        ({"presets": {"mine": {"search": "magic"}}}, "presets.mine: .*magic"),
    ],
)
def test_a_wrong_manifest_is_named_with_its_key(folder, change, cause):
    edit_manifest(folder, **change)
    with pytest.raises(BundleError, match=rf"manifest\.json: .*{cause}"):
        titlegen.load(folder)


@pytest.mark.parametrize(
    ("key", "value"),
    [("claim_limit", "200"), ("claim_limit", 0), ("writable", 10), ("copies", True), ("size", 1)],
)
def test_a_wrong_codec_is_named_with_its_key(folder, key, value):
    edit_manifest(folder, codec=Bundle.open(folder).manifest.codec | {key: value})
    with pytest.raises(BundleError, match=rf"manifest\.json: .*codec\.{key}"):
        titlegen.load(folder)


def test_edited_defaults_and_presets_apply(folder):
    edit_manifest(folder, decoding={"k": 2, "temperature": 0.5}, presets={"mine": {"k": 3}})
    model, claim = titlegen.load(folder), "A lamp comprising a bulb."
    assert [len(model.predict(claim, preset=preset)) for preset in (None, "mine")] == [2, 3]


def test_a_failed_write_leaves_the_old_bundle_and_nothing_else(folder, monkeypatch):
    old = Bundle.open(folder)
    files = old.files()

    def full_disk(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full_disk)
    with pytest.raises(OSError, match="No space"):
        write_bundle(folder, old.manifest, {"weights.h5": b"other weights"})
    assert Bundle.open(folder).files() == files
    assert list(folder.parent.iterdir()) == [folder]
