"""The Harvard USPTO Patent Dataset and the GloVe vectors, which need no token."""

import os
from pathlib import Path

from titlegen.data.downloads.client import Client, DownloadError
from titlegen.data.downloads.fetch import fetch
from titlegen.files.locking import sole_writer


def download_hupd(cache: Path, year: int | None) -> Path:
    """One year's applications, or else the sample of January 2016."""
    name = f"{year or 'sample-jan-2016'}.tar.gz"
    return _download(f"datasets/HUPD/hupd/resolve/main/data/{name}", cache / "hupd" / name)


def download_glove(cache: Path) -> Path:
    return _download("stanfordnlp/glove/resolve/main/glove.6B.zip", cache / "glove/glove.6B.zip")


def _download(address: str, path: Path) -> Path:
    if not path.exists():
        home = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
        with sole_writer(path.parent, DownloadError), Client(home) as client:
            fetch(client, f"{home}/{address}", path)
    return path
