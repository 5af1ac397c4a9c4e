"""Reading a bundle: a manifest, and the files that it lists. `docs/bundles.md` has the format."""

import json
import os
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from titlegen.data.application_encoding import ApplicationCodec
from titlegen.data.encoding import Codec
from titlegen.data.vocabulary import Vocabulary
from titlegen.errors import BundleError
from titlegen.runtime.manifest import MANIFEST, Manifest, read_manifest
from titlegen.runtime.shipped import shipped

DEFAULT_MODEL = "copy"
VOCABULARY, WEIGHTS = "vocabulary.json", "weights.h5"
ADAPTER, SPLITTER, MERGED = "adapter.safetensors", "spiece.model", "merged.bin"
TITLE_PIECES = "title_pieces.json"
_CHUNK = 2**24


@dataclass(frozen=True, eq=False)
class Bundle:
    folder: Path
    manifest: Manifest
    checksums: Mapping[str, int]

    @classmethod
    def open(cls, name_or_dir: str | os.PathLike[str]) -> Self:
        folder = _find(name_or_dir)
        try:
            return cls(folder, *read_manifest(folder))
        except ValueError as error:
            raise _damaged(folder, f"{MANIFEST}: {error}") from None

    def __contains__(self, name: str) -> bool:
        return name in self.checksums

    def read(self, name: str) -> bytes:
        return b"".join(self.chunks(name))

    def chunks(self, name: str) -> Iterator[bytes]:
        """A file's content. A wrong checksum is raised at its end."""
        if name not in self or not (self.folder / name).is_file():
            raise _damaged(self.folder, f"{name} is missing")
        checksum = 0
        with (self.folder / name).open("rb") as file:
            while chunk := file.read(_CHUNK):
                checksum = zlib.crc32(chunk, checksum)
                yield chunk
        if checksum != self.checksums[name]:
            raise _damaged(self.folder, f"{name} doesn't match its checksum")

    def files(self) -> dict[str, bytes]:
        return {name: self.read(name) for name in self.checksums}

    @cached_property
    def codec(self) -> Codec:
        settings = self.manifest.codec_settings
        sizes = settings.claim_limit, settings.title_limit, settings.writable
        if SPLITTER in self:
            from titlegen.data.application_pieces import piece_codec

            return piece_codec(settings.reads_applications).of(self.read(SPLITTER), *sizes)
        kind = ApplicationCodec if settings.reads_applications else Codec
        return kind(Vocabulary(json.loads(self.read(VOCABULARY))), *sizes, settings.copies)

    def wrong_manifest(self, cause: object) -> BundleError:
        return _damaged(self.folder, f"{MANIFEST}: {cause}")


def _find(name_or_dir: str | os.PathLike[str]) -> Path:
    """A released name means the released bundle, whatever the working directory holds."""
    released = {path.parent.name: path.parent for path in shipped("bundles").glob(f"*/{MANIFEST}")}
    folder = Path(os.path.expanduser(name_or_dir))  # noqa: PTH111  Path's raises for "~draft".
    if isinstance(name_or_dir, str):
        folder = released.get(name_or_dir, folder)
    if not folder.is_dir():
        names = ", ".join(sorted(released))
        raise BundleError(f"no model named {str(name_or_dir)!r}: give a bundle's folder or {names}")
    if not (folder / MANIFEST).is_file():
        raise BundleError(f"{folder} is not a bundle: it has no {MANIFEST}")
    return folder


def _damaged(folder: Path, cause: str) -> BundleError:
    is_merged = MERGED in cause or (folder / MERGED).exists()
    remedy = "; delete that folder, and its adapter is merged again when used" if is_merged else ""
    return BundleError(f"the bundle {folder} is damaged: {cause}{remedy}")
