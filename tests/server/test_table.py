import base64
import json

import psutil

import titlegen
from tests.server.serving import as_csv, command, soon

WORKER = "titlegen.server.table_worker"


def test_a_table_comes_back_as_predict_writes_it(client, sample, tmp_path, temporary):
    rows = [*sample[:24], sample[24] | {"claim": ""}]
    (path := tmp_path / "json.py").write_bytes(as_csv(rows))  # No module of the worker's.
    query = {"name": path.name, "format": "csv", "k": 2, "ban": ["method", "system"]}
    answer = client.post("/api/table", params=query, content=path.read_bytes())
    lines = list(map(json.loads, answer.text.splitlines()))

    out = tmp_path / "expected.csv"
    command("predict", path, "--keep-columns", "-k2", "--ban=method", "--ban=system", "--out", out)
    assert b"".join(base64.b64decode(line.get("bytes", "")) for line in lines) == out.read_bytes()
    assert lines[0] == {"rows": 25, "done": 0, "failed": 0}
    assert lines[-1] == {"rows": 25, "done": 25, "failed": 1, "name": "json-titled.csv"}
    assert [line["row"]["id"] for line in lines if "row" in line] == [r["id"] for r in rows[:20]]
    assert soon(lambda: not list(temporary.iterdir()))


def test_a_table_that_cannot_be_read_is_refused_by_its_own_name(client, temporary):
    query = {"name": "ours.csv", "claim_column": "text"}
    answer = client.post("/api/table", params=query, content=as_csv([{"id": 1, "owner": "Us"}]))
    error = answer.json()["error"]
    assert answer.status_code == 400 and error.startswith("ours.csv: ") and "'text'" in error
    assert soon(lambda: not list(temporary.iterdir()))


def test_a_claim_is_answered_during_a_table_which_a_disconnection_ends(client, sample, temporary):
    claim = sample[0]["claim"]
    with client.stream("POST", "/api/table?name=long.csv", content=as_csv(sample * 10)) as answer:
        lines = map(json.loads, answer.iter_lines())
        assert next(lines)["rows"] == 5000
        single = client.post("/api/titles", json={"text": claim}).json()
        assert single == titlegen.load().predict(claim).to_dict()
        assert not list(temporary.glob("*/long-titled.xlsx"))
        (worker,) = (p for p in psutil.Process().children() if WORKER in p.cmdline())
    assert soon(lambda: not list(temporary.iterdir()))
    assert not worker.is_running()
