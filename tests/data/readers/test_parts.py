"""The claim set, abstract and field of a table's rows."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from tests.data.claims.examples import CLAIM_SET, CLAIMS, LAMP, METHOD
from tests.data.readers.reading import read, refusal
from titlegen.data import limits
from titlegen.data.readers import ReadOptions, record_from_mapping
from titlegen.errors import InputError, TitlegenError

ABSTRACT = "A lamp stores the day's sunlight. It shines at night."
FIELD = "This invention relates to lamps for gardens."
DESCRIPTION = f"Garden lamp\nTECHNICAL FIELD\n{FIELD}\nBACKGROUND\nGardens are dark at night."
ROW = {"id": "US1", "claims": CLAIM_SET, "abstract": ABSTRACT, "description": DESCRIPTION}
WRITERS = {
    "csv": pd.DataFrame.to_csv,
    "xlsx": pd.DataFrame.to_excel,
    "parquet": pd.DataFrame.to_parquet,
    "json": lambda table, path: table.to_json(path, orient="records"),
}


def parts(record):
    return record.claim, record.claims, record.abstract, record.field


WHOLE = LAMP, tuple(CLAIMS), ABSTRACT, FIELD


@pytest.mark.parametrize("suffix", WRITERS)
def test_every_part_is_read_and_the_title_changes_none(tmp_path, suffix):
    path = tmp_path / f"t.{suffix}"
    titles = ["Garden lamp", "This invention", "1. A zebra comprising: stripes.", None]
    rows = [
        ROW | {"title": title, "description": DESCRIPTION.replace("Garden lamp", heading)}
        for title in titles
        for heading in ("Garden lamp", "Striped animals")
    ]
    WRITERS[suffix](pd.DataFrame(rows), path)
    first, *rest = (replace(record, title=None) for record in read(path))
    assert parts(first) == WHOLE
    assert rest == [first] * 7


def test_a_claim_beside_its_set_stays_the_claim():
    record = record_from_mapping(ROW | {"claim": METHOD, "field": "Lighting\nof paths."})
    assert parts(record) == (METHOD, tuple(CLAIMS), ABSTRACT, "Lighting of paths.")
    assert record.other_claims == (LAMP,)


def test_a_cancelled_claim_gives_way_to_its_set():
    assert parts(record_from_mapping(ROW | {"claim": "1. (cancelled)"})) == WHOLE


@pytest.mark.parametrize("blank", [None, "", " ", "-", "–", "N/A", "Not available", np.nan, pd.NA])
def test_an_abstract_stands_in_for_a_blank_claim(blank):
    record = record_from_mapping({"First Claim": blank, "Abstract": ABSTRACT, "field": FIELD})
    assert record.is_abstract and parts(record) == (ABSTRACT, (), ABSTRACT, FIELD)
    assert record.warnings == ("there is no claim, so the abstract was read instead",)
    assert record_from_mapping({"claim": blank, "field": FIELD}).error == "there is no claim"


def test_an_abstract_stands_in_for_a_count_of_claims():
    record = record_from_mapping({"claims": 20, "abstract": ABSTRACT})
    assert record.claim == ABSTRACT and "'claims' holds a number" in record.warnings[0]


def test_the_abstract_column_may_be_named(tmp_path):
    path, content = tmp_path / "t.csv", f"Ref,Kurzfassung,Abstract\n1,{ABSTRACT},Other.\n"
    assert read(path, content, abstract_column="kurzfassung")[0].claim == ABSTRACT
    assert "choose with --abstract-column from 'Ref'" in refusal(path, abstract_column="x")


@pytest.mark.parametrize("column", ["abstract", "description"])
def test_a_column_named_as_the_titles_is_no_part(column):
    record = record_from_mapping(ROW, ReadOptions(title_column=column))
    assert [record.abstract, record.field].count("") == 1


@pytest.mark.parametrize("abstract", ["x" * (limits.CLAIM_CHARACTERS + 1), "A \ud800"], ids=len)
def test_a_bad_abstract_does_not_cost_the_claim(tmp_path, abstract):
    [record] = read(tmp_path / "t.json", json.dumps(ROW | {"abstract": abstract}))
    assert parts(record) == (LAMP, tuple(CLAIMS), "", FIELD)
    assert record.warnings[0].startswith("the abstract wasn't read")


def test_a_row_of_a_frame():
    row = pd.Series({0: "x", **ROW, "claims": np.array(CLAIMS), "id": np.int64(7)})
    record = record_from_mapping(row)
    assert (record.id, parts(record)) == ("7", WHOLE)
    assert record_from_mapping({"claim": LAMP}, id="row 3").id == "row 3"
    assert record_from_mapping(ROW, ReadOptions(claim=2)).claim == CLAIMS[1]


@pytest.mark.parametrize("row", [None, [LAMP], {}, {"text": LAMP}])
def test_what_is_no_row_is_refused(row):
    with pytest.raises(InputError):
        record_from_mapping(row)


@pytest.mark.parametrize("claim", ["2", " 2", 2.0, np.int64(2)])
def test_a_claims_number_may_be_of_any_type(claim):
    assert ReadOptions(claim=claim) == ReadOptions(claim=2)


@pytest.mark.parametrize(
    "options",
    [{"claim": value} for value in (0, -1, 1.5, True, "first", [1])]
    + [{"claim_column": 3}, {"abstract_column": ["a"]}],
)
def test_other_wrong_options_are_refused(options):
    with pytest.raises(TitlegenError):
        ReadOptions(**options)
