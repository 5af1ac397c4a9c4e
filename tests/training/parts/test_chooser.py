import numpy as np
import pytest

import titlegen
from titlegen.data.application import PARTS, Application
from titlegen.runtime.parts.chooser import Chooser, features
from titlegen.search import Hypothesis
from titlegen.training import corpus, train
from titlegen.training.parts.chooser import Lists, calibrated, learn


def made_up_lists(seed):
    """Overlap rises with the first feature. Lists differ in length, and in what they share."""
    random = np.random.default_rng(seed)
    rows = random.normal(size=(200, 6, 3)).astype(np.float32)
    rows[:, :, 1] = rows[:, :1, 1]
    overlaps = 1 / (1 + np.exp(-0.5 * rows[:, :, 0] - rows[:, :, 1]))
    overlaps[::2, 4:] = -1
    return Lists(rows, overlaps)


def test_it_learns_to_pick_the_best_title_and_to_say_how_good_that_is():
    chooser = Chooser(calibrated(learn(made_up_lists(0), seed=0), made_up_lists(1)))
    rows, overlaps = (array[1::2] for array in made_up_lists(2))
    guesses = chooser.from_features(rows)
    chosen = overlaps[np.arange(len(guesses)), guesses.argmax(axis=1)]
    assert np.mean(overlaps.max(axis=1) - chosen) < 0.002 < 0.1 < np.mean(chosen - overlaps[:, 0])
    confidences = list(map(chooser.confidence, guesses.max(axis=1)))
    assert confidences == pytest.approx(overlaps.max(axis=1), abs=0.08)


def test_support_is_the_share_of_a_titles_runs_that_each_part_has():
    texts = {"claim": "A solar lamp with a zinc film", "field": "zinc film lamp for a garden"}
    claim = titlegen.load().codec.read(Application(**texts))
    titles = ["solar lamp", "zinc film lamp with a garden", "lamp", "film for a garden method"]
    found = [Hypothesis(tuple(claim.title_tokens(t.split())), -1, 1, True, {}) for t in titles]
    rows = features(claim, np.full(len(claim.ids), 0.5), found)
    for title, row in zip(titles, rows, strict=True):
        expected, words = [], title.split()
        for size in (1, 2, 3):
            runs = [" ".join(words[at : at + size]) for at in range(len(words) - size + 1)]
            for parts in [*([part] for part in PARTS), PARTS]:
                text = " | ".join(texts.get(part, "") for part in parts).lower()
                expected.append(np.mean([f" {run} " in f" {text} " for run in runs] or [1]))
        assert row[20:35] == pytest.approx(expected)


def test_a_titles_features_need_no_rivals():
    claim = titlegen.load().codec.encode("A fiber-reinforced lamp with a zinc film")
    titles = [["lamp"], ["fiber-reinforced", "lamp"], ["zinc", "film", "for", "a", "lamp"]]
    found = [Hypothesis(tuple(claim.title_tokens(title)), -1, 1, True, {}) for title in titles]
    salience = np.linspace(0.1, 0.9, len(claim.ids))
    alone = [features(claim, salience, [title])[0] for title in found]
    np.testing.assert_allclose(features(claim, salience, found), alone, atol=1e-6)


def test_a_chooser_can_be_added_to_a_bundle(bundles, pairs_file, sample, tmp_path, monkeypatch):
    start, claim = bundles["copy-application"], sample[200]["claim"]
    assert titlegen.load(start).predict(claim).confidence is None  # 100 pairs are too few.
    monkeypatch.setattr(corpus, "FEWEST_HELD_OUT", 3)
    out = train(None, pairs_file, tmp_path / "out", start=start, epochs=0, parts="chooser")
    prediction = titlegen.load(out).predict(claim)
    assert 0 <= prediction.confidence <= 1
    assert sum(prediction[0].breakdown.values()) == pytest.approx(prediction[0].score)
    assert "chooser" in prediction[0].breakdown


def test_a_model_of_claims_can_have_none(pairs_file, tmp_path):
    with pytest.raises(titlegen.OptionError, match="needs a model of whole applications"):
        train("ludwig", pairs_file, tmp_path / "out", parts="chooser")
