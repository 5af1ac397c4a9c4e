"""Weekly full-text grants from the USPTO's Open Data Portal."""

import os
import re
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path
from time import sleep

import requests

from titlegen.data.downloads.client import Client, DownloadError
from titlegen.data.downloads.fetch import fetch
from titlegen.files.locking import sole_writer

API = "https://api.uspto.gov/api/v1"
_PAUSE = 2
"""Seconds between one file's end and the next one's start: five files in ten seconds at most."""
_ZIP_NAME = re.compile(r"(?P<week>\w[\w.-]*?)(?:_r(?P<revision>\d+))?\.zip", re.IGNORECASE)


def download_grants(cache: Path, first: date, last: date) -> Iterator[Path]:
    """Each week's zip as it becomes whole. One in the cache is never asked for again."""
    folder = cache / "uspto"
    # The lock also keeps to the USPTO's rule of one request at a time.
    with Client(API, _key()) as client, sole_writer(folder, DownloadError):
        addresses = _listing(client, first, last)
        if not (names := _latest_zips(addresses)):
            raise DownloadError(f"the USPTO lists no weekly file from {first} to {last}")
        for name in names:
            if not (path := folder / name).exists():
                sleep(_PAUSE)
                fetch(client, addresses[name], path)
            yield path


def _key() -> str:
    key = os.environ.get("USPTO_API_KEY", "").strip()
    if not key:
        raise DownloadError("set USPTO_API_KEY to a key of the USPTO's Open Data Portal; it's free")
    if not re.fullmatch(r"[!-~]+", key):
        raise DownloadError("USPTO_API_KEY holds a space or a character that no key has")
    return key


def _latest_zips(names: Iterable[str]) -> list[str]:
    """A week that was revised is listed as ipg240102.zip, and again as ipg240102_r1.zip."""
    zips = filter(None, map(_ZIP_NAME.fullmatch, names))
    oldest_first = sorted(zips, key=lambda name: int(name["revision"] or 0))
    return sorted({name["week"]: name[0] for name in oldest_first}.values())


def _listing(client: Client, first: date, last: date) -> dict[str, str]:
    """Each file's address by its name. No page size is documented, so ask until none is new."""
    dates = {"fileDataFromDate": first.isoformat(), "fileDataToDate": last.isoformat()}
    files: list[tuple[str, str]] = []
    while dict(page := _page(client, dates, len(files))).keys() - dict(files).keys():
        files += page
    return dict(files)


def _page(client: Client, dates: dict[str, str], offset: int) -> list[tuple[str, str]]:
    query = dates | {"offset": str(offset)}
    try:
        with client.open(f"{API}/datasets/products/PTGRXML", params=query) as response:
            products = response.json()["bulkDataProductBag"]
        return [
            (str(file["fileName"]), str(file["fileDownloadURI"]))
            for product in products
            for file in product.get("productFileBag", {}).get("fileDataBag", [])
        ]
    except DownloadError as error:
        if error.status in (401, 403):
            raise DownloadError("the USPTO refused the key in USPTO_API_KEY") from None
        if error.status == 404 and offset:  # The portal's answer when nothing matches.
            return []
        raise
    except (requests.RequestException, LookupError, TypeError, AttributeError):
        raise DownloadError("the USPTO's answer is not the list of files expected") from None
