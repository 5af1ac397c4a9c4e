import random
from collections import Counter

import numpy as np
import pytest

from titlegen.data.application import PARTS, Application, parts_named
from titlegen.data.application_encoding import END_OF_PART, ApplicationCodec
from titlegen.data.application_features import APPLICATION_FEATURES
from titlegen.data.encoding import FEATURES, TOKEN
from titlegen.data.vocabulary import Vocabulary
from titlegen.errors import InputError, OptionError

WORDS = ["lamp", "solar", "panel", "zinc", "oxid", "film"]
FIRST_IDS = np.cumsum([0, *APPLICATION_FEATURES.values()])[:-1]


def codec(limit=240):
    return ApplicationCodec(Vocabulary(WORDS[:3]), limit, 22, 6, True)


def column(encoded, name):
    place = list(APPLICATION_FEATURES).index(name)
    return (encoded.ids[:, FEATURES] - FIRST_IDS)[:, place].tolist()


def random_parts(seed, longest):
    chance = random.Random(seed)
    names = [part for part in PARTS if chance.random() < 0.7] or ["claim"]
    return {part: chance.choices(WORDS, k=chance.randint(1, longest)) for part in names}


@pytest.mark.parametrize("seed", range(20))
def test_recurrence_features_are_those_of_plain_counting(seed):
    parts = random_parts(seed, 12)
    encoded = codec().encode_parts(parts)

    def holders(phrase):
        spaced = f" {' '.join(phrase)} "
        return sum(2 ** PARTS.index(p) for p, w in parts.items() if spaced in f" {' '.join(w)} ")

    start = 0
    for words in parts.values():
        for name, size in [("stem", 1), ("pair", 2), ("triple", 3)]:
            expected = [holders(words[at : at + size]) for at in range(len(words) - size + 1)]
            assert column(encoded, f"parts_with_{name}")[start:][: len(expected)] == expected
        earlier = [min(2, words[:at].count(word)) for at, word in enumerate(words)]
        assert column(encoded, "mention")[start:][: len(words)] == earlier
        start += len(words) + 1


@pytest.mark.parametrize("seed", range(20))
def test_every_part_is_read_from_its_start_and_no_word_is_lost(seed):
    parts = random_parts(seed, 150)
    encoded = codec(100).encode_parts(parts)
    read = encoded.title_words(encoded.ids[:, TOKEN].tolist())
    assert len(read) <= 100
    *openings, rest = " ".join(read).split(END_OF_PART)
    assert not rest
    for opening, words in zip(openings, parts.values(), strict=True):
        assert opening.split() == words[: len(opening.split())] != []
    everything = Counter(word for words in parts.values() for word in words)
    assert Counter(encoded.words) == everything + Counter({END_OF_PART: len(parts)})


def test_only_a_text_that_stands_alone_is_reported_as_cut():
    long, limit = " ".join(["lamp"] * 500), int(codec().reach.split()[0])
    assert not codec().encode(" ".join(["lamp"] * limit)).is_cut
    assert codec().encode(" ".join(["lamp"] * (limit + 1))).is_cut
    assert not codec().read(Application(long, abstract=long)).is_cut


def test_the_claim_set_is_read_by_the_subjects_that_it_adds():
    claims = (
        "A zinc dye comprising a ligand.",
        "The dye of claim 1, wherein it is blue.",
        "A dye as claimed in claim 1, which is red.",
        "A method of staining wool, comprising applying the dye of claim 1.",
        "A method of staining wool, comprising heating.",
    )
    words = Application(claims[0], claims).words()
    assert " ".join(words["claims"]) == "A method of staining wool ;"


def test_an_empty_application_is_refused():
    with pytest.raises(InputError, match="empty"):
        codec().read(Application(" "))


def test_parts_are_named_in_any_order_case_or_grouping():
    assert parts_named(["Field, claim", "abstract"]) == ("claim", "abstract", "field")
    with pytest.raises(OptionError, match="not 'title'"):
        parts_named(["claim,title"])
    with pytest.raises(OptionError, match="takes some of"):
        parts_named([""])
