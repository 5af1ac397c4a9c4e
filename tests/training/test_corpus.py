import gc
import json
import logging
import tracemalloc
from collections import Counter

import pytest

from titlegen.data import features
from titlegen.data.pairs import split
from titlegen.data.readers import ReadOptions
from titlegen.data.record import Record
from titlegen.data.scratch import Spool
from titlegen.data.vocabulary import STOP, UNKNOWN
from titlegen.errors import InputError
from titlegen.training.batches import Batch, plan_epoch, stream
from titlegen.training.config import Config, MixSettings, TextSettings
from titlegen.training.corpus import Corpus, read_pairs

LAMP = Record("1", "A lamp with a bulb.", "Lamp")
ZITHER = Record("2", "A zither with strings.", "Zither")


def test_the_vocabulary_knows_only_the_training_part():
    codec, _, (example,) = Corpus([LAMP], [ZITHER]).prepare(Config("ludwig"))
    assert codec.vocabulary.id("lamp") != UNKNOWN
    assert example.title.tolist() == [UNKNOWN, STOP]


def test_a_cut_title_does_not_teach_stopping(caplog):
    config = Config("ludwig", text=TextSettings(claim_words=3, title_words=2))
    pairs = [Record("", LAMP.claim, title) for title in ("Lamp bulb", "Lamp with bulb")]
    with caplog.at_level(logging.INFO, "titlegen"):
        _, (whole, cut), _ = Corpus(pairs, []).prepare(config)
    assert (len(whole.title), whole.title[-1]) == (3, STOP)
    assert len(cut.title) == 2 and STOP not in cut.title
    assert caplog.text.count("cut to their first 3 words: 2") == 1


def test_the_mix_sets_how_often_each_text_is_drawn():
    mix = MixSettings(other_claims=0.5, abstracts=0.2, sources={"scans": 0.5})
    pairs = [
        Record("", "one", "Lamp", labels={"source": "scans"}),
        Record("", "1. One", "LAMP", other_claims=("two two",)),
        Record("", "three three three", "Gear"),
        Record("", "four four four four", "Belt", is_abstract=True),
    ]
    _, examples, _ = Corpus(pairs, []).prepare(Config("copy", mix=mix))
    drawn = Counter(
        len(example.ids)
        for epoch in range(1000)
        for batch in plan_epoch(examples, 2, 0, epoch)
        for example in batch
    )
    assert drawn == pytest.approx({1: 500, 2: 250, 3: 1000, 4: 200}, abs=50)


def test_memory_grows_by_a_few_bytes_a_pair(monkeypatch):
    """Every pair has words of its own, the worst case for the vocabulary."""

    def records(count, reading):
        for n in range(int(count)):
            yield Record(str(n), f"A lamp{n} with a bulb{n}, a shade and a cord.", f"Lamp{n}")

    def peak(count):
        # Python keeps up to 2,000 freed tuples of each size, which would pass for growth.
        gc.disable()  # A full collection would empty that store.
        [(0,) * size for size in range(21) for _ in range(2000)]
        tracemalloc.start()
        try:
            corpus = Corpus.read([str(count)], None, 0, ReadOptions())
            corpus.describe()
            _, examples, _ = corpus.prepare(Config("copy", text=TextSettings(vocabulary_words=9)))
            assert sum(len(Batch.of(b).ids) for b in plan_epoch(examples, 16, 0, 0)) == 0.8 * count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
            gc.enable()

    monkeypatch.setattr("titlegen.training.corpus.read_records", records)
    # These two stop growing only at sizes too large for a test.
    monkeypatch.setattr(features, "looks", features.looks.__wrapped__)
    monkeypatch.setattr("titlegen.data.scratch._MOST_PENDING", 50)
    _, small, large = map(peak, (10, 100, 1000))
    assert (large - small) / 900 < 100


def test_the_batches_of_a_seed_never_change():
    """A checkpoint holds only the number of its batch. These are the first release's."""
    claims = [f"lamp{n} " + "bulb " * n for n in range(30)]
    pairs = [Record("", claim, f"Lamp{n}" + " bulb" * (n % 4)) for n, claim in enumerate(claims)]
    pairs += [Record("", "gear " * (40 + n), f"Gear{n}", is_abstract=True) for n in range(10)]
    corpus = Corpus(*split(Spool(pairs), 3))
    _, examples, _ = corpus.prepare(Config("copy", mix=MixSettings(abstracts=0.5)))
    batches = stream(plan_epoch(examples, 8, 3, 1))
    assert [(batch.ids[:, :, 0] > 0).sum(axis=1).tolist() for batch in batches] == [
        [1, 13, 14, 9, 8, 5, 2, 7],
        [47, 40, 46, 42, 49],
        [3, 12, 10, 16, 11, 21, 29, 17],
        [25, 26, 22, 20, 23, 30, 18, 24],
    ]


def test_unusable_rows_are_skipped_aloud(tmp_path, caplog):
    path = tmp_path / "pairs.jsonl"
    rows = [{"claim": LAMP.claim, "title": "Lamp"}, {"claim": ZITHER.claim, "title": " - "}]
    path.write_text("\n".join(map(json.dumps, rows)))
    assert [pair.title for pair in read_pairs([path], ReadOptions())] == ["Lamp"]
    assert "no title" in caplog.text
    path.write_text(json.dumps(rows[1]))
    with pytest.raises(InputError, match="no pair of a claim and a title"):
        read_pairs([path], ReadOptions())
