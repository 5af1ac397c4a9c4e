"""One writer at a time for a file or folder."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from titlegen.errors import TitlegenError


@contextmanager
def sole_writer(place: Path, refusal: type[TitlegenError], *, wait: bool = False) -> Iterator[None]:
    """Raises `refusal` if another holds `place`, unless it is to `wait` for its turn.

    The system drops the lock with its process, so a killed run blocks no later one.
    """
    path = place.with_name(f".{place.name}.lock")
    lock = FileLock(path)
    try:
        place.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=wait)
    except Timeout:
        raise refusal(f"another run is writing to {place}") from None
    except OSError as error:
        raise refusal(f"can't write in {place.parent}: {error.strerror}") from None
    try:
        yield
    finally:
        # Removed while still held: filelock turns down a lock on a file that has lost its name.
        with suppress(OSError):
            path.unlink()
        lock.release()
