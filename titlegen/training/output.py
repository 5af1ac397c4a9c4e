"""Making sure that a run destroys nothing unasked."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from titlegen.errors import BundleError
from titlegen.files.locking import sole_writer
from titlegen.runtime.bundle_writing import require_replaceable
from titlegen.runtime.manifest import MANIFEST

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def checkpoint_of(out: Path) -> Path:
    out = out.resolve()
    return out.with_name(f"{out.name}.checkpoint.h5")


@contextmanager
def reserve(out: Path, resume: bool, overwrite: bool) -> Iterator[None]:
    """Keep other runs from `out` and its checkpoint."""
    out = out.resolve()
    if out == Path.cwd() or os.path.ismount(out):
        raise BundleError(f"a bundle can't take the place of {out}; name a folder inside it")
    with sole_writer(out, BundleError):
        require_replaceable(out)
        if not (overwrite or (resume and checkpoint_of(out).exists())):
            _require_unused(out, checkpoint_of(out))
        try:
            yield
        except OSError as error:
            if error.errno not in _NO_ROOM:
                raise
            raise BundleError(
                f"can't write in {out.parent} or among the temporary files: {error.strerror}; "
                "what was saved before is intact, so make room and go on with --resume"
            ) from None


def _require_unused(out: Path, checkpoint: Path) -> None:
    if (out / MANIFEST).exists():
        raise BundleError(f"{out} already holds a bundle; add --overwrite to replace it")
    if checkpoint.exists():
        raise BundleError(
            f"{checkpoint} holds an earlier run; add --resume to go on with it, "
            "or --overwrite to start again"
        )
