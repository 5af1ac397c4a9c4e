"""Time and memory of whole `titlegen predict` runs with `t5`, beside the default model's.

    python -m benchmarks.t5_cost PORTFOLIO

Four threads are the most that are used by default, and memory grows with them.
"""

import sys
from statistics import median_low

from benchmarks.common import TITLEGEN, run, table

MODELS = ["copy", "t5", "t5 --preset best"]


def costs(model, portfolio):
    command = TITLEGEN, "predict", "--threads", 4, "--model", *model.split()
    _warm_up, *singles = (run(*command, "data/application.txt") for _ in range(4))
    return median_low(singles), run(*command, portfolio)


def rows(portfolio):
    baseline = None
    for model in MODELS:
        measured = costs(model, portfolio)
        baseline = baseline or measured
        cells = (
            f"{cost.wall:.1f} s ({cost.wall / base.wall:.0f}×), {cost.megabytes:,.0f} MB"
            for cost, base in zip(measured, baseline, strict=True)
        )
        yield f"`{model}`", *cells


if __name__ == "__main__":
    table(["`--model`", "one application", "portfolio"], rows(sys.argv[1]))
