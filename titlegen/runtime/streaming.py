"""Work on a stream of any length in order, in flat memory and on several threads."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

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
    pool = ThreadPoolExecutor(threads, initializer=_abandoned.set, initargs=[abandoned])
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


def stop_if_abandoned() -> None:
    """Ctrl-C reaches the main thread alone. This passes it on to a thread of `map_windows`."""
    if (abandoned := _abandoned.get()) and abandoned.is_set():
        raise KeyboardInterrupt
