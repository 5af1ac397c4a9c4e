"""With the rules of filing off, bundles of format 1 give the titles of the first release.

`released_titles.json` is what that release's `predict` gave for each of its cases.
"""

import json
from functools import cache
from pathlib import Path

import pytest

import titlegen
from tests.conftest import RULES_OFF

RECORDED = json.loads(Path(__file__).with_name("released_titles.json").read_text("utf-8"))
load = cache(titlegen.load)


@pytest.mark.parametrize("case", RECORDED["cases"], ids=lambda case: f"{case[0]}-{case[1]}")
def test_titles_and_scores_are_as_recorded(case, request):
    name, options, expected = case
    model = load(request.config.rootpath / name)
    found = model.predict(RECORDED["claims"], k=3, **options, **RULES_OFF)
    assert [[title.title for title in titles] for titles in found] == [*map(list, expected)]
    scores = [score for titles in expected for score in titles.values()]
    assert [title.score for titles in found for title in titles] == pytest.approx(scores, abs=1e-3)
