"""Adapters: fetching their base, merging, and living without either afterwards."""

import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

import titlegen
from titlegen.cli import main
from titlegen.errors import BundleError
from titlegen.runtime.bundle import MERGED
from titlegen.runtime.pretrained.base import FILES, Base

CLAIM = "A zorbic pump comprising a rotor."
COMMIT = "ab" * 20


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TITLEGEN_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def hub(tiny_base):
    """A stand-in for Hugging Face on loopback, which keeps all that it is sent."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.requests.append(f"{self.requestline}\n{self.headers}")
            file = tiny_base / self.path.rpartition("/")[2]
            content = file.read_bytes() if file.is_file() else b""
            self.send_response(200 if content else 404)
            self.send_header("X-Repo-Commit", COMMIT)
            self.send_header("ETag", f'"{len(content)}"')
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            return content

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def edited(bundle, folder, change):
    shutil.copytree(bundle, folder)
    manifest = json.loads((folder / "manifest.json").read_text())
    change(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))
    return folder


def on_base(bundle, folder, base):
    return edited(bundle, folder, lambda fields: fields["config"]["pretrained"].update(base=base))


def predict(model, without=(), **environment):
    """The command, in a process that can't import TensorFlow or the packages in `without`."""
    blocked = dict.fromkeys(["keras", "tensorflow", *without])
    program = f"import sys; sys.modules.update({blocked}); from titlegen.cli import main; main()"
    command = [sys.executable, "-c", program, "predict", "-", "--model", model]
    environment = os.environ | environment
    return subprocess.run(command, input=CLAIM, capture_output=True, text=True, env=environment)


def test_the_first_use_downloads_and_later_ones_need_nothing(bundles, hub, cache, tmp_path):
    model = on_base(bundles["t5"], tmp_path / "model", f"makers/tiny@{COMMIT}")
    where = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HOME": str(tmp_path / "hf")}

    offline = predict(model, **where, HF_HUB_OFFLINE="1")
    assert offline.returncode == 1 and not hub.requests
    assert "Hugging Face: HF_HUB_OFFLINE is set. Where" in offline.stderr
    assert f"hf download makers/tiny {' '.join(FILES)} --revision {COMMIT}" in offline.stderr

    first = predict(model, **where)
    assert "Downloading makers/tiny" in first.stderr
    assert titlegen.load(bundles["t5"]).predict(CLAIM)[0].title in first.stdout
    assert any(f"/resolve/{COMMIT}/model.safetensors" in request for request in hub.requests)
    assert not any("zorbic" in request for request in hub.requests)

    later = predict(model, without=["huggingface_hub", "safetensors"])
    assert later.stdout == first.stdout and "Merged" not in later.stderr


def test_a_missing_extra_is_named(bundles, cache):
    result = predict(bundles["t5"], without=["safetensors", "sentencepiece"])
    assert result.returncode == 1
    assert 'pip install "titlegen[t5]"' in result.stderr and "Traceback" not in result.stderr


def test_the_merged_bundle_can_be_carried_elsewhere(bundles, cache, tmp_path):
    expected = titlegen.load(bundles["t5"]).predict(CLAIM)
    [merged] = cache.glob("t5-*")
    carried = shutil.move(merged, tmp_path / "carried")
    assert titlegen.load(carried).predict(CLAIM) == expected
    assert not list(cache.glob("t5-*"))


def test_edited_defaults_apply_without_another_merge(bundles, cache, tmp_path):
    titlegen.load(bundles["t5"])
    model = edited(bundles["t5"], tmp_path / "model", lambda fields: fields["decoding"].update(k=2))
    assert len(titlegen.load(model).predict(CLAIM, grounded=False)) == 2
    assert len(list(cache.glob("t5-*"))) == 1


def test_damaged_merged_weights_are_noticed(bundles, cache):
    titlegen.load(bundles["t5"])
    [weights] = cache.glob(f"t5-*/{MERGED}")
    weights.write_bytes(weights.read_bytes()[::-1])
    with pytest.raises(BundleError, match=f"{MERGED} doesn't match.*delete that folder"):
        titlegen.load(bundles["t5"])
    shutil.rmtree(weights.parent)
    assert titlegen.load(bundles["t5"]).predict(CLAIM)


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("spiece.model", None, "has no spiece.model"),
        ("model.safetensors", b"half a file", "is damaged"),
        ("config.json", b'{"model_type": "bart"}', "is no flan-t5"),
    ],
)
def test_a_wrong_base_is_named(tiny_base, tmp_path, file, content, cause):
    folder = shutil.copytree(tiny_base, tmp_path / "base")
    (folder / file).unlink()
    if content:
        (folder / file).write_bytes(content)
    with pytest.raises(BundleError, match=cause):
        Base.fetch(str(folder)).weights()


def test_a_cut_claim_is_reported_in_pieces(bundles):
    limit = titlegen.load(bundles["t5"]).codec.claim_limit
    claim = "A pump with " + " ".join(f"rotor{number}x" for number in range(limit))
    result = CliRunner().invoke(main, ["predict", "-", "--model", str(bundles["t5"])], claim)
    assert f"cut to the first {limit} pieces" in result.stderr


def test_a_score_says_what_became_of_characters_that_the_model_lacks(bundles):
    model = titlegen.load(bundles["t5"])
    scored = model.score(CLAIM, "ζ-rotor 太陽 pump")
    assert scored.warnings[-1].endswith("'ζ-rotor' as 'zeta-rotor', '太陽' as a blank")
    assert scored[0].logprob == model.score(CLAIM, "zeta-rotor 太陽 pump")[0].logprob


@pytest.mark.parametrize("options", [{"rerank": "lm"}, {"length_norm": "predicted"}])
def test_no_one_is_told_to_build_a_part_that_t5_cannot_have(bundles, options):
    with pytest.raises(titlegen.OptionError, match="doesn't apply to a model that writes pieces"):
        titlegen.load(bundles["t5"]).predict(CLAIM, **options)
