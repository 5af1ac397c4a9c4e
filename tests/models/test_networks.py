import numpy as np
import onnx
import pytest

import titlegen
from benchmarks.plain import plain_beam, plain_network, prefix_rows
from tests.conftest import ARCHITECTURES, RULES_OFF
from titlegen.data.record import Record
from titlegen.data.vocabulary import PAD, START
from titlegen.models import NetworkSettings
from titlegen.models.architectures import ARCHITECTURES as NETWORKS
from titlegen.models.loading import load_network
from titlegen.runtime.bundle import Bundle
from titlegen.runtime.titler import Titler
from titlegen.search import SearchOptions
from titlegen.training.batches import Batch
from titlegen.training.corpus import examples

CLASSIC = pytest.mark.parametrize("folder", ["ludwig", "chollet"], indirect=True)


@pytest.fixture(scope="module", params=[*ARCHITECTURES, "t5"])
def folder(request, bundles):
    return bundles[request.param]


@pytest.fixture(scope="module")
def network(folder):
    return load_network(Bundle.open(folder))


@pytest.fixture(scope="module")
def exported(folder):
    return titlegen.load(folder)


@pytest.fixture
def pairs(network, sample):
    """Claims of many lengths, so that most are padded."""
    records = [
        Record("", " ".join(row["claim"].split()[: 3 + 9 * place]), row["title"])
        for place, row in enumerate(sample[100:108])
    ]
    return examples(network.codec, records)


def stepwise(model, batch):
    state, last, steps = model.infenc.predict(batch.ids), np.full(len(batch.ids), START), []
    for tokens in batch.titles.T:
        logprobs, state, _ = model.infdec.predict(last, state)
        assert np.exp(logprobs).sum(axis=1) == pytest.approx(1, abs=1e-4)
        steps.append(np.where(tokens == PAD, 0, logprobs[np.arange(len(tokens)), tokens]))
        last = tokens
    return np.transpose(steps)


@CLASSIC
def test_one_pass_gives_the_losses_of_one_row_per_prefix(network, pairs):
    inputs, tokens = prefix_rows(network.codec, pairs)
    by_prefix = np.log(plain_network(network).predict(inputs, verbose=0))
    batch = Batch.of(pairs)
    in_one_pass = np.array(network(*batch))[batch.titles != PAD]
    assert in_one_pass == pytest.approx(by_prefix[np.arange(len(tokens)), tokens], abs=1e-4)


@CLASSIC
def test_the_shrinking_beam_gives_the_plain_forms_titles(network, sample):
    claim = network.codec.encode(sample[100]["claim"])
    expected = plain_beam(plain_network(network), claim, 3)
    options = SearchOptions(shrink=True, k=3, beam_size=3, well_formed=False, **RULES_OFF)
    (found,) = network.search([claim], options)
    assert [title.tokens for title in found] == [tokens for _, tokens in expected]
    assert [title.score for title in found] == pytest.approx([c for c, _ in expected], abs=1e-3)


def test_steps_agree_with_the_training_graph(network, pairs):
    batch = Batch.of(pairs)
    assert stepwise(network, batch) == pytest.approx(np.array(network(*batch)), abs=1e-4)


def test_exported_steps_agree_with_the_training_graph(network, exported, pairs):
    batch = Batch.of(pairs)
    assert stepwise(exported, batch) == pytest.approx(np.array(network(*batch)), abs=1e-4)


def test_exported_graphs_give_the_same_titles(network, exported, sample):
    claims = [row["claim"] for row in sample[100:120]]
    in_keras, in_onnx = (
        [list(map(str, titles)) for titles in Titler(each).predict(claims, length_norm="average")]
        for each in (network, exported)
    )
    assert in_onnx == in_keras


def test_padding_changes_nothing(network, pairs):
    together = np.array(network(*Batch.of(pairs)))
    for row, pair in zip(together, pairs, strict=True):
        alone = np.array(network(*Batch.of([pair])))[0]
        assert row[: len(alone)] == pytest.approx(alone, abs=1e-4)


def test_the_claim_matters(network, pairs):
    state = network.infenc.predict(Batch.of(pairs).ids)
    first_words = network.infdec.predict([START] * len(pairs), state).logprobs
    assert len(np.unique(first_words, axis=0)) == len(pairs)


def test_each_graph_is_traced_once_whatever_the_shapes(network, sample):
    random = np.random.default_rng(0)
    ids = network.codec.encode(sample[0]["claim"]).ids
    for _ in range(60):
        claims, length, rows = random.integers(1, [5, len(ids), 12])
        state = network.infenc.predict(np.stack([ids[:length]] * claims))
        network.infdec.predict([START] * rows, state.select(random.integers(claims, size=rows)))
    graphs = network.infenc._graph, network.infdec._graph, network.infdec.output
    assert [graph.compiled.experimental_get_tracing_count() for graph in graphs] == [1, 1, 1]


@CLASSIC
def test_the_claim_lstm_is_exported_as_one_fused_node(folder):
    operators = [node.op_type for node in onnx.load(folder / "infenc.onnx").graph.node]
    assert operators.count("LSTM") == 1
    assert "Loop" not in operators


@pytest.mark.parametrize("architecture", ["ludwig", "copy"])
def test_a_new_network_can_take_the_default_models_codec(architecture):
    codec, settings = Bundle.open("copy").codec, NetworkSettings(8, 8)
    network = NETWORKS[architecture](codec, settings)
    assert network.codec.vocabulary is codec.vocabulary
    assert Titler(network).predict("A pump with a rotor.", search="greedy", max_length=3)[0].title
