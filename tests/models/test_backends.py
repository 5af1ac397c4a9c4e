"""The networks under Keras's JAX back end. Keras picks one as it is imported, hence a process."""

import os
import pickle
import subprocess
import sys

import keras
import numpy as np

from tests.conftest import ROOT
from titlegen.data.encoding import pad
from titlegen.data.vocabulary import PAD, STOP, Vocabulary
from titlegen.models import NetworkSettings
from titlegen.models.architectures import ARCHITECTURES
from titlegen.models.t5 import T5Model
from titlegen.models.t5_layers import Shape

CLAIMS = "a lamp with a zither and a bulb", "a bulb"


def forward_passes(through):
    """Each network's log-probabilities for a padded batch, with seeded random weights."""
    vocabulary, found = Vocabulary(["a", "lamp", "with", "bulb", "claim"]), {}
    for name, network in {**ARCHITECTURES, "t5": T5Model}.items():
        codec = network.codec_class(vocabulary, 12, 4, len(vocabulary), network.copies)
        shape = Shape(2, "float32", len(vocabulary), 4, 2, 4, 2, 1, 1)
        model = network(codec, shape if name == "t5" else NetworkSettings(4, 4))
        random = np.random.default_rng(0)
        model.set_weights([random.normal(0, 0.5, weights.shape) for weights in model.weights])
        claims = list(map(codec.encode, CLAIMS))
        titles = [[*claims[0].title_tokens(["zither", "lamp"]), STOP], [7, STOP, PAD]]
        ids = pad([claim.ids for claim in claims])
        found[name] = np.array(through(model.call)(ids, np.array(titles, np.int32)))
    return found


def test_jax_gives_tensorflows_forward_pass():
    # Compiling takes all the time, so none of it goes on optimising.
    variables = {"KERAS_BACKEND": "jax", "JAX_PLATFORMS": "cpu"}
    variables["XLA_FLAGS"] = "--xla_backend_optimization_level=0"
    command = [sys.executable, "-m", "tests.models.test_backends"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, cwd=ROOT, env=os.environ | variables
    ) as process:
        expected = forward_passes(lambda call: call)
        backend, found = pickle.load(process.stdout)
    assert (keras.backend.backend(), backend) == ("tensorflow", "jax")
    for name, logprobs in expected.items():
        assert len(np.unique(logprobs)) == logprobs.size
        np.testing.assert_allclose(found[name], logprobs, atol=1e-4, err_msg=name)


if __name__ == "__main__":
    import jax

    pickle.dump((keras.backend.backend(), forward_passes(jax.jit)), sys.stdout.buffer)
