"""From an adapter and its base to a bundle that runs by itself, kept in the user's cache."""

import hashlib
import logging
import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from numpy.typing import NDArray
from platformdirs import user_cache_path

from titlegen.errors import BundleError, needs_t5_extra
from titlegen.files.locking import sole_writer
from titlegen.runtime.bundle import ADAPTER, MERGED, SPLITTER, Bundle
from titlegen.runtime.bundle_writing import write_bundle
from titlegen.runtime.manifest import MANIFEST
from titlegen.runtime.pretrained.base import Base

log = logging.getLogger(__name__)


def merged(bundle: Bundle, bar: type | None = None) -> Bundle:
    """The cached bundle, made if need be. It takes `bundle`'s manifest, which users may edit."""
    files = sorted(bundle.checksums.items())
    key = hashlib.sha256(repr([base_name(bundle), files]).encode()).hexdigest()[:16]
    folder = Path(os.environ.get("TITLEGEN_CACHE") or user_cache_path("titlegen"), f"t5-{key}")
    if not (folder / MANIFEST).exists():
        with sole_writer(folder, BundleError, wait=True):
            if not (folder / MANIFEST).exists():
                _merge(bundle, folder, bar)
    return replace(Bundle.open(folder), manifest=bundle.manifest)


def base_name(bundle: Bundle) -> str:
    try:
        return str(bundle.manifest.config["pretrained"]["base"])
    except (KeyError, TypeError):
        raise bundle.wrong_manifest("config.pretrained.base is missing") from None


def read_adapter(bundle: Bundle) -> dict[str, NDArray]:
    with needs_t5_extra():
        from safetensors.numpy import load

    return {name: array.astype("float32") for name, array in load(bundle.read(ADAPTER)).items()}


def layout(shapes: Mapping[str, Sequence[int]]) -> dict[str, range]:
    """Which bytes of `MERGED` hold each weight: single precision, in order of name."""
    places, start = {}, 0
    for name in sorted(shapes):
        places[name] = range(start, start := start + 4 * math.prod(shapes[name]))
    return places


def _merge(bundle: Bundle, folder: Path, bar: type | None) -> None:
    base = Base.fetch(base_name(bundle), bar)
    weights, adapter = base.weights(), read_adapter(bundle)
    try:
        for name, learned in adapter.items():
            kernel, _, part = name.rpartition(".")
            if part == "down":
                weights[kernel] += learned @ adapter[f"{kernel}.up"]
            elif part != "up":
                weights[name] = learned.reshape(weights[name].shape)
    except (KeyError, ValueError):
        raise BundleError(f"{bundle.folder} was not trained on {base.name}") from None
    files = bundle.files() | {
        SPLITTER: (base.folder / SPLITTER).read_bytes(),
        MERGED: b"".join(weights.pop(name).data for name in sorted(weights)),
    }
    write_bundle(folder, bundle.manifest, files)
    log.warning("Merged the adapter into %s, which needs no network.", folder)
