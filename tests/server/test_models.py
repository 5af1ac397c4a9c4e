import shutil

import pytest
from starlette.testclient import TestClient

import titlegen
from tests.conftest import ROOT
from titlegen.server import models
from titlegen.server.app import create_app
from titlegen.server.guard import Access

LAMP = "A solar lamp comprising a panel and a battery."


@pytest.fixture
def client(tmp_path):
    folder = shutil.copytree(ROOT / "models/ludwig", tmp_path / "ours")
    return TestClient(create_app(str(folder), Access()), "http://localhost")


def test_a_folder_is_the_default_and_goes_by_its_name(client):
    states = client.get("/api/models").json()
    assert [(s["name"], s["ready"]) for s in states] == [
        ("ours", True),
        ("copy", True),
        ("t5", False),
    ]
    for asked, name in [({}, "ludwig"), ({"model": "copy"}, "copy")]:
        answer = client.post("/api/titles", json={"text": LAMP, **asked}).json()
        assert answer == titlegen.load(name).predict(LAMP).to_dict()


def test_a_download_is_followed_and_can_be_tried_again(client, monkeypatch):
    def interrupted(bundle, bar):
        with bar(total=300, initial=40, desc="weights", name="the hub's own setting") as progress:
            progress.update(60)
        raise titlegen.BundleError("the network is down")

    monkeypatch.setattr(models, "merged", interrupted)
    assert client.post("/api/models/t5").json() == {"error": "the network is down"}
    state = {"name": "t5", "ready": False, "downloaded": 100, "size": 300}
    assert client.get("/api/models").json()[-1] == state

    monkeypatch.setattr(models, "merged", lambda bundle, bar: bundle)
    monkeypatch.setattr(models, "load", lambda folder: titlegen.load("chollet"))
    assert client.post("/api/models/t5").json()["ready"]
    answer = client.post("/api/titles", json={"text": LAMP, "model": "t5"}).json()
    assert answer == titlegen.load("chollet").predict(LAMP).to_dict()
