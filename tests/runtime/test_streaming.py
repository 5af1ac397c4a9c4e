import threading
import time
from itertools import count, islice

import pytest

from titlegen.runtime.streaming import map_windows, stop_if_abandoned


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
