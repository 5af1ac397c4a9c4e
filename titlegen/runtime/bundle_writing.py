"""Writing a bundle, in place of nothing or of another bundle."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from titlegen.data.encoding import Codec
from titlegen.data.vocabulary import MARKERS
from titlegen.errors import BundleError
from titlegen.files.replacing import replacing
from titlegen.runtime.bundle import Bundle
from titlegen.runtime.manifest import MANIFEST, CodecSettings, Manifest, dump_manifest


def write_bundle(folder: Path, manifest: Manifest, files: Mapping[str, bytes]) -> Bundle:
    folder = folder.resolve()
    require_replaceable(folder)
    checksums = {name: zlib.crc32(content) for name, content in sorted(files.items())}
    with replacing(folder) as draft:
        draft.mkdir()
        for name, content in {**files, MANIFEST: dump_manifest(manifest, checksums)}.items():
            (draft / name).write_bytes(content)
    return Bundle(folder, manifest, checksums)


def require_replaceable(folder: Path) -> None:
    """Refuse a place where writing a bundle would destroy anything but a bundle."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise BundleError(f"{folder} is a file; a bundle needs a folder of its own")
    own = {MANIFEST, *Bundle.open(folder).checksums} if (folder / MANIFEST).exists() else set()
    others = sorted({path.name for path in folder.iterdir()} - own - {".DS_Store"})
    if others:
        raise BundleError(f"{folder} holds {others[0]}, which is no part of a bundle")


def describe_codec(codec: Codec) -> tuple[dict[str, Any], bytes]:
    """A codec as its manifest entry and its vocabulary file."""
    entry = {key.name: getattr(codec, key.name) for key in fields(CodecSettings)}
    return entry, json.dumps(codec.vocabulary.words[len(MARKERS) :], indent=0).encode()
