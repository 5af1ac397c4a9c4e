import json

import pytest

from tests.conftest import without_examples
from titlegen.errors import InputError, OptionError
from titlegen.runtime.bundle import Bundle
from titlegen.training import train
from titlegen.training.config import continued


def test_the_bundle_holds_the_epoch_with_the_best_titles_and_says_what_its_scores_are(
    bundles, sample, tmp_path, caplog
):
    """The run learns to title everything "Method", which is worse than what it knew."""
    valid, data, config = tmp_path / "valid.jsonl", tmp_path / "ours.jsonl", tmp_path / "ours.toml"
    valid.write_text("\n".join(map(json.dumps, sample[:16])))
    data.write_text("\n".join(json.dumps({**row, "title": "Method"}) for row in sample[:32]))
    config.write_text(
        "[training]\nepochs = 3\nlearning_rate = 0.05\n[objective_settings]\ncritic_steps = 0"
    )
    with caplog.at_level("INFO", "titlegen"), without_examples():
        out = train(
            config,
            data,
            tmp_path / "o",
            valid=valid,
            start=bundles["copy"],
            objective="actor-critic",
        )
    bundle = Bundle.open(out)
    recorded, metrics = bundle.manifest.config, bundle.manifest.metrics
    assert (recorded["objective"], recorded["scores"]) == ("actor-critic", "margin")
    assert recorded["objective_settings"]["critic_steps"] == 0
    by_epoch = [r.args[0] for r in caplog.records if r.msg.startswith("  validation ROUGE-L")]
    assert len(by_epoch) == 3
    assert metrics["epoch"] == by_epoch.index(max(by_epoch)) + 1
    assert metrics["rouge_l"] == pytest.approx(max(by_epoch), abs=0.1)
    assert "worse than where training began" in caplog.text
    assert "--parts lm,reverse,future_cost" in caplog.text

    again = continued(bundle, None)
    assert (again.objective, again.objective_settings) == ("likelihood", {})
    assert "scores" not in Bundle.open(bundles["copy"]).manifest.config


@pytest.mark.parametrize(
    ("text", "arguments", "cause"),
    [
        ("", {"objective": "mrt"}, "no objective 'mrt'.*soft-beam"),
        ("", {"objective": "bso", "epochs": 0}, "--epochs 0 trains nothing"),
        ("architecture = 'copy'", {"objective": "bso", "start": None}, "bso needs --from"),
        ("architecture = 't5'", {"objective": "bso", "start": None}, "can't train t5"),
        ("[objective_settings]\nmargin = 2", {}, "name an --objective"),
        ("[objective_settings]\nmargin = 2", {"objective": "soft-beam"}, "unknown key.*margin"),
        (
            "objective = 'bso'\n[objective_settings]\nbeam_size = 0",
            {},
            "beam_size must .* from 1",
        ),
    ],
)
def test_a_run_that_cannot_work_is_refused_before_reading(tmp_path, text, arguments, cause):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises((InputError, OptionError), match=cause):
        train(tmp_path / "mine.toml", "unread.csv", tmp_path / "o", **{"start": "copy"} | arguments)
