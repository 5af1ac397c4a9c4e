import json
from dataclasses import replace

import pytest

from titlegen.cli.output import LAYOUTS, as_text
from titlegen.runtime.results import Prediction, Title

LAMP = Title("Lamp", 0.5, -2.0, True, {"model": 2.0, "length": -1.5}, notes=("Too vague.",))
FOUND = Prediction("a.txt", (LAMP,), 1, ("Odd.",), read=("claim", "abstract"), confidence=0.0)


def test_a_prediction_as_a_dict_is_its_jsonl_line():
    title = {"title": "Lamp", "score": 0.5, "logprob": -2.0, "finished": True}
    title |= {"breakdown": {"model": 2.0, "length": -1.5}, "notes": ["Too vague."]}
    line = {"id": "a.txt", "claim": 1, "read": ["claim", "abstract"], "confidence": 0.0}
    line |= {"titles": [title], "warnings": ["Odd."]}
    assert FOUND.to_dict() == json.loads(LAYOUTS["jsonl"].text(FOUND, 0)) == line
    assert Prediction("b", error="empty").to_dict() == {"id": "b", "titles": [], "error": "empty"}


@pytest.mark.parametrize(
    ("read", "confidence", "remark"),
    [
        (("claim",), None, ""),
        (("abstract",), None, " (read abstract)"),
        (("claim",), 0.35, " (read claim; confidence 0.35)"),
        (("claim", "field"), 0.34, " (read claim, field; low confidence 0.34)"),
    ],
)
def test_the_screen_shows_what_was_read_and_the_confidence(read, confidence, remark):
    found = replace(FOUND, read=read, confidence=confidence)
    assert next(as_text(found)) == f"a.txt, claim 1{remark}"
    assert remark.strip(" ()") in found._repr_html_().lower()
