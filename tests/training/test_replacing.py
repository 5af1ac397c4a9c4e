"""Replacing a bundle, stopped at any moment."""

import sys
from pathlib import Path

import pytest

from titlegen.errors import BundleError
from titlegen.files.replacing import put_in_place
from titlegen.runtime.bundle import Bundle
from titlegen.runtime.bundle_writing import write_bundle


@pytest.fixture
def write(tmp_path):
    manifest = Bundle.open("ludwig").manifest
    return lambda weights: write_bundle(tmp_path / "out", manifest, {"weights.h5": weights})


@pytest.fixture
def no_swap(monkeypatch):
    monkeypatch.setattr("titlegen.files.replacing.swap", lambda *_: False)


def weights(folder):
    try:
        return Bundle.open(folder).read("weights.h5")
    except BundleError:
        return None


def states_while(work, *folders):
    """What a kill would leave in `folders`, after each call that writes or renames."""
    states, watched = set(), (write_bundle.__code__, put_in_place.__code__)

    def look(frame, event, argument):
        if event == "return" and frame.f_back.f_code in watched:
            states.add(tuple(map(weights, folders)))

    sys.setprofile(look)
    try:
        work()
    finally:
        sys.setprofile(None)
    return states


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux swaps folders")
def test_the_folder_holds_a_whole_bundle_at_every_moment(write, tmp_path):
    out = write(b"old").folder
    assert states_while(lambda: write(b"new"), out) == {(b"old",), (b"new",)}
    assert list(tmp_path.iterdir()) == [out]


def test_without_a_swap_the_old_bundle_waits_beside_the_folder(write, no_swap, tmp_path):
    out, aside = write(b"old").folder, tmp_path / ".out.old"
    states = states_while(lambda: write(b"new"), out, aside)
    assert (None, b"old") in states and (None, None) not in states
    out.rename(aside)  # As a kill between the two renames leaves it.
    assert (None, None) not in states_while(lambda: write(b"newer"), out, aside)
    assert list(tmp_path.iterdir()) == [out]


def test_ctrl_c_between_two_renames_puts_the_old_bundle_back(write, no_swap, monkeypatch):
    out, rename = write(b"old").folder, Path.rename

    def interrupted(path, target):
        if path.name == ".out.new":
            raise KeyboardInterrupt
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write(b"new")
    assert weights(out) == b"old" and list(out.parent.iterdir()) == [out]
