"""The errors that users can cause. Each message is one line that names the cause."""

from collections.abc import Iterator
from contextlib import contextmanager

from titlegen.installation import installed


class TitlegenError(Exception):
    """Base of all errors that the command line prints without a traceback."""


class InputError(TitlegenError, ValueError):
    """A file, claim or config can't be used. Exit status 1."""


class BundleError(TitlegenError):
    """A bundle is missing, damaged, too new or in the way. Exit status 1."""


class OptionError(TitlegenError, ValueError):
    """An option has a wrong value, or doesn't fit the others or the model. Exit status 2."""


@contextmanager
def needs_t5_extra() -> Iterator[None]:
    """Around the import of a package that a plain install leaves out."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'install titlegen with its extra, as in `pip install "{installed().name}[t5]"`'
        raise BundleError(f"t5 needs the package {error.name}; {advice}") from None


@contextmanager
def needs_full_install(what: str, limit: str = "") -> Iterator[None]:
    """Around the import of a package that titlegen-lite leaves out."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"{what} needs the package {error.name}, which comes with the full install: "
            f"run `pip install .` in a clone of titlegen{limit}"
        ) from None
