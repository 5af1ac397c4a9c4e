"""A `Titler` that came from another process."""

from typing import Any

from titlegen.runtime.reference import Reference
from titlegen.runtime.titler import Titler


class UnpickledTitler(Titler):
    """Loads its bundle when first used.

    A scheduler unpickles tasks that it never runs, and an error while unpickling hangs a
    `multiprocessing` pool.
    """

    def __init__(self, reference: Reference) -> None:
        self.reference = reference

    def __getattr__(self, name: str) -> Any:
        if self.reference and not name.startswith("__"):
            vars(self).update(vars(self.reference.titler()))
        return object.__getattribute__(self, name)
