from collections import Counter
from dataclasses import replace

import pytest

from titlegen.data.application_encoding import ApplicationCodec
from titlegen.data.encoding import Codec
from titlegen.data.record import Record
from titlegen.data.words import title_words
from titlegen.titles.style import style_of
from titlegen.training import corpus
from titlegen.training.config import Config, MixSettings, TextSettings
from titlegen.training.mix import texts


def application(number, title=None):
    claim = f"A lamp of kind k{number} comprising a panel."
    title = title or f"Lamp k{number}"
    return Record(str(number), claim, title, abstract="A lamp shines.", field="About lamps.")


@pytest.mark.parametrize("reader", [Codec, ApplicationCodec])
def test_no_title_counts_more_often_than_the_limit(reader):
    pairs = [
        application(n, "Anti-obesity proteins" if n % 2 else "ANTI-OBESITY PROTEINS")
        for n in range(45)
    ]
    mix = MixSettings(claim_alone=0, some_parts=0, most_per_title=3)
    drawn = Counter(text.title[0].lower() for text in texts([*pairs, application(99)], mix, reader))
    assert drawn == {"anti-obesity": 3, "lamp": 1}


def test_parts_are_dropped_so_that_every_subset_is_learnt():
    drawn = list(texts(map(application, range(200)), MixSettings(), ApplicationCodec))
    subsets = Counter(tuple(text.parts) for text in drawn)
    assert subsets["claim", "abstract", "field"] == subsets["claim",] == 200
    assert len(subsets) == 2**3 - 1
    assert {text.style for text in drawn} == {None, "broad"}


def test_a_row_with_only_an_abstract_trains_too():
    row = Record("1", "A lamp shines.", "Lamp", is_abstract=True)
    (text,) = texts([row], MixSettings(abstracts=0.25), ApplicationCodec)
    assert (list(text.parts), text.share) == (["abstract"], 0.25)


@pytest.mark.parametrize(
    ("title", "style"),
    [
        ("Semiconductor device", "broad"),
        ("Wind turbine blade with pivoting serrations", None),
        ("Lamp, method of making the same, and computer program product therefor", None),
        (
            "Wind turbine blade with pivoting serrations for reducing trailing edge noise",
            "descriptive",
        ),
    ],
)
def test_a_padded_title_teaches_no_style(title, style):
    assert style_of(title_words(title)) == style


def test_the_network_never_sees_a_title_that_the_chooser_learns_from(monkeypatch):
    monkeypatch.setattr(corpus, "FEWEST_HELD_OUT", 5)
    pairs = list(map(application, range(150)))
    abstracts = [replace(pair, claim="A lamp shines.", is_abstract=True) for pair in pairs]
    data = corpus.Corpus(pairs + abstracts, pairs[:1])
    config = Config("copy-application", ["chooser"], text=TextSettings(60, 10, 1000, 1000))
    codec, train, _ = data.prepare(config)
    seen = {codec.vocabulary.words[example.title[1]] for example in train}
    held_out = {f"k{pair.id}" for pair in data.held_out}
    assert len(held_out) >= 5
    assert seen == {f"k{pair.id}" for pair in pairs} - held_out


def test_a_log_says_what_was_cut_and_how_far_preparing_has_come(monkeypatch, caplog):
    monkeypatch.setattr(corpus, "REPORT_SECONDS", -1)
    pairs = [application(1, "A lamp with a very long title indeed"), application(2)]
    with caplog.at_level("INFO", "titlegen"):
        corpus.Corpus(pairs, pairs).prepare(Config("copy", text=TextSettings(title_words=4)))
    assert "Titles cut to their first 4 words: 1." in caplog.text
    assert "Texts encoded so far: 2." in caplog.text
