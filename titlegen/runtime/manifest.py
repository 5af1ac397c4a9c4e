"""A bundle's `manifest.json`. `docs/bundles.md` describes its keys."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from titlegen.errors import BundleError, InputError
from titlegen.validation import validate

FORMAT_VERSION = 2
MANIFEST = "manifest.json"

_Size = Annotated[int, Meta(ge=1)]


@dataclass(frozen=True)
class CodecSettings:
    """The keys of `codec`, named as in `Codec`. A default says what a bundle without it means."""

    claim_limit: _Size
    title_limit: _Size
    writable: _Size
    copies: bool
    reads_applications: bool = False


@dataclass(frozen=True)
class Manifest:
    architecture: str
    codec: dict[str, Any]
    config: dict[str, Any]
    decoding: dict[str, Any] = field(default_factory=dict)
    presets: dict[str, dict[str, Any]] = field(default_factory=dict)
    data: dict[str, Any] = field(default_factory=dict)
    metrics: dict[str, Any] = field(default_factory=dict)

    @property
    def codec_settings(self) -> CodecSettings:
        return validate(CodecSettings, self.codec, "codec")


def read_manifest(folder: Path) -> tuple[Manifest, dict[str, int]]:
    """With each file's checksum. People edit it, so a fault is a `ValueError` with its key."""
    table = validate(dict, json.loads((folder / MANIFEST).read_bytes()))
    version = validate(int, table.get("format_version"), "format_version")
    if version > FORMAT_VERSION:
        raise BundleError(
            f"{folder} has bundle format {version}, which is newer than this titlegen's "
            f"{FORMAT_VERSION}; upgrade titlegen"
        )
    checksums = validate(dict[str, int], table.get("files"), "files")
    if outside := [name for name in checksums if Path(name).name != name]:
        raise InputError(f"files lists {outside[0]!r}, which is outside the bundle")
    # Any other key is a note of the owner's.
    own = {key.name: table[key.name] for key in fields(Manifest) if key.name in table}
    manifest = validate(Manifest, own)
    validate(CodecSettings, manifest.codec, "codec")
    return manifest, checksums


def dump_manifest(manifest: Manifest, checksums: Mapping[str, int]) -> bytes:
    table = {"format_version": FORMAT_VERSION, **asdict(manifest), "files": checksums}
    return json.dumps(table, indent=2).encode()
