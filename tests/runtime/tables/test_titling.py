import pandas as pd
import pytest

import titlegen
from titlegen.runtime.tables import KeptTable, title_file


@pytest.fixture
def table(tmp_path):
    claims = [f"A lamp comprising {n} bulbs." for n in range(3)]
    pd.DataFrame({"no": ["01", "02", "03"], "claim": claims}).to_csv(
        tmp_path / "in.csv", index=False
    )
    with KeptTable.read([tmp_path / "in.csv"], titlegen.ReadOptions()) as table:
        yield table


def test_a_file_holds_what_title_table_gives(table, tmp_path):
    model, out = titlegen.load(), tmp_path / "out.parquet"
    assert len(list(title_file(model, table, out, k=2, case="upper"))) == len(table) == 3
    frame = model.title_table(pd.read_csv(tmp_path / "in.csv", dtype=str), k=2, case="upper")
    assert pd.read_parquet(out).to_csv() == frame.to_csv()


def test_a_cancelled_run_leaves_no_file(table, tmp_path):
    run = title_file(titlegen.load(), table, tmp_path / "out.xlsx")
    next(run)
    run.close()
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]
