import textwrap

import pytest

from tests.data.claims.examples import (
    ABSTRACT,
    CLAIM_SET,
    CLAIMS,
    FIELD,
    LAMP,
    METHOD,
    TITLES,
    chosen,
    specification,
)
from titlegen.data.record import Record

ART = "Known lamps are dim, and their batteries fail in the first winter."
PRIORITY = "This application claims priority to Application No. 62/000,001, filed May 1, 2020."
WHOLE = Record(
    "x", LAMP, "Lamp", 1, (METHOD,), claims=tuple(CLAIMS), abstract=ABSTRACT, field=FIELD
)
LAYOUTS = {
    "US": specification("{title}"),
    "title over the abstract": f"{{title}}\n\n{FIELD}\n\n{ART}\n\nCLAIMS\n{CLAIM_SET}\n\n"
    f"{{title}}\n\nABSTRACT\n\n{ABSTRACT}\n\nFig. 1",
    "title under the abstract": f"Description\n{{title}}\n[0001] {PRIORITY}\n[0002] {FIELD}\n"
    f"[0003] {ART}\nClaims\n{CLAIM_SET}\nAbstract\n{{title}}\n{ABSTRACT}\n(Figure 2)",
    "claims first": f"Abstract: {ABSTRACT}\nCLAIMS\n{CLAIM_SET}\n{{title}}\nTechnical Field\n"
    f"{FIELD}\nBackground\n{ART}",
    "Markdown": "# {title}\n\n**Status:** this is a draft.\n\n## Contents\n\nAbstract\nClaims\n\n"
    f"## 1. Abstract\n\n{ABSTRACT}\n\n---\n\n## 2. Field of the Invention\n\n{FIELD}\n\n"
    f"## 3. Background\n\n{ART}\n\n## 4. Claims\n\n{CLAIM_SET}",
    "US front page": "(12) United States Patent\n(54) {title}\n(21) Appl. No.: 1\n(*) Notice: The "
    f"term of this patent is extended by 9 days.\n(57) ABSTRACT\n{ABSTRACT}\n4 Claims, 1 Drawing "
    f"Sheet\n{{title}}\nBACKGROUND\n{FIELD}\nSUMMARY\n{ART}\nWe claim:\n{CLAIM_SET}\n* * * * *",
    "EP front page": "(12) EUROPEAN PATENT APPLICATION\n(43) Date of publication\n(54) {title}\n"
    f"(57) {ABSTRACT}\nDescription\n[0001] {FIELD}\n[0002] {ART}\nClaims\n{CLAIM_SET}",
}


def wrap(text, width):
    lines = (textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n"))
    return "\n".join(lines)


@pytest.mark.parametrize("width", [48, 72, 1000])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_parts_are_the_same_whatever_the_title(layout, width):
    for title in TITLES:
        assert chosen(wrap(LAYOUTS[layout].format(title=title), width)) == WHOLE


@pytest.mark.parametrize(
    "page_break", ["\f{title}\n", "\n- {page} -\n{title}\n", "\n{title} Page {page}\n"]
)
@pytest.mark.parametrize("length", [4, 7, 9])
def test_a_running_title_is_in_no_part(page_break, length):
    for title in TITLES[:3]:
        lines = wrap(specification(title), 60).splitlines()
        text = "".join(
            (page_break.format(title=title, page=row // length + 1) if row % length == 0 else "\n")
            * bool(row)
            + line
            for row, line in enumerate(lines)
        )
        assert chosen(text) == WHOLE


def test_a_specification_pasted_on_one_line():
    for title in TITLES:
        assert chosen(" ".join(specification(title).split())) == WHOLE


def test_an_abstract_stands_in_for_missing_claims():
    record = chosen(f"SOLAR LAMP\nFIELD\n{FIELD}\nBACKGROUND\n{ART}\nABSTRACT\n{ABSTRACT}")
    assert (record.is_abstract, record.claim, record.field) == (True, ABSTRACT, FIELD)
    assert record.warnings == (
        "found a description but no claims, so the abstract was read instead",
    )
    assert chosen(f"Solar lamp\nAbstract\n{ABSTRACT}").claim == ABSTRACT
    assert chosen(f"CLAIMS\n[to be drafted]\nABSTRACT\n{ABSTRACT}").is_abstract
    assert chosen(f"Abstract\n{ABSTRACT}", 2).error == "found an abstract but no claims"


@pytest.mark.parametrize(
    "before",
    [
        "Here is the draft that we discussed on Monday.",
        "In reply to the Office Action, this disclosure is amended.\n[0004] The lid is red.",
        "Abstract syntax tree for a magnetic field",
    ],
)
def test_a_cover_note_is_no_part(before):
    record = chosen(f"{before}\nCLAIMS\n{CLAIM_SET}")
    assert (record.claim, record.abstract, record.field) == (LAMP, "", "")


@pytest.mark.parametrize("width", [72, 1000])
def test_an_abstract_may_open_without_a_verb(width):
    abstract = f"A lamp for a garden path. The lamp has a lid. {ABSTRACT}"
    assert chosen(wrap(f"{CLAIM_SET}\nABSTRACT\n{abstract}", width)).abstract == abstract


def test_the_first_paragraph_may_have_no_heading():
    assert chosen(f"Solar lamp\n{ART}\nSUMMARY\n{ABSTRACT}\nCLAIMS\n{CLAIM_SET}").field == ART


def test_a_long_description_hides_no_part():
    text = specification("Solar lamp").replace("BACKGROUND\n", "BACKGROUND\n" + f"{ART}\n" * 3000)
    assert chosen(text) == WHOLE
