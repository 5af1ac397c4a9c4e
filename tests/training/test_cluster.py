import json
import logging
import os
import socket
import sys
from contextlib import ExitStack
from functools import partial

import h5py
import numpy as np
import pytest
import tensorflow as tf

from tests.conftest import TINY_CONFIG
from tests.training.processes import KILLED, die, train_in_processes
from titlegen import models
from titlegen.errors import InputError, OptionError
from titlegen.training import fit, loop, train
from titlegen.training.cluster import Cluster, place_in_cluster
from titlegen.training.mirrored import MirroredLikelihood

PAIRS = 25
"""In batches of 8, so that one batch of each epoch has too few rows to go round."""


@pytest.fixture(scope="module")
def run(sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    for name, rows in ("data", sample[:PAIRS]), ("valid", sample[PAIRS : PAIRS + 3]):
        (folder / name).write_text("\n".join(map(json.dumps, rows)))
    # Each device draws dropout for its own rows, so with dropout the weights would differ.
    config = TINY_CONFIG.format(architecture="chollet").replace("dropout = 0.1", "dropout = 0")
    (folder / "config").write_text(config)
    return {name: folder / name for name in ("config", "data", "valid")} | {"epochs": 2}


def leave_only_a_checkpoint(change=setattr):
    """Examples and the export take longer than the training."""
    change(fit, "show_examples", lambda *_: None)
    change(fit, "network_files", lambda *_: sys.exit(0))


@pytest.fixture(scope="module")
def alone(run):
    out = run["data"].with_name("alone")
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit):
        leave_only_a_checkpoint(patch.setattr)
        train(**run, out=out)
    return out


def assert_same_training(out, alone):
    """Adam's moments too, since its weights would hide a gradient of the wrong size."""
    with h5py.File(f"{out}.checkpoint.h5") as ours, h5py.File(f"{alone}.checkpoint.h5") as theirs:
        for name, expected in theirs["variables"].items():
            error = np.abs(ours["variables"][name][()] - expected[()]).max()
            assert error <= 1e-3 * np.abs(expected[()]).max()
        ours, theirs = (json.loads(file["progress"][()]) for file in (ours, theirs))
    for losses in "train_losses", "valid_losses":
        assert ours[losses] == pytest.approx(theirs[losses], rel=1e-5)


def free_addresses():
    with ExitStack() as sockets:
        listeners = [sockets.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in "ab"]
        return [f"127.0.0.1:{listener.getsockname()[1]}" for listener in listeners]


def be_worker(addresses, index, fatal_step, is_doomed):
    task = {"type": "worker", "index": index}
    os.environ["TF_CONFIG"] = json.dumps({"cluster": {"worker": addresses}, "task": task})
    os.environ["no_grpc_proxy"] = "127.0.0.1"  # noqa: SIM112
    del os.environ["TF_NUM_INTEROP_THREADS"]  # Workers wait for each other inside operations.
    loop.CHECKPOINT_SECONDS, learn = 0, MirroredLikelihood.learn

    def watched(self, batch, rate):
        if self.optimizer.iterations.numpy() == fatal_step:
            die()
        for ids in batch.ids[batch.titles[:, 0] > 0]:
            logging.getLogger("titlegen").info("saw %s", ids[ids[:, 0] > 0].tolist())
        return learn(self, batch, rate)

    MirroredLikelihood.learn = watched
    if is_doomed:
        leave_only_a_checkpoint()


def test_two_workers_survive_a_kill_and_end_with_the_weights_of_one(run, alone, tmp_path):
    outs = tmp_path / "chief/out", tmp_path / "other/out"

    def start(*fatal_steps):
        join = partial(be_worker, free_addresses(), is_doomed=any(fatal_steps))
        jobs = [
            (partial(join, index, step), run | {"out": outs[index], "resume": True})
            for index, step in enumerate(fatal_steps)
        ]
        return train_in_processes(tmp_path, *jobs)

    statuses, before = start(None, 5)
    assert statuses == [1, KILLED] and "start all workers again with --resume" in before[0]
    statuses, after = start(None, None)
    assert statuses == [0, 0] and all("Resuming in epoch 2" in log for log in after)
    assert_same_training(outs[0], alone)
    with h5py.File(f"{alone}.checkpoint.h5") as file:
        for number, weights in enumerate(models.load(outs[0]).get_weights()):
            np.testing.assert_allclose(weights, file["best_weights"][str(number)], atol=2e-3)
    assert not outs[1].parent.exists()

    def seen(log):
        return [line for line in log.splitlines() if line.startswith("saw")]

    chiefs, others = (set(seen(log.partition("Epoch 1:")[0])) for log in before)
    assert (len(chiefs), len(others), len(chiefs | others)) == (13, 12, PAIRS)
    # The restart repeats nothing: it sees all but the epoch's first batch, of 8 rows or of 1.
    assert len(seen(after[0] + after[1])) in (PAIRS - 8, PAIRS - 1)


def test_a_port_in_use_is_explained(run, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        addresses = [f"127.0.0.1:{taken.getsockname()[1]}", free_addresses()[0]]
        job = partial(be_worker, addresses, 0, None, True), run | {"out": tmp_path / "out"}
        (status,), (log,) = train_in_processes(tmp_path, job)
    assert status == 1 and "can't join the workers" in log


def make_three_devices():
    leave_only_a_checkpoint()
    (cpu,) = tf.config.list_physical_devices("CPU")
    tf.config.set_visible_devices([], "GPU")
    tf.config.set_logical_device_configuration(cpu, [tf.config.LogicalDeviceConfiguration()] * 3)


def test_several_devices_end_with_the_weights_of_one(run, alone, tmp_path):
    job = make_three_devices, run | {"out": tmp_path / "out"}
    (status,), (log,) = train_in_processes(tmp_path, job)
    assert status == 0 and "over 3 devices" in log
    assert_same_training(tmp_path / "out", alone)


def test_workers_that_differ_are_stopped(monkeypatch):
    chiefs = json.dumps({"epochs": 2, "the data": "a"}).encode()
    monkeypatch.setattr(Cluster, "gather", lambda self, own: [chiefs, own])
    with pytest.raises(InputError, match=r"worker 1 and the chief differ in the data$"):
        Cluster.alone().require_same({"epochs": 2, "the data": "b"})


def test_tf_config_is_read_or_explained(monkeypatch):
    def place(roles, role="worker", index=0):
        task = {"type": role, "index": index}
        monkeypatch.setenv("TF_CONFIG", json.dumps({"cluster": roles, "task": task}))
        return place_in_cluster()

    assert place({"worker": ["b", "c"], "chief": ["a"]}, index=1) == (2, 3)
    with pytest.raises(OptionError, match="'ps'"):
        place({"worker": ["a"], "ps": ["b"]})
    for roles, index in ({"worker": ["a", "b"]}, 2), (["a", "b"], 0):
        with pytest.raises(OptionError, match="must be JSON like"):
            place(roles, index=index)
