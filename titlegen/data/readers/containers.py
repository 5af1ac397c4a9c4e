"""Compression and archives: what holds other files."""

import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from titlegen.data.readers.source import DAMAGED, Source, refusing
from titlegen.errors import InputError

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

_COMPRESSION = {
    rb"\x1f\x8b": "gzip",
    rb"BZh\d(?:1AY|\x17rE)": "bz2",
    rb"\xfd7zXZ": "lzma",
    rb"\x28\xb5\x2f\xfd": "backports.zstd" if sys.version_info < (3, 14) else "compression.zstd",
}
_SIDE_FILE = re.compile(
    r"""(?:^|/)(?:\.(?!\.?/)|~\$|__MACOSX/)  # hidden files, and Word's locks
    |(?:^|/)(?:(?:readme|licen[cs]e|copying)(?:\.\w+)?|toc\.xml|thumbs\.db|desktop\.ini|_success)$
    |(?:^|/)index\.html?$  # a folder's listing
    |(?:\d(?:lst|rpt)\.(?:txt|html?)|-s\d{5}\.(?:xml|txt))$  # the USPTO's lists and sequences
    |\.(?:tiff?|png|jpe?g|gif|bmp|svg|cdx|mol|nb|dtd|ent|xsd|xsl|css|crc|md5|sha256
        |js|download|ico|webp|woff2?)$""",
    re.IGNORECASE | re.VERBOSE,
)
_DOCUMENT_PARTS = frozenset({"[Content_Types].xml", "mimetype"})
"""What marks a zip as one office document."""


class Member(NamedTuple):
    name: str
    open: Callable[[], IO[bytes]]


def is_side_file(path: str) -> bool:
    """Whether a file in a folder or archive only accompanies the patents there."""
    return bool(_SIDE_FILE.search(path))


def decompressed(source: Source) -> IO[bytes] | None:
    for magic, module in _COMPRESSION.items():
        if re.match(magic, source.head):
            return import_module(module).open(source.stream)
    return None


def archived(source: Source) -> Iterator[Member] | None:
    """The files in an archive, each to be read before the next; None if it isn't one."""
    if source.head[257:263] in (b"ustar\0", b"ustar "):
        members = _tar_members(source)
    elif (archive := source.zip) and _DOCUMENT_PARTS.isdisjoint(archive.namelist()):
        files = (info for info in archive.infolist() if not info.is_dir())
        members = (Member(info.filename, partial(_unzip, archive, info)) for info in files)
    else:
        return None
    return (
        Member(f"{source.name}/{name.removeprefix('./')}", open)
        for name, open in members
        if not is_side_file(name)
    )


def _unzip(archive: "ZipFile", info: "ZipInfo") -> IO[bytes]:
    if info.flag_bits & 1:
        raise InputError("the file is protected by a password")
    with refusing("the file is damaged, or packed by a method that isn't supported"):
        return archive.open(info)


def _tar_members(source: Source) -> Iterator[Member]:
    import tarfile

    class WholeHeader(tarfile.TarInfo):
        """`tarfile` takes a missing header for the archive's end, and so hides a truncation."""

        @classmethod
        def fromtarfile(cls, archive: tarfile.TarFile) -> Any:
            try:
                return super().fromtarfile(archive)
            except tarfile.HeaderError as error:
                if type(error).__name__ == "EOFHeaderError":
                    raise
                raise InputError(DAMAGED) from error

    with refusing(DAMAGED), tarfile.open(None, "r|", source.stream, tarinfo=WholeHeader) as archive:
        while info := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # Or memory grows with the count.
            if info.isfile():
                yield Member(info.name, partial(archive.extractfile, info))  # type: ignore[arg-type]
