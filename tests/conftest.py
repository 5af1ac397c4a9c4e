import gc
import json
import os
import sys
from pathlib import Path
from unittest import mock

import pytest
from filelock import FileLock

import titlegen
from tests import tiny_t5
from titlegen.runtime.bundle import Bundle

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
# tf2onnx would copy the whole graph before each of its passes, in case that pass fails.
os.environ["TF2ONNX_CATCH_ERRORS"] = "FALSE"
# Toys gain nothing from threads, and parallel test workers already fill the cores.
for pool in "OMP_NUM_THREADS", "TF_NUM_INTEROP_THREADS", "TF_NUM_INTRAOP_THREADS":
    os.environ.setdefault(pool, "1")

ROOT = Path(__file__).parents[1]
RELEASED = ("ludwig", "chollet", "copy")
ARCHITECTURES = (*RELEASED, "copy-application")
RULES_OFF = {"grounded": False, "fileable": False, "distinct": False}
TINY_CONFIG = """
architecture = "{architecture}"
[text]
claim_words = 60
title_words = 10
vocabulary_words = 300
writable_words = 200
[network]
embedding_size = 16
units = 24
dropout = 0.1
[training]
epochs = 3
batch_size = 8
learning_rate = 0.02
"""


def pytest_collection_finish():
    gc.freeze()  # Or each full collection would walk through all of TensorFlow.


@pytest.fixture(scope="session")
def shared():
    """The folder with the full corpus and the patent-office samples."""
    if "TITLEGEN_SHARED" not in os.environ:
        pytest.skip("TITLEGEN_SHARED is not set")
    return Path(os.environ["TITLEGEN_SHARED"])


@pytest.fixture(scope="session")
def sample():
    """Real pairs, as dicts."""
    return list(map(json.loads, (ROOT / "data/sample.jsonl").read_text("utf-8").splitlines()))


@pytest.fixture(scope="session")
def pairs_file(sample, tmp_path_factory):
    path = tmp_path_factory.mktemp("pairs") / "pairs.jsonl"
    path.write_text("\n".join(map(json.dumps, sample[:100])))
    return path


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Keeps merged bundles out of the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("cache")
        patch.setenv("TITLEGEN_CACHE", str(folder))
        yield folder


def keep_graphs_as_traced():
    """Optimising a toy's graph takes longer than all its steps."""
    import tensorflow as tf

    tf.config.optimizer.set_experimental_options({"disable_meta_optimizer": True})


@pytest.fixture(scope="session", autouse=True)
def quick_graphs():
    if "tensorflow" in sys.modules:  # Tests that don't need it shouldn't wait for its import.
        keep_graphs_as_traced()


def without_examples():
    """Showing titles after each epoch traces three more graphs in every run."""
    return mock.patch("titlegen.training.fit.show_examples")


@pytest.fixture(scope="session")
def tiny_base(sample, tmp_path_factory):
    texts = [row[key] for row in sample[:100] for key in ("claim", "title")]
    return tiny_t5.write_base(tmp_path_factory.mktemp("base"), texts)


@pytest.fixture(scope="session")
def bundles(pairs_file, tiny_base, tmp_path_factory):
    """The folder of a tiny bundle with all its parts, trained when first asked for by name."""

    # Parallel workers each have a folder inside the run's, and share what any of them trains.
    root = tmp_path_factory.getbasetemp()
    root = root.parent if "PYTEST_XDIST_WORKER" in os.environ else root

    class Bundles(dict):
        def __missing__(self, architecture):
            self[architecture] = folder = root / f"trained-{architecture}" / "bundle"
            with FileLock(root / f"{architecture}.lock"):
                if not folder.exists():
                    train_tiny(architecture, folder)
            return folder

    def train_tiny(architecture, folder):
        from titlegen.training import train

        text, parts = (tiny_t5.CONFIG, []) if architecture == "t5" else (TINY_CONFIG, ["all"])
        folder.parent.mkdir(exist_ok=True)
        config = folder.with_name("config.toml")
        config.write_text(text.format(architecture=architecture, base=tiny_base))
        keep_graphs_as_traced()
        with without_examples():
            train(config, pairs_file, folder, parts=parts)

    return Bundles()


@pytest.fixture(
    scope="session",
    params=[
        *((name, runner) for name in RELEASED for runner in ("keras", "exported")),
        ("copy-application", "exported"),
    ],
    ids="-".join,
)
def real_model(request, bundles):
    architecture, runner = request.param
    if runner == "exported":
        return titlegen.load(bundles[architecture])
    return keras_titler(bundles[architecture])


def keras_titler(folder):
    """Like `titlegen.load`, but running the Keras network and not its exported graphs."""
    from titlegen import models

    return titlegen.Titler(models.load(folder), Bundle.open(folder), threads=1)
