"""One file into the cache, going on from where an earlier attempt stopped."""

import re
import zipfile
from pathlib import Path
from time import sleep

import requests
from tqdm import tqdm

from titlegen.data.downloads.client import ATTEMPTS, WAIT, Client, DownloadError
from titlegen.files.replacing import put_in_place

_CHUNK_SIZE = 1 << 16


def fetch(client: Client, url: str, path: Path) -> None:
    """Download a zip or gzip file. It appears at `path` only when it is whole."""
    part = path.with_name(f".{path.name}.part")
    version = path.with_name(f".{path.name}.version")
    path.parent.mkdir(parents=True, exist_ok=True)
    for attempt in range(ATTEMPTS):
        if attempt:
            sleep(WAIT)
        if _complete(client, url, part, version, path.name):
            break
    else:
        raise DownloadError(f"{path.name}: the download keeps breaking off; run again to resume")
    version.unlink(missing_ok=True)
    if not _is_archive(part):
        part.unlink()
        raise DownloadError(f"{path.name}: what came is no archive, perhaps a network's login page")
    put_in_place(part, path)


def _complete(client: Client, url: str, part: Path, version: Path, name: str) -> bool:
    """Ask for the bytes that `part` lacks, and say whether it is now whole."""
    have = part.stat().st_size if part.exists() else 0
    headers = {"Accept-Encoding": "identity"}
    if have:
        headers["Range"] = f"bytes={have}-"
        # If the file has changed since, the server sends all of it.
        if version.exists() and (seen := version.read_text("latin-1")):
            headers["If-Range"] = seen
    with client.open(url, headers=headers) as response:
        start, total = _extent(response)
        if response.status_code == 416 and have == total:
            return True
        if start not in (0, have):
            part.unlink(missing_ok=True)
            return False
        with part.open("ab" if start else "wb") as file:
            version.write_text(_version(response), "latin-1")
            bar = tqdm(
                desc=name, initial=start, total=total, unit="B", unit_scale=True, disable=None
            )
            with bar:
                try:
                    for chunk in response.iter_content(_CHUNK_SIZE):
                        bar.update(file.write(chunk))
                except requests.RequestException:
                    return False
    return total in (None, part.stat().st_size)


def _extent(response: requests.Response) -> tuple[int | None, int | None]:
    """Where in the file the answer starts, and the whole file's size, as far as it says."""
    if response.status_code in (206, 416):
        span = response.headers.get("Content-Range", "")
        return _number(r"^bytes (\d+)-", span), _number(r"/(\d+)$", span)
    return 0, _number(r"^(\d+)$", response.headers.get("Content-Length", ""))


def _number(pattern: str, header: str) -> int | None:
    match = re.search(pattern, header)
    return int(match[1]) if match else None


def _version(response: requests.Response) -> str:
    tag = response.headers.get("ETag", "")
    is_strong = tag and not tag.startswith("W/")
    return tag if is_strong else response.headers.get("Last-Modified", "")


def _is_archive(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == b"\x1f\x8b" or zipfile.is_zipfile(file)
