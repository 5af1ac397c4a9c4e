import textwrap

import pytest

from titlegen.data.description import technical_field

FIELD = (
    "The present invention relates to garden lamps, and more particularly to a lamp that a Fresnel"
    " lens charges by day. It also concerns the making of such lamps."
)
PRIORITY = "This application claims the benefit of Application No. 62/000,001, filed May 1, 2020."
FUNDING = "This invention was made with government support under a contract with the Navy."
ART = "Known lamps are dim, and their batteries fail in the first winter."
TITLES = [
    "SOLAR LAMP",
    "Solar lamp",
    "Solar lamp.",
    "Magnetic Field Sensor For A Lamp",
    "LAMP FOR A SPORTS FIELD",
    "Lamp, method of lighting a path, and medium on which a program for the lamp is recorded",
]
LAYOUTS = [
    ["TECHNICAL FIELD", FIELD, "BACKGROUND", ART],
    ["CROSS-REFERENCE TO RELATED APPLICATIONS", PRIORITY, "FIELD", FIELD, "BACKGROUND", ART],
    ["BACKGROUND OF THE INVENTION", "1. Field of the Invention", FIELD, "2. Prior Art", ART],
    [f"[0001] {PRIORITY}", f"[0002] {FUNDING}", f"[0003] {FIELD}", f"[0004] {ART}"],
    ["Description", "[Technical Field]", f"[0001] {FIELD}", "[Background Art]", ART],
    [f"Field of the invention: {FIELD}", f"Background: {ART}"],
    ["BACKGROUND", ART, "FIELD OF THE DISCLOSURE", FIELD],
    [FIELD],
]


def wrap(paragraphs):
    return "\n".join(textwrap.fill(paragraph, 60) for paragraph in paragraphs)


@pytest.mark.parametrize("join", ["\n".join, "\n\n".join, " ".join, wrap])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_field_is_found_whatever_the_title(layout, join):
    assert technical_field(join(layout)) == FIELD
    for title in TITLES:
        assert technical_field(join([title, *layout])) == FIELD
        assert technical_field(join([title, *layout]), title) == FIELD


def test_a_known_title_is_cut_from_a_paragraph_that_it_has_run_into():
    assert technical_field(f"Solar lamp {ART}", "SOLAR LAMP") == ART


def test_a_sentence_may_open_with_the_words_of_the_title():
    text = "Solar lamps are dim, and their batteries fail."
    assert technical_field(text, "Solar lamps") == text


def test_a_description_with_no_real_paragraph_has_no_field():
    assert technical_field(f"Solar lamp\nRELATED APPLICATIONS\n{PRIORITY}") == ""
    assert technical_field("") == ""


def test_the_field_is_cut_to_120_words():
    assert technical_field("FIELD\n" + f"{ART} " * 10**5).split() == (ART.split() * 10)[:120]
