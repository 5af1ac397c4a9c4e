import numpy as np
import pytest

import titlegen
from titlegen import models
from titlegen.data.encoding import pad
from titlegen.data.pieces import t5_order
from titlegen.data.vocabulary import PAD, START, STOP
from titlegen.models.t5 import T5Model
from titlegen.runtime.pretrained.base import Base
from titlegen.search.model import State
from titlegen.training.config import read_config


def test_logits_are_those_of_transformers_on_the_real_weights(sample):
    torch, transformers = map(pytest.importorskip, ["torch", "transformers"])
    base = Base.fetch(read_config("t5").pretrained.base)
    # Longer than the 128 positions that the bias tells apart, and one is padded.
    codec = base.codec(150, 22)
    claims = [
        codec.encode(" ".join(row["claim"] for row in rows)) for rows in (sample[:4], sample[4:5])
    ]
    ids = pad([claims[0].ids, claims[1].ids[:40]])
    before = np.array([[START, *claim.ids[2:25, 0]] for claim in claims])
    network = T5Model.pretrained(codec, base, rank=4)
    ours = np.array(network.logits(network.decode(before, network.encode(ids))["readout"]))

    order = t5_order(codec.token_count)
    reference = transformers.T5ForConditionalGeneration.from_pretrained(base.folder)
    with torch.no_grad():
        theirs = reference(
            input_ids=torch.tensor(order[ids[..., 0]]),
            attention_mask=torch.tensor(ids[..., 0] != PAD),
            decoder_input_ids=torch.tensor(order[before]),
        ).logits.numpy()
    assert ids.shape[1] == 150
    np.testing.assert_allclose(ours, theirs[..., order], atol=2e-3)


def test_markers_are_t5s_own():
    order = t5_order(100)
    assert (order[START], order[STOP]) == (0, 1)
    assert sorted(order) == list(range(100))


def test_prefixes_of_different_lengths_share_a_call(bundles, sample):
    model = titlegen.load(bundles["t5"])
    states = [model.infenc.predict(model.encode([row["claim"] for row in sample[:2]])[0])]
    tokens, expected = [START, 20, 30, 40], []
    for token in tokens:
        logprobs, state, _ = model.infdec.predict([token] * 2, states[-1])
        states.append(state)
        expected.append(logprobs)
    together = model.infdec.predict(np.repeat(tokens, 2), State.concatenate(states[:-1]))
    np.testing.assert_allclose(together.logprobs, np.concatenate(expected), atol=1e-5)


def test_training_changes_the_adapter_and_leaves_the_base(bundles, tiny_base):
    network, base = models.load(bundles["t5"]), Base.fetch(str(tiny_base)).weights()
    weights = {name: variable.numpy() for name, variable in network.named_weights()}
    changed = {name for name in base if not np.array_equal(base[name], weights[name])}
    assert changed == {name for name in base if name.endswith(("norm", "bias"))}
    assert all(array.any() for name, array in weights.items() if name.endswith(".up"))
