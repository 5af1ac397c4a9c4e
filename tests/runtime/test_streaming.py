import threading
import time
from itertools import count, islice

import pytest

import titlegen
from titlegen.runtime.streaming import as_they_arrive, map_windows, stop_if_abandoned
from titlegen.runtime.titler import WINDOW, Titler


def negated(window):
    return [-item for item in window]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("length", [0, 1, 4, 5, 43])
def test_results_keep_their_order(length, threads):
    assert list(map_windows(negated, range(length), 4, threads)) == negated(range(length))


@pytest.mark.parametrize("threads", [1, 3])
def test_an_endless_stream_is_read_only_a_little_ahead(threads):
    source = count()
    assert len(list(islice(map_windows(negated, source, 4, threads), 100))) == 100
    assert next(source) <= 100 + 4 * (threads + 1)


def test_closing_a_stream_stops_its_threads_in_mid_window():
    started, ends = threading.Barrier(3, timeout=20), []

    def work(window):
        if window == [0]:
            return window
        started.wait()
        try:
            for _ in range(2000):
                stop_if_abandoned()
                time.sleep(0.01)
        except KeyboardInterrupt:
            ends.append("stopped")
        return window

    results = map_windows(work, count(), 1, 2)
    next(results)
    started.wait()
    results.close()
    assert ends == ["stopped", "stopped"]


def test_items_that_arrived_come_before_the_error_that_ended_them():
    def items():
        yield from range(3000)
        raise OSError("gone")

    groups = []
    with pytest.raises(OSError, match="gone"):
        for group in as_they_arrive(items()):
            groups.append(group)
    assert [item for group in groups for item in group] == list(range(3000))
    assert 1 < max(map(len, groups)) <= 1024


def test_closing_a_titlers_stream_stops_a_search_that_is_under_way(monkeypatch):
    finished, both_began, work = [], threading.Barrier(2, timeout=20), Titler._predict_window

    def watched(*arguments):
        both_began.wait()
        finished.append(work(*arguments))
        return finished[-1]

    monkeypatch.setattr(Titler, "_predict_window", watched)
    claims = [""] * WINDOW + ["A lamp comprising a foot."] * WINDOW
    stream = titlegen.load(threads=2).stream(claims, search="mcts")
    next(stream)
    stream.close()
    assert len(finished) == 1
