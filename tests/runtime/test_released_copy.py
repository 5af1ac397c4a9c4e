"""The default model's titles for the validation claims, as a separate program scores them."""

import json
import subprocess
import sys

import titlegen

FIRST_RELEASE = 42.7
"""The referee's ROUGE-L for the model of release 0.1.0."""
CHANCE = 1.0
"""Two equally good models differ by up to this on 750 pairs."""


def test_it_is_no_worse_than_the_first_release_and_beats_the_preamble_rule(shared, tmp_path):
    valid, titles = shared / "corpus/valid.jsonl.gz", tmp_path / "titles.jsonl"
    predictions = titlegen.load().predict(titlegen.read_records(valid))
    lines = (json.dumps({"titles": [{"title": found[0].title}]}) for found in predictions)
    titles.write_text("\n".join(lines))

    def referee(*predictions):
        command = [sys.executable, shared / "score.py", valid, *predictions]
        return json.loads(subprocess.check_output(command))["all"]["rougeL"]

    ours, preamble_rule = referee(titles), referee()
    assert ours > FIRST_RELEASE - CHANCE
    assert ours > preamble_rule + 4
