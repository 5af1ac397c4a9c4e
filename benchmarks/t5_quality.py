"""`t5` against the best that `copy` can do, with paired bootstrap intervals.

python -m benchmarks.t5_quality PAIRS
"""

import re
import sys

import numpy as np

import titlegen
from benchmarks.common import table, texts
from titlegen.evaluation.bootstrap import paired_difference
from titlegen.evaluation.metrics import measure, rouge_l
from titlegen.evaluation.preamble import preamble_title

SYSTEMS = [("copy", "best"), ("t5", None), ("t5", "best")]
BARE = re.compile(
    r"(computer.implemented )?(method|process|system|apparatus|device|composition)", re.IGNORECASE
)


def gain(scores, reference):
    mean, low, high = paired_difference(scores, reference)
    return f"{scores.mean():.1f} ({mean:+.1f}; {low:+.1f} to {high:+.1f})"


def figures(pairs, proposals, slices):
    real, reference = [pair.title for pair in pairs], None
    for name, titles in proposals.items():
        scores = np.array([rouge_l(t, found[0]) for t, found in zip(real, titles, strict=True)])
        if reference is None:
            reference, cells = scores, [f"{scores[rows].mean():.1f}" for rows in slices]
        else:
            cells = [gain(scores[rows], reference[rows]) for rows in slices]
        yield f"`{name}`", *cells, f"{measure(real, titles).best_of_k:.1f}"


if __name__ == "__main__":
    pairs = list(titlegen.read_records(sys.argv[1]))
    proposals = {
        f"{model} --preset {preset}" if preset else model: texts(
            titlegen.load(model).predict(pairs, preset=preset)
        )
        for model, preset in SYSTEMS
    }
    bare = [row for row, pair in enumerate(pairs) if BARE.fullmatch(preamble_title(pair.claim))]
    recent = [row for row, pair in enumerate(pairs) if pair.labels["slice"] == "recent-tech"]
    slices = {"all": list(range(len(pairs))), "`recent-tech`": recent, "bare preamble": bare}
    header = ["", *(f"{name}, {len(rows):,}" for name, rows in slices.items()), "best of 5"]
    table(header, figures(pairs, proposals, slices.values()))
