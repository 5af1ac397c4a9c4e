"""Store what a user of the installed titlegen would have, for later versions to be tested on.

Run once for each release, with that release installed: `python tests/stored/store.py FOLDER`.
"""

import json
import os
import shutil
import signal
import sys
import tempfile
from contextlib import suppress
from dataclasses import asdict
from itertools import count
from pathlib import Path
from unittest.mock import patch

import titlegen
from titlegen.data.importing import import_pairs
from titlegen.runtime.shipped import shipped
from titlegen.training import train
from titlegen.training.config import read_config
from titlegen.training.likelihood import Likelihood

HERE = Path(__file__).parent
SAMPLE_ROWS = 48
LAST_STEP = 11
"""In the second epoch."""
CLAIMS = {
    "A method of cooling a solar cell, comprising: pumping H2O through a 3.5 mm micro-channel; "
    "and reading an NTC thermistor (12) on the cell.": "Method of cooling a solar cell",
    "A zorbex valve comprising a seat, a PTFE ball and a spring.": "Zorbex valve with PTFE ball",
}
SEARCHES = [
    {},
    {"shortlist": 20},
    {"future_cost": 1},
    {"length_norm": "predicted", "rerank": ["lm:1", "reverse:1"]},
]


def store(folder, scratch):
    shutil.copytree(shipped("configs"), folder / "configs")
    records = list(titlegen.read_records(HERE.parents[1] / "data/sample.jsonl"))[:SAMPLE_ROWS]
    import_pairs(records, folder / "pairs.jsonl.gz")
    config, data = HERE / "tiny.toml", [folder / "pairs.jsonl.gz", HERE / "applications.jsonl"]

    bundle = shutil.copytree(train(config, data, scratch / "whole"), folder / "bundle")
    with suppress(KeyboardInterrupt), patch.object(Likelihood, "learn", until_ctrl_c()):
        train(config, data, folder / "stopped")
    tuned = train(None, data, scratch / "tuned", start=bundle, epochs=1)

    (folder / "configs/bare.toml").write_text('architecture = "copy"\n')
    configs = sorted(folder.glob("configs/*"))
    expected = {
        "configs": {path.name: asdict(read_config(path)) for path in configs},
        "titles": list(titles(titlegen.load(bundle))),
        "scores": list(scores(titlegen.load(bundle))),
        "tuned": json.loads((tuned / "manifest.json").read_text())["metrics"],
    }
    (folder / "expected.json").write_text(json.dumps(expected, indent=1))


def until_ctrl_c():
    steps, learn = count(1), Likelihood.learn

    def counted(*arguments):
        if next(steps) == LAST_STEP:
            os.kill(os.getpid(), signal.SIGINT)
        return learn(*arguments)

    return counted


def titles(model):
    for claim in CLAIMS:
        for search in SEARCHES:
            # The rules of wording may improve; what the bundle itself says may not change.
            options = {"k": 2, "case": "lower", "well_formed": False, **search}
            found = {title.title: title.score for title in model.predict(claim, **options)}
            yield {"claim": claim, "options": options, "found": found}


def scores(model):
    for claim, title in CLAIMS.items():
        [scored] = model.score(claim, title, **SEARCHES[-1])
        yield {"claim": claim, "title": title, "options": SEARCHES[-1], "costs": scored.breakdown}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        store(Path(sys.argv[1]), Path(scratch))
