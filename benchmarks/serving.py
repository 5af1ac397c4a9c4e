"""A warm request to `titlegen serve`, beside the same call in Python.

python -m benchmarks.serving
"""

import json
import subprocess
import sys
import time
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import psutil

import titlegen
from benchmarks.common import table, timed

SERVE = (sys.executable, "-m", "titlegen", "serve", "--port", "0", "--no-browser")
CLAIMS, WARM_UP = 150, 5


def request(connection, claim):
    body = json.dumps({"text": claim}).encode()
    connection.request("POST", "/api/titles", body, {"Content-Type": "application/json"})
    return json.load(connection.getresponse())


def costs(connection, server, titler, claims):
    """Seconds by the clock and of CPU, for Python and then for the server."""
    call = call_cpu = served = 0
    server_cpu = sum(server.cpu_times()[:2])
    for claim in claims:  # In turns, so that a change in the machine's speed hits both.
        started = time.process_time()
        seconds, prediction = timed(titler.predict, claim)
        call, call_cpu = call + seconds, call_cpu + time.process_time() - started
        seconds, answer = timed(request, connection, claim)
        served += seconds
        assert answer == prediction.to_dict()
    return {"clock": (call, served), "CPU": (call_cpu, sum(server.cpu_times()[:2]) - server_cpu)}


if __name__ == "__main__":
    lines = Path("data/sample.jsonl").read_text("utf-8").splitlines()[:CLAIMS]
    claims = [json.loads(line)["claim"] for line in lines]
    with psutil.Popen(
        SERVE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            connection = HTTPConnection(urlsplit(server.stdout.readline().strip()).netloc)
            titler = titlegen.load()
            costs(connection, server, titler, claims[:WARM_UP])
            measured = costs(connection, server, titler, claims)
        finally:
            server.terminate()
    rows = [
        (name, *(f"{1000 * s / CLAIMS:.1f} ms" for s in (call, served)), f"{served / call:.2f}")
        for name, (call, served) in measured.items()
    ]
    table(["time", "`Titler.predict`", "`POST /api/titles`", "ratio"], rows)
