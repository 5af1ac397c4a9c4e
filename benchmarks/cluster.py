"""Rows a second through Dask, Parquet in and out, on one worker and on two.

python -m benchmarks.cluster PATENTS [ROWS]
"""

import sys
import tempfile
from pathlib import Path

import dask.dataframe as dd
import pandas as pd
from dask.distributed import Client, LocalCluster

import titlegen
from benchmarks.common import table, timed

PARTITIONS = 12
HOURS_FOR_100_MILLION = 1e8 / 3600


def title(model, source, out):
    dd.read_parquet(source).map_partitions(model.title_table).to_parquet(out)


def rows(patents, folder):
    model, source = titlegen.load(threads=1), folder / "patents"
    dd.from_pandas(patents, npartitions=PARTITIONS).to_parquet(source)
    alone, expected = timed(lambda: model.title_table(pd.read_parquet(source).sort_index()))
    yield row("no cluster", 1, len(patents), alone, alone)
    for workers in 1, 2:
        local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
        with LocalCluster(n_workers=workers, **local) as cluster, Client(cluster) as client:
            client.run(model.title_table, patents[:1])  # Loads the model.
            seconds, _ = timed(title, model, source, out := folder / str(workers))
        found = pd.read_parquet(out).sort_index()
        if found.proposed_title.fillna("").tolist() != expected.proposed_title.fillna("").tolist():
            sys.exit("the cluster's titles differ from one process's")
        yield row(workers, workers, len(patents), seconds, alone)


def row(name, cores, count, seconds, alone):
    hours = HOURS_FOR_100_MILLION * cores * seconds / count
    return name, f"{count / seconds:.0f}", f"{alone / seconds:.2f}×", f"{hours:.0f}"


if __name__ == "__main__":
    given = pd.read_json(sys.argv[1], lines=True, dtype=False)
    count = int(sys.argv[2]) if sys.argv[2:] else 1536
    patents = given.iloc[[place % len(given) for place in range(count)]].reset_index(drop=True)
    with tempfile.TemporaryDirectory() as folder:
        header = ["workers", "rows a second", "ratio", "core-hours for 100 million"]
        table(header, rows(patents, Path(folder)))
