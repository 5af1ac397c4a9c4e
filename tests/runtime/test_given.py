"""What a program may hand to a `Titler`."""

import json

import numpy as np
import pandas as pd
import pytest

import titlegen
from tests.cli.test_commands import lines, run

LAMP = "A solar lamp comprising a panel, a battery and an LED."
METHOD = "A method of moulding a garden hose reel, comprising heating a drum."
CLAIMS = f"1. {LAMP}\n2. The lamp of claim 1, wherein the LED is red.\n3. {METHOD}"
ABSTRACT = "A garden hose reel has a drum that a crank turns."


@pytest.fixture(scope="module")
def model():
    return titlegen.load()


@pytest.mark.parametrize("claim", [None, 3])
def test_a_path_text_and_mapping_give_the_commands_line(model, tmp_path, claim):
    (path := tmp_path / "claims.txt").write_text(CLAIMS)
    (line,) = lines(run("predict", path, "--format", "jsonl", *["--claim", claim] * bool(claim)))
    assert line["claim"] == (claim or 1)
    assert model.predict(path, claim=claim).to_dict() == line
    for given in CLAIMS, {"claims": CLAIMS}:
        assert model.predict(given, claim=claim).to_dict() == line | {"id": "0"}


def test_a_table_or_all_claims_give_a_list_however_short(model, tmp_path):
    (path := tmp_path / "one.jsonl").write_text(json.dumps({"claim": LAMP}))
    assert [found.id for found in model.predict(path)] == [f"{path}:1"]
    assert [found.claim for found in model.predict(LAMP, claim="all")] == [LAMP]
    assert [found.claim_number for found in model.predict(CLAIMS, claim="all")] == [1, 2, 3]


def test_what_cannot_be_read_raises_alone_and_keeps_its_place_among_many(model, tmp_path):
    for given, cause in (tmp_path / "typo.txt", "no such file"), ({"a": 1}, "no column"):
        with pytest.raises(titlegen.InputError, match=cause):
            model.predict(given)
        bad, good = model.predict([given, LAMP])
        assert cause in bad.error and good.titles


def test_a_frame_comes_back_with_its_titles_and_is_not_changed(model):
    own = {"text": [LAMP, None, np.nan], "abstract": [None, ABSTRACT, None], 7: [1, 2, 3]}
    frame = pd.DataFrame(own, index=["a", "a", "b"])
    table = model.title_table(frame, k=2, claim_column="text")
    added = ["proposed_title", "proposed_title_2", "confidence", "warnings", "error"]
    assert list(table) == [*own, *added]
    pd.testing.assert_frame_equal(table[list(own)], frame, check_column_type=False)
    assert list(table.iloc[0][added[:2]]) == list(map(str, model.predict(LAMP, k=2)))
    assert "abstract" in table.warnings.iloc[1]
    assert list(table.error.notna()) == list(table.proposed_title.isna()) == [False, False, True]
    assert model.title_table(frame[:0], k=2, claim_column="text").dtypes.equals(table.dtypes)
    assert list(model.predict(frame, k=1, claim_column="text").to_frame().index) == ["a", "a", "b"]


def test_evaluate_gives_the_commands_rows(model, sample, tmp_path):
    rows = [*sample[:6], {"claim": LAMP}]
    (path := tmp_path / "pairs.jsonl").write_text("\n".join(map(json.dumps, rows)))
    printed = lines(run("evaluate", path, "--format", "jsonl", "-k", 2))
    assert printed[0]["count"] == 6
    for pairs in path, str(path), pd.DataFrame(rows), rows:
        assert titlegen.evaluate(model, pairs, k=2) == printed


@pytest.mark.parametrize(
    "call",
    [
        lambda model: model.score(LAMP, None),
        lambda model: model.score(None, "Lamp"),
        lambda model: model.predict(LAMP, claim="first"),
        lambda model: model.predict(LAMP, preset=["best"]),
        lambda model: model.predict(LAMP, k="3"),
        lambda model: model.predict(pd.DataFrame({"a": [1]})),
        lambda model: model.predict(pd.DataFrame([[LAMP, METHOD]], columns=["claim", "claim"])),
        lambda model: model.title_table([LAMP]),
        lambda model: model.title_table(pd.DataFrame({"claims": [CLAIMS]}), claim="all"),
        lambda model: model.encode(None),
        lambda model: model.encode([None]),
        lambda model: titlegen.load(None),
        lambda model: titlegen.load(threads="2"),
        lambda model: titlegen.evaluate(model, None),
        lambda model: titlegen.evaluate(model, [LAMP]),
        lambda model: titlegen.evaluate(None, [(LAMP, "Lamp")]),
    ],
)
def test_a_wrong_type_gets_our_own_error(model, call):
    with pytest.raises(titlegen.TitlegenError):
        call(model)
