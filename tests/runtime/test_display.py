import pickle
from dataclasses import replace

import pandas as pd
import pytest
from lxml import html

import titlegen

LAMP = "A solar lamp comprising a panel and a battery."
PUMP = "A pump comprising a rotor."


@pytest.fixture(scope="module")
def model():
    return titlegen.load()


def test_a_notebook_shows_the_titles_and_marks_their_words(model):
    prediction = model.predict(LAMP, k=1, prefix="Panel for a solar lamp", max_length=5)
    page = html.fromstring(prediction._repr_html_())
    assert page.xpath("//mark/text()") == ["solar", "lamp", "panel"]
    assert page.xpath("string(//p)") == LAMP
    assert page.xpath("string(//td[2])").startswith("Panel for a solar lamp")


def test_users_text_is_neither_markup_nor_formula(model):
    claim = r"A <script>lamp</script> of $x$ and \(y\) comprising a bulb."
    many = model.predict(pd.Series([claim, None], index=["<b>$1$", "\x1b"]))
    for shown in many, many[0]:
        page = html.fromstring(shown._repr_html_().encode())
        assert claim in page.text_content() and not page.xpath("//script|//b")
        assert all(len(text) == 1 for text in page.itertext() if "$" in text or "\\" in text)
    assert replace(many[0], id="a\udcff").to_frame().id[0] == "a?"


def test_the_claim_is_no_part_of_equality_or_repr(model):
    prediction = model.predict(LAMP)
    assert prediction.claim == LAMP and "battery." not in repr(prediction)
    assert prediction == replace(prediction, claim="")


@pytest.mark.parametrize(
    "index", [[7, 3, 7], ["a", "b", "c"], pd.MultiIndex.from_arrays([list("aab"), [1, 2, 1]])]
)
def test_a_frame_keeps_the_series_index(model, index):
    claims = pd.Series([LAMP, None, PUMP], index=index)
    predictions = pickle.loads(pickle.dumps(model.predict(claims, k=2)))
    table = predictions.to_frame()
    assert table.index.equals(claims.index[[0, 0, 1, 2, 2]])
    assert table.title.dropna().tolist() == [t.title for found in predictions for t in found]
    assert table["rank"].fillna(0).tolist() == [1, 2, 0, 1, 2]
    assert table.error.notna().tolist() == [False, False, True, False, False]
    terms = table.score_model + table.score_length + table.score_chooser
    assert (terms - table.score).abs().max() < 1e-9
    predictions.reverse()
    assert predictions.to_frame().index.equals(claims.index[[2, 2, 1, 0, 0]])


def test_a_frame_of_nothing_has_the_usual_columns(model):
    empty = model.predict(pd.Series([], dtype=str)).to_frame()
    usual = model.predict(LAMP).to_frame()
    assert empty.dtypes.equals(usual.dtypes.drop(["confidence", *usual.filter(like="score_")]))
