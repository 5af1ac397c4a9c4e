"""Rows a second on one thread, beside another checkout of titlegen on their claims alone.

    git worktree add ../earlier COMMIT
    python -m benchmarks.against_release PAIRS ../earlier

Each run is its own process, and they take turns. Reading the file isn't timed.
"""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median

from benchmarks.common import table

ROUNDS = 3
PROGRAM = """
import json, sys, time
import titlegen
from titlegen.evaluation.metrics import measure

pairs, options = list(titlegen.read_records(sys.argv[1])), json.loads(sys.argv[2])
given = pairs if options.pop("whole") else [pair.claim for pair in pairs]
model = titlegen.load(threads=1)
model.predict(given[0], **options)
started = time.perf_counter()
found = model.predict(given, **options)
rate = len(pairs) / (time.perf_counter() - started)
print(rate, measure([p.title for p in pairs], [list(map(str, each)) for each in found]).rouge_l)
"""


def measured(checkout, pairs, options):
    command = [sys.executable, "-c", PROGRAM, pairs, json.dumps(options)]
    return list(map(float, subprocess.check_output(command, cwd=checkout).split()))


if __name__ == "__main__":
    pairs = Path(sys.argv[1]).resolve()
    systems = {
        "earlier release, claims": (sys.argv[2], {"whole": False}),
        "claims": (".", {"whole": False}),
        "claims, `--preset fast`": (".", {"whole": False, "preset": "fast"}),
        "whole applications": (".", {"whole": True}),
        "whole applications, `--preset fast`": (".", {"whole": True, "preset": "fast"}),
    }
    rounds = [[measured(at, pairs, how) for at, how in systems.values()] for _ in range(ROUNDS)]
    rates = [median(rate for rate, _ in runs) for runs in zip(*rounds, strict=True)]
    rows = (
        (name, f"{rate:.0f}", f"{rate / rates[0]:.2f}×", f"{rouge:.1f}")
        for name, rate, (_, rouge) in zip(systems, rates, rounds[0], strict=True)
    )
    table(["", "rows a second", "ratio", "ROUGE-L"], rows)
