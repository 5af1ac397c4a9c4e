"""A bundle's learned parts, each imported and loaded when a search first asks for it."""

import threading
from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

from titlegen.errors import BundleError, OptionError
from titlegen.runtime.bundle import Bundle
from titlegen.runtime.parts.storage import file_name, unpack
from titlegen.runtime.stepping import Network
from titlegen.search.model import PART_OPTIONS, Reranker
from titlegen.search.options import SearchOptions

_CLASSES = {
    "lengths": "lengths:LengthTable",
    "lm": "lm:TitleLanguageModel",
    "reverse": "reverse:ReverseModel",
    "shortlist": "shortlist:Shortlist",
    "future_cost": "future_cost:FutureCostHead",
    "chooser": "chooser:Chooser",
}
_RERANKERS = ("lm", "reverse")


class Parts:
    def __init__(self, model: Network, bundle: Bundle | None, load: Callable[[str], Any]) -> None:
        self._model, self._bundle, self._load = model, bundle, load
        self._parts: dict[str, Any] = {}
        self._other_bundles: dict[str, Reranker] = {}
        self._lock = threading.Lock()

    def __contains__(self, name: str) -> bool:
        return self._bundle is not None and file_name(name) in self._bundle

    def part(self, name: str) -> Any:
        with self._lock:
            if name not in self._parts:
                self._parts[name] = self._read_part(name)
            return self._parts[name]

    def reranker(self, name: str) -> Reranker:
        if name in _RERANKERS:
            return self.part(name)
        with self._lock:
            if name not in self._other_bundles:
                self._other_bundles[name] = self._open_other_bundle(name)
            return self._other_bundles[name]

    def _read_part(self, name: str) -> Any:
        if name not in PART_OPTIONS:
            names = ", ".join(PART_OPTIONS)
            raise OptionError(f"there is no part {name!r}; the parts are {names}")
        if not (codec := self._model.codec).takes_learned_parts:
            option = PART_OPTIONS[name]
            raise OptionError(f"{option} doesn't apply to a model that writes {codec.unit}")
        if self._bundle is None or file_name(name) not in self._bundle:
            raise OptionError(
                f"{PART_OPTIONS[name]} needs a part that this model doesn't have; build it with "
                f"`titlegen train --from MODEL --epochs 0 --parts {name} --data PAIRS --out NEW`"
            )
        arrays = unpack(self._bundle.read(file_name(name)))
        build = resolve_name(f"{__name__}.{_CLASSES[name]}")
        return build(arrays, self._model) if name == "shortlist" else build(arrays)

    def _open_other_bundle(self, name: str) -> Reranker:
        from titlegen.runtime.parts.other_bundle import OtherBundle

        _other_bundle(name)
        return OtherBundle(self._load(name))


def other_bundles(options: SearchOptions) -> dict[str, Bundle]:
    """Those that `options` reranks by or pools."""
    names = (*options.rerankers, *options.pool)
    return {name: _other_bundle(name) for name in names if name not in ("mbr", *_RERANKERS)}


def _other_bundle(name: str) -> Bundle:
    try:
        return Bundle.open(name)
    except BundleError as error:
        takes = "--pool takes a bundle, and --rerank takes mbr, lm, reverse or a bundle"
        raise BundleError(f"{takes}; {error}") from None
