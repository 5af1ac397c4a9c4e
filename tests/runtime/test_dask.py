"""`title_table` on a cluster of local processes."""

import os
import signal

import dask.dataframe as dd
import pandas as pd
from dask.distributed import Client, LocalCluster

import titlegen


def test_no_row_is_lost_or_doubled_when_a_worker_is_killed(sample, tmp_path):
    patents = pd.DataFrame(sample[:48], columns=["id", "claim"])
    patents.loc[5, "claim"] = None
    dd.from_pandas(patents, npartitions=6).to_parquet(tmp_path / "patents")
    model, mark = titlegen.load(threads=1), tmp_path / "killed"

    def die_once(titled):
        """With a partition titled and not yet written."""
        if 24 in titled.index and not mark.exists():
            mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return titled

    titled = dd.read_parquet(tmp_path / "patents").map_partitions(model.title_table, k=2)
    local = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(tmp_path)}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster, Client(cluster):
        titled.map_partitions(die_once, meta=titled).to_parquet(tmp_path / "titled")

    assert mark.exists()
    found, expected = pd.read_parquet(tmp_path / "titled"), model.title_table(patents, k=2)
    assert expected.proposed_title.count() == 47
    same = {"check_dtype": False, "check_names": False, "check_index_type": False, "atol": 1e-3}
    pd.testing.assert_frame_equal(found, expected.astype(found.dtypes), **same)
