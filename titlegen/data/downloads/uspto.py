"""Weekly full-text grants from the USPTO's Open Data Portal."""

import os
import re
from collections.abc import Iterator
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
_ZIP_NAME = re.compile(r"\w[\w.-]*\.zip", re.IGNORECASE)


def download_grants(cache: Path, first: date, last: date) -> Iterator[Path]:
    """Each week's zip as it becomes whole. One in the cache is never asked for again."""
    folder = cache / "uspto"
    # The lock also keeps to the USPTO's rule of one request at a time.
    with Client(API, _key()) as client, sole_writer(folder, DownloadError):
        for name, url in sorted(_listing(client, first, last).items()):
            if not (path := folder / name).exists():
                sleep(_PAUSE)
                fetch(client, url, path)
            yield path


def _key() -> str:
    key = os.environ.get("USPTO_API_KEY", "").strip()
    if not key:
        raise DownloadError("set USPTO_API_KEY to a key of the USPTO's Open Data Portal; it's free")
    if not re.fullmatch(r"[!-~]+", key):
        raise DownloadError("USPTO_API_KEY holds a space or a character that no key has")
    return key


def _listing(client: Client, first: date, last: date) -> dict[str, str]:
    """The address of each zip, by its name."""
    dates = {"fileDataFromDate": first.isoformat(), "fileDataToDate": last.isoformat()}
    try:
        with client.open(f"{API}/datasets/products/PTGRXML", params=dates) as response:
            products = response.json()["bulkDataProductBag"]
        zips = {
            file["fileName"]: file["fileDownloadURI"]
            for product in products
            for file in product.get("productFileBag", {}).get("fileDataBag", [])
            if _ZIP_NAME.fullmatch(file["fileName"])
        }
    except DownloadError as error:
        if error.status in (401, 403):
            raise DownloadError("the USPTO refused the key in USPTO_API_KEY") from None
        raise
    except (requests.RequestException, LookupError, TypeError, AttributeError):
        raise DownloadError("the USPTO's answer is not the list of files expected") from None
    if not zips:
        raise DownloadError(f"the USPTO lists no weekly file from {first} to {last}")
    return zips
