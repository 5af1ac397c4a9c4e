import io
import json
import os
import sys
from types import SimpleNamespace

import pytest

from tests.data.claims.examples import LAMP, METHOD
from titlegen.data.readers import read_records


def piped(monkeypatch, stream):
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=stream))
    return read_records("-")


def test_each_line_is_answered_before_the_next_is_written(monkeypatch):
    out, into = os.pipe()
    os.set_blocking(out, False)  # Reading ahead would find nothing, and take it for the end.
    exchange = [
        ("\ufeff\n" + json.dumps({"title": "Lamp"}), "no column is named for claims"),
        (json.dumps({"claim": LAMP}), LAMP),
        ('{"claim": "A la', "line 4 isn't valid JSON"),
        ("\n" + json.dumps({"patent": {"claims": [METHOD]}}) + "\r", METHOD),
    ]
    with os.fdopen(out, "rb") as reader, os.fdopen(into, "wb", buffering=0) as writer:
        records = piped(monkeypatch, reader)
        for number, (line, answer) in enumerate(exchange, 1):
            writer.write(f"{line}\n".encode())
            record = next(records)
            assert record.id == f"-:{number}"
            assert (record.error or record.claim).startswith(answer)


@pytest.mark.parametrize(
    "content",
    [
        json.dumps([{"claim": LAMP}, {"claim": METHOD}], indent=1),
        f'{{"patents": [{{"claim": "{LAMP}"}}\n, {{"claim": "{METHOD}"}}]}}\n',
        json.dumps({"claim": [LAMP, METHOD], "id": [1, 2]}) + "\n",
        f"\n\nid\tclaim\n1\t{LAMP}\n2\t{METHOD}",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_other_input_loses_nothing_to_the_look_at_its_first_line(monkeypatch, content, encoding):
    records = piped(monkeypatch, io.BytesIO(content.encode(encoding)))
    assert [record.claim for record in records] == [LAMP, METHOD]
