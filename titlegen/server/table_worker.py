"""The process that titles one uploaded table. It reads its job as a line of JSON."""

import base64
import json
import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from titlegen.data.readers import ReadOptions
from titlegen.errors import TitlegenError
from titlegen.runtime.tables import KeptTable, title_file
from titlegen.runtime.titler import load
from titlegen.server.replies import FAULT, disk_trouble, report_fault, silence_libraries

_ROWS_SHOWN = 20
_ROWS_A_REPORT = 32
_FILE_CHUNK = 1 << 18


def events(
    path: str, model: str, form: str, reading: dict[str, Any], options: dict[str, Any]
) -> Iterator[dict[str, Any]]:
    titler, source = load(model), Path(path)
    # The server removes this folder even if it has to kill us. Ids and messages don't name it.
    os.chdir(source.parent)
    tempfile.tempdir = str(source.parent)
    out = Path(f"{source.stem}-titled.{form}")
    with KeptTable.read([source.name], ReadOptions(**reading)) as table:
        counts = {"rows": len(table), "done": 0, "failed": 0}
        yield counts
        for prediction in title_file(titler, table, out, **options):
            counts["done"] += 1
            counts["failed"] += bool(prediction.error)
            if counts["done"] <= _ROWS_SHOWN:
                yield counts | {"row": prediction.to_dict()}
            elif counts["done"] % _ROWS_A_REPORT == 0 or counts["done"] == counts["rows"]:
                yield counts
    with out.open("rb") as file:
        while chunk := file.read(_FILE_CHUNK):
            yield {"bytes": base64.b64encode(chunk).decode()}
    yield counts | {"name": out.name}


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server gets it too, and ends this process.
    silence_libraries()
    try:
        for event in events(**json.loads(sys.stdin.readline())):
            print(json.dumps(event), flush=True)
    except TitlegenError as error:
        print(json.dumps({"error": str(error)}))
    except OSError as error:
        print(json.dumps({"error": disk_trouble(error)}))
    except Exception as error:
        report_fault(error)
        print(json.dumps({"error": FAULT}))


if __name__ == "__main__":
    main()
