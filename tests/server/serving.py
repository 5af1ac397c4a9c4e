"""A real server in a thread, a browser, and the command line to hold them to."""

import csv
import io
import json
import shutil
import threading
import time
from contextlib import contextmanager

from click.testing import CliRunner

from tests.conftest import ROOT
from titlegen.cli import main
from titlegen.server.app import create_app
from titlegen.server.listening import Listener

EXAMPLE = ROOT / "titlegen/server/page/example.txt"
CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)


@contextmanager
def serving(model="copy"):
    """Gives the address."""
    listener = Listener.open("127.0.0.1", 0)
    server = listener.server(create_app(model, listener.access))
    thread = threading.Thread(target=server.run, args=[[listener.socket]])
    thread.start()
    try:
        yield listener.address
    finally:
        server.should_exit = True
        thread.join()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])


def command(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def printed_line(*arguments):
    result = command(*arguments, "--format", "jsonl")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def as_csv(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def soon(is_so):
    """Whether a thing that another thread is doing comes about."""
    deadline = time.monotonic() + 30
    while not is_so() and time.monotonic() < deadline:
        time.sleep(0.02)
    return is_so()
