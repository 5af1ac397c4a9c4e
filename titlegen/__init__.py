"""Reads a patent claim and proposes ranked titles.

    >>> import titlegen
    >>> prediction = titlegen.load().predict("A solar lamp comprising a panel and a battery.")

The names in `__all__` are the public interface; `docs/python.md` describes them.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from titlegen.errors import BundleError, InputError, OptionError, TitlegenError

if TYPE_CHECKING:
    from titlegen.data.readers import ReadOptions, read_records
    from titlegen.evaluation.evaluating import evaluate
    from titlegen.pictures.compare import compare, compare_beams
    from titlegen.pictures.explain import explain
    from titlegen.runtime.results import Prediction, Title
    from titlegen.runtime.titler import Titler, load

__all__ = [
    "BundleError",
    "InputError",
    "OptionError",
    "Prediction",
    "ReadOptions",
    "Title",
    "TitlegenError",
    "Titler",
    "compare",
    "compare_beams",
    "evaluate",
    "explain",
    "load",
    "read_records",
]

# Imported on first use, so that `titlegen --help` doesn't wait for ONNX Runtime.
_HOMES = {
    "Prediction": "runtime.results",
    "ReadOptions": "data.readers",
    "Title": "runtime.results",
    "Titler": "runtime.titler",
    "compare": "pictures.compare",
    "compare_beams": "pictures.compare",
    "evaluate": "evaluation.evaluating",
    "explain": "pictures.explain",
    "load": "runtime.titler",
    "read_records": "data.readers",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'titlegen' has no attribute {name!r}")
    return getattr(import_module(f"titlegen.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
