"""Two loopback servers: a service as it is documented, and the other host that it redirects to."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest

from titlegen.data.downloads import client, fetch, uspto


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        world, address = self.server.world, urlsplit(self.path)
        self.server.requests.append(
            SimpleNamespace(path=address.path, headers=self.headers, time=world.time)
        )
        if self.server.refusals:
            return self.answer(*self.server.refusals.pop(0))
        if self.server is world.store:
            return self.send_file(world, world.files.get(address.path))
        if address.path.startswith("/api/") and self.headers["X-API-KEY"] != world.key:
            return self.answer(403)
        if address.path == "/api/v1/datasets/products/PTGRXML":
            return self.send_listing(world, dict(parse_qsl(address.query)))
        return self.answer(302, {"Location": f"{world.store.url}{address.path}?signature=s3cret"})

    def send_listing(self, world, query):
        files = [
            {"fileName": name, "fileDownloadURI": f"{world.files_host.url}/api/files/{name}"}
            for name, day in world.weeks.items()
            if query["fileDataFromDate"] <= day <= query["fileDataToDate"]
        ]
        start = int(query.get("offset", 0)) if world.has_offsets else 0
        files = files[start : start + world.page_size]
        if start and not files and world.end_status != 200:
            return self.answer(world.end_status)
        listing = {"bulkDataProductBag": [{"productFileBag": {"fileDataBag": files}}]}
        return self.answer(200, body=json.dumps(listing).encode())

    def send_file(self, world, content):
        if content is None:
            return self.answer(404)
        status, start, headers = 200, 0, {"ETag": f'"{hash(content)}"'}
        is_same = self.headers["If-Range"] in (None, headers["ETag"])
        if self.headers["Range"] and world.has_ranges and is_same:
            status, start = 206, int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
            if start >= len(content):
                return self.answer(416, {"Content-Range": f"bytes */{len(content)}"})
            headers["Content-Range"] = f"bytes {start}-{len(content) - 1}/{len(content)}"
        cut = world.cuts.pop(0) if world.cuts else None
        world.bytes_sent += len(content[start:][:cut])
        return self.answer(status, headers, content[start:], cut)

    def answer(self, status, headers=None, body=b"", cut=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[:cut])

    def log_message(self, *arguments):
        pass


def serve(world):
    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.world, server.requests, server.refusals = world, [], []
    server.url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    return server


@pytest.fixture(autouse=True)
def world(monkeypatch, tmp_path):
    """`cuts` are the byte counts after which the next answers break off. Sleeping moves `time`."""
    world = SimpleNamespace(files={}, weeks={}, cuts=[], has_ranges=True, bytes_sent=0, time=0)
    world.page_size, world.has_offsets, world.end_status = 25, True, 200
    world.key, world.cache = "my-own-key", tmp_path / "cache"
    world.service, world.store = serve(world), serve(world)
    world.files_host = world.service

    def sleep(seconds):
        world.time += seconds

    for module in (client, fetch, uspto):
        monkeypatch.setattr(module, "sleep", sleep)
    monkeypatch.setattr(uspto, "API", f"{world.service.url}/api/v1")
    monkeypatch.setenv("HF_ENDPOINT", world.service.url)
    monkeypatch.setenv("USPTO_API_KEY", world.key)
    monkeypatch.setenv("TITLEGEN_CACHE", str(world.cache))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield world
    for server in (world.service, world.store):
        server.shutdown()
        server.server_close()
