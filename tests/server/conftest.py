import tempfile

import httpx2
import pytest

from tests.server.serving import serving


@pytest.fixture(scope="session")
def address():
    with serving() as address:
        yield address


@pytest.fixture(scope="session")
def client(address):
    with httpx2.Client(base_url=address, timeout=120, trust_env=False) as client:
        yield client


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """The folder in which the server keeps uploads."""
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder
