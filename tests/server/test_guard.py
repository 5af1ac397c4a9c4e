"""Claims are confidential."""

import http.client
import json
import os
import signal
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import httpx2
import pytest
from starlette.testclient import TestClient

from tests.conftest import ROOT
from tests.server.serving import command, soon
from titlegen.runtime.titler import Titler
from titlegen.server.app import create_app
from titlegen.server.guard import FILE_BYTES, JSON_BYTES
from titlegen.server.listening import address_and_access

SECRET = {"claim": "A zeppelin comprising a keel."}


@pytest.mark.parametrize(
    ("header", "value", "status"),
    [
        ("Host", "localhost:9", 200),
        ("Host", "[::1]:9", 200),
        ("Host", "other.example", 403),
        ("Host", "localhost.other.example", 403),
        ("Host", "127.0.0.1.other.example:80", 403),
        ("Host", "192.0.2.1", 403),
        ("Origin", "http://other.example", 403),
        ("Origin", "http://127.0.0.1:9", 403),
        ("Origin", "null", 403),
    ],
)
def test_only_its_own_host_and_origin_pass(client, header, value, status):
    assert client.get("/", headers={header: value}).status_code == status
    assert client.post("/api/titles", json=SECRET, headers={header: value}).status_code == status


@pytest.mark.parametrize("path", ["/", "/page/main.js", "/api/models", "/missing"])
def test_every_answer_has_a_strict_policy_and_is_not_stored(client, path):
    headers = client.get(path).headers
    rules = [rule.split() for rule in headers["content-security-policy"].split(";")]
    assert ["default-src", "'none'"] in rules
    assert {source for _, *sources in rules for source in sources} == {"'none'", "'self'", "blob:"}
    assert headers["cache-control"] == "no-store"


def test_a_request_names_no_path(client):
    bundle, claim = str(ROOT / "models/ludwig"), str(ROOT / "data/claim.txt")
    for key in ("model", "rerank", "pool", "file"):
        assert client.post("/api/titles", json=SECRET | {key: bundle}).status_code == 400
    for route in ("/api/parts", "/api/table"):
        assert "without a folder" in client.post(route, params={"name": claim}).json()["error"]
    assert "racquet" not in client.post("/api/titles", json={"text": claim}).text.lower()
    assert client.get("/page/%2e%2e/app.py").status_code == 404


@pytest.mark.parametrize(
    ("path", "header", "value", "status"),
    [
        ("/api/titles", "Content-Length", JSON_BYTES + 1, 413),
        ("/api/table", "Content-Length", FILE_BYTES + 1, 413),
        ("/api/parts", "Transfer-Encoding", "chunked", 411),
    ],
)
def test_an_upload_that_may_be_too_large_is_refused_unsent(address, path, header, value, status):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=30)
    connection.putrequest("POST", path)
    connection.putheader(header, value)
    connection.endheaders()
    answer = connection.getresponse()
    assert answer.status == status and json.load(answer)["error"]
    connection.close()


def begin_upload(address, route):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=30)
    connection.request("POST", route, b"A zeppelin", {"Content-Length": "1000"})
    return connection


@pytest.mark.parametrize("route", ["/api/parts", "/api/table"])
def test_a_broken_upload_leaves_nothing(address, route, temporary, capfd):
    connection = begin_upload(address, route)
    assert soon(lambda: list(temporary.iterdir()))
    connection.close()
    assert soon(lambda: not list(temporary.iterdir()))
    assert not capfd.readouterr().err


def test_a_fault_is_logged_without_the_claim(client, monkeypatch, capfd):
    def fail(self, record):
        raise KeyError(record.claim)

    monkeypatch.setattr(Titler, "predict", fail)
    answer = client.post("/api/titles", json=SECRET)
    logged = capfd.readouterr().err
    assert answer.status_code == 500 and "KeyError" in logged
    assert "zeppelin" not in logged + answer.text


def test_other_machines_need_the_printed_token(monkeypatch):
    monkeypatch.delenv("TITLEGEN_TOKEN", raising=False)
    address, access = address_and_access("Titles.example", "192.0.2.1", 80)
    assert address == f"http://Titles.example:80/?token={access.token}" and len(access.token) > 32
    client = TestClient(create_app("copy", access), "http://titles.example")  # It opens no socket.
    right = {"Authorization": f"Bearer {access.token}"}
    assert client.get(address).status_code == 200
    assert client.post("/api/titles", json=SECRET, headers=right).status_code == 200
    for path in ("/", "/openapi.json", "/api/models", "/api/models?token=", "/?token=é"):
        assert client.get(path).status_code == 401
    assert client.get("/", headers=right | {"Host": "other.example"}).status_code == 403


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = command("serve", "--port", taken.getsockname()[1], "--no-browser")
    assert result.exit_code == 1 and "is in use; --port 0 picks a free one" in result.stderr


@pytest.mark.parametrize("stop", ["SIGINT", "SIGHUP"])
def test_the_command_prints_its_address_logs_no_text_and_stops_cleanly(stop, temporary):
    with subprocess.Popen(
        [sys.executable, "-m", "titlegen", "serve", "--port", "0", "--no-browser"],
        env=os.environ | {"TMPDIR": str(temporary)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            address = server.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            assert httpx2.post(
                f"{address}api/titles", json=SECRET, timeout=60, trust_env=False
            ).json()["titles"]
            connection = begin_upload(address, "/api/parts?name=zeppelin.txt")
            assert soon(lambda: list(temporary.glob("titlegen-*")))
        finally:
            server.send_signal(signal.Signals[stop])
        out, err = server.communicate(timeout=30)
    connection.close()
    assert (server.returncode, out, len(err.splitlines())) == (0, "", 1)
    assert not list(temporary.glob("titlegen-*"))
