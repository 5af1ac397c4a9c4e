"""Work on a stream of any length in order, in flat memory and on several threads."""

import os
import queue
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from contextvars import ContextVar
from itertools import chain, islice
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_PATIENCE = 0.005
"""Seconds to wait for one more item, so that a file that is piped in still fills its windows."""
_LARGEST_GROUP = 1024
_abandoned: ContextVar[threading.Event | None] = ContextVar("abandoned", default=None)


def default_threads() -> int:
    """Past four, threads mostly wait for Python's lock."""
    return min(4, os.cpu_count() or 1)


def map_windows(
    work: Callable[[list[Item]], list[Result]], items: Iterable[Item], size: int, threads: int
) -> Iterator[Result]:
    """Once closed or interrupted, it waits for `work` to reach `stop_if_abandoned`."""
    remaining = iter(items)
    windows = iter(lambda: list(islice(remaining, size)), [])
    first = next(windows, [])
    if threads == 1 or len(first) < size:
        for window in chain([first], windows):
            yield from work(window)
        return

    from concurrent.futures import ThreadPoolExecutor

    abandoned = threading.Event()
    pool = ThreadPoolExecutor(threads, initializer=_abandoned.set, initargs=(abandoned,))
    try:
        pending = deque([pool.submit(work, first)])
        for window in windows:
            pending.append(pool.submit(work, window))
            if len(pending) > threads:
                yield from pending.popleft().result()
        for future in pending:
            yield from future.result()
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)


def as_they_arrive(items: Iterable[Item]) -> Iterator[list[Item]]:
    """Groups of the items that are there, so that none waits for one that is yet to come."""
    arrived: queue.Queue[Any] = queue.Queue(_LARGEST_GROUP)

    def read() -> None:
        try:
            for item in items:
                arrived.put(item)
            arrived.put(StopIteration())
        except Exception as error:
            arrived.put(error)

    threading.Thread(target=read, daemon=True).start()
    while True:
        group = [arrived.get()]
        with suppress(queue.Empty):
            while len(group) < _LARGEST_GROUP and not isinstance(group[-1], Exception):
                group.append(arrived.get(timeout=_PATIENCE))
        end = group.pop() if isinstance(group[-1], Exception) else None
        yield group
        if isinstance(end, StopIteration):
            return
        if end:
            raise end


def stop_if_abandoned() -> None:
    """Ctrl-C reaches the main thread alone. This passes it on to a thread of `map_windows`."""
    if (abandoned := _abandoned.get()) and abandoned.is_set():
        raise KeyboardInterrupt
