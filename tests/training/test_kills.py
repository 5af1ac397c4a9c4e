"""Training killed at seeded moments. `make kills` runs all 20."""

import itertools
import os
import random
import shutil
import sys
from functools import partial
from pathlib import Path

import pytest

import titlegen
from tests.training.processes import KILLED, die, train_in_processes
from titlegen.files import replacing
from titlegen.training import loop, train
from titlegen.training.likelihood import Likelihood

STEPS, SAVES, BUNDLE_FILES = 30, 33, 7


def _at_call(number, owner, name, act, counts=lambda *_: True):
    calls, function = itertools.count(1), getattr(owner, name)

    def watched(*arguments):
        if counts(*arguments) and next(calls) == number:
            act(*arguments)
        return function(*arguments)

    setattr(owner, name, watched)


def _at_rename(number, name):
    renames = itertools.count(1)

    def hook(event, arguments):
        if event == "os.rename" and str(arguments[0]).endswith(name) and next(renames) == number:
            die()

    sys.addaudithook(hook)


def set_trap(kind, seed):
    draw = random.Random(seed)

    def write_some(path, content):
        with path.open("wb") as file:
            file.write(content[: draw.randrange(len(content))])
        die()

    def is_checkpoint(path, content):
        return path.name.endswith(".h5.new")

    def is_no_draft(path, content):
        return path.parent.name == ".out.new"

    loop.CHECKPOINT_SECONDS = 0 if "checkpoint" in kind or seed % 2 else 1e9
    if kind == "step":
        _at_call(draw.randint(1, STEPS), Likelihood, "learn", lambda *_: die())
    elif kind == "validation":
        _at_call(draw.randint(1, 3), Likelihood, "loss_per_word", lambda *_: die())
    elif kind == "checkpoint write":
        _at_call(draw.randint(2, SAVES), Path, "write_bytes", write_some, is_checkpoint)
    elif kind == "checkpoint rename":
        _at_rename(draw.randint(2, SAVES), ".h5.new")
    elif kind == "bundle write":
        _at_call(draw.randint(1, BUNDLE_FILES), Path, "write_bytes", write_some, is_no_draft)
    else:
        really_swap = replacing.swap

        def swap_and_die(new, folder):
            if kind == "after the swap":
                assert really_swap(new, folder)
            die()

        _at_call(1, replacing, "swap", swap_and_die, lambda new, folder: folder.name == "out")


KINDS = {
    "step": 5,
    "validation": 2,
    "checkpoint write": 7,
    "checkpoint rename": 2,
    "bundle write": 2,
    "before the swap": 1,
    "after the swap": 1,
}
MOMENTS = list(enumerate(kind for kind, count in KINDS.items() for _ in range(count)))
"""Each has a seed and a kind."""


def kill_and_resume(moments, bundles, pairs_file, tmp_path):
    unbroken, earlier = bundles["chollet"], bundles["ludwig"]
    out = shutil.copytree(earlier, tmp_path / "runs/out")
    run = {"config": unbroken.with_name("config.toml"), "data": pairs_file, "out": out}
    run |= {"resume": True, "overwrite": True}
    for seed, kind in moments:
        statuses, _ = train_in_processes(tmp_path, (partial(set_trap, kind, seed), run))
        assert statuses == [KILLED]
        last_good = unbroken if kind == "after the swap" else earlier
        assert (out / "weights.h5").read_bytes() == (last_good / "weights.h5").read_bytes()
        assert titlegen.load(out).predict("A lamp comprising a bulb.")[0].title
    train(**run)
    assert (out / "weights.h5").read_bytes() == (unbroken / "weights.h5").read_bytes()
    assert sorted(path.name for path in out.parent.iterdir()) == ["out", "out.checkpoint.h5"]


def test_three_kills_in_a_row(bundles, pairs_file, tmp_path):
    """Kills after the export are slow, and `test_replacing.py` looks at those moments."""
    kill_and_resume([MOMENTS[1], MOMENTS[8], MOMENTS[14]], bundles, pairs_file, tmp_path)


@pytest.mark.skipif("TITLEGEN_ALL_KILLS" not in os.environ, reason="make kills runs these")
@pytest.mark.parametrize(("seed", "kind"), MOMENTS)
def test_one_kill(seed, kind, bundles, pairs_file, tmp_path):
    kill_and_resume([(seed, kind)], bundles, pairs_file, tmp_path)
