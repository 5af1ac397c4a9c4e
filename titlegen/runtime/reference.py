"""What a `Titler` pickles as: the name of its bundle, which each process loads once."""

import os
import threading
import zlib
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, Self

from titlegen.errors import BundleError
from titlegen.runtime.bundle import Bundle
from titlegen.runtime.shipped import shipped

if TYPE_CHECKING:
    from titlegen.runtime.titler import Titler

_LOADING = threading.Lock()


class Reference(NamedTuple):
    name: str
    """A released model's name, which holds on any machine, or else a whole path."""
    checksum: int
    threads: int | None

    @classmethod
    def to(cls, bundle: Bundle, threads: int | None) -> Self:
        folder = bundle.folder.resolve()
        name = folder.name if folder.parent == shipped("bundles").resolve() else os.fspath(folder)
        content = ascii((bundle.manifest, sorted(bundle.checksums.items())))
        return cls(name, zlib.crc32(content.encode()), threads)

    def titler(self) -> "Titler":
        with _LOADING:
            return _loaded(self)


@lru_cache(maxsize=8)
def _loaded(reference: Reference) -> "Titler":
    from titlegen.runtime.titler import load

    titler = load(reference.name, threads=reference.threads)
    if titler.reference != reference:
        raise BundleError(
            f"the model {reference.name} is not the one that was pickled; "
            "every worker needs the same bundle, and the same release of titlegen"
        )
    return titler
