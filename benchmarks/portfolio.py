"""CPU time and memory of `titlegen predict` on 2,000 claims and on 20,000.

python -m benchmarks.portfolio PAIRS [options of predict]
"""

import json
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

import titlegen
from benchmarks.common import TITLEGEN, run, table


def rows(pairs, options):
    first = None
    for count in 2_000, 20_000:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "claims.jsonl")
            with path.open("w") as file:
                for pair in islice(cycle(pairs), count):
                    print(json.dumps({"claim": pair.claim}), file=file)
            cost = run(TITLEGEN, "predict", path, "--format", "jsonl", *options)
        first = first or cost
        ratio = f"{cost.cpu / first.cpu:.1f}×"
        yield f"{count:,}", f"{cost.cpu:.0f} s", ratio, f"{cost.megabytes:.0f} MB"


if __name__ == "__main__":
    pairs = list(titlegen.read_records(sys.argv[1]))
    table(["claims", "CPU time", "ratio", "peak memory"], rows(pairs, sys.argv[2:]))
