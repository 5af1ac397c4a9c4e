"""Claims as print, OCR and databases leave them."""

import pytest

from tests.data.claims.examples import CLAIM_SET, DIMMED, LAMP, METHOD, NUMBERED, chosen, parsed
from titlegen.data.claims import records_from_claims


@pytest.mark.parametrize(
    "remains", ["l. ", "I. ", "| . ", ". ", "1, ", "1; ", "!. ", "l ", "L ", "7. ", ""]
)
@pytest.mark.parametrize("heading", ["", "What is claimed is:\n", "FIELD\nSUMMARY\nWe claim:\n"])
def test_a_damaged_first_number(heading, remains):
    assert parsed(heading + remains + CLAIM_SET.removeprefix("1. ")) == NUMBERED


@pytest.mark.parametrize("remains", ["S. ", ". ", "3, ", "3 ", ""])
def test_a_damaged_later_number(remains):
    assert parsed(CLAIM_SET.replace("\n3. ", f"\n{remains}")) == NUMBERED


@pytest.mark.parametrize("name", ["X-Ray tube", "S. Aureus vaccine", "2-Methyl furan", "I-Beam"])
def test_a_name_is_no_damaged_number(name):
    claim = f"{name} comprising a lid."
    assert parsed(claim) == [(None, claim)]
    assert parsed(f"{claim}\n2. {METHOD}") == [(1, claim), (2, METHOD)]


def test_a_damaged_first_number_after_a_description_with_no_heading():
    assert parsed(f"FIELD\nLamps.\nSUMMARY\nIt is bright.\nl{CLAIM_SET[1:]}") == NUMBERED


def test_a_claim_that_lost_its_full_stop_too():
    text = CLAIM_SET.replace(".\n2. ", "\n2 ")
    assert parsed(text) == [(1, LAMP.removesuffix(".")), *NUMBERED[1:]]


def test_a_front_page_with_spaces_around_its_marks():
    front = "( 12 ) United States Patent\n( 54 ) LAMP\n( 57 ) ABSTRACT\nA lamp has a lid ."
    assert (
        chosen(f"{front}\n4 Claims , 1 Drawing Sheet\n{CLAIM_SET}").abstract == "A lamp has a lid ."
    )


def test_reference_signs_are_no_front_page():
    claim = "A bead (10) into which a wire (12) applied to a rim (54) PTFE-coated is pressed."
    assert parsed(claim) == [(None, claim)]


def test_roman_numbers():
    claims = zip(["I", "II", "III", "IV"], NUMBERED, strict=True)
    assert parsed("CLAIMS\n" + "\n".join(f"{n}. {claim}" for n, (_, claim) in claims)) == NUMBERED


@pytest.mark.parametrize("reference", ["claim .2", "claim ,", "clai !", "claim ]", "clalm l"])
def test_a_damaged_reference_is_still_one(reference):
    text = f"1. (canceled)\n2. The lamp of {reference} wherein it is red.\n3. {METHOD}"
    assert chosen(text).claim == METHOD


@pytest.mark.parametrize("left", ["CLAIMS ", "WHAT IS CLAIMED IS: I. ", ". ", "We claim: l. "])
def test_what_a_database_leaves_before_a_claim(left):
    assert chosen(left + LAMP).claim == LAMP


@pytest.mark.parametrize("text", ["-20. (canceled)", ".-20. (canceled)"])
def test_what_a_database_leaves_of_a_cancelled_range(text):
    assert chosen(text).error == "every claim is cancelled"
    assert records_from_claims("x", [(1, text), (21, f". {LAMP}")], None, None)[0].claim == LAMP


@pytest.mark.parametrize(
    ("printed", "mended"),
    [
        ("trichloroeth-\nylene", "trichloroethylene"),
        ("sub-\nstrate", "substrate"),
        ("con-\ntent", "content"),
        ("irri\ngation", "irrigation"),
        ("zeo\nlitoid or zeolitoid", "zeolitoid or zeolitoid"),
        ("light-\nemitting", "light-emitting"),
        ("wollastonite-\nfilled", "wollastonite-filled"),
        ("non-\nsintering", "non-sintering"),
        ("2-\nmethyl", "2-methyl"),
        ("N-\noxide", "N-oxide"),
        ("in\nto", "in to"),
        ("over\nflow", "over flow"),
    ],
)
def test_words_broken_across_lines(printed, mended):
    assert parsed(f"1. A {printed} lamp.") == [(1, f"A {mended} lamp.")]


@pytest.mark.parametrize(
    "after",
    [
        "k k k k k\nUNITED STATES PATENT AND TRADEMARK OFFICE",
        "ck ck ck ck ck",
        f"CERTIFICATE OF CORRECTION\nIn the Claims:\n1. {METHOD}",
        "REFERENCES CITED IN THE DESCRIPTION\nUS 1 A",
        "INTERNATIONAL SEARCH REPORT\n1. Claims 1-4 were searched.",
        "SOLAR LAMP\nABSTRACT\nA lamp is shown.",
    ],
)
def test_what_is_printed_after_the_claims(after):
    text = f"What is claimed is:\n{CLAIM_SET}\n{after}"
    assert parsed(text) == NUMBERED
    assert chosen(text, 4).claim == DIMMED
    assert chosen(text).warnings == ()


@pytest.mark.parametrize("heading", ["What is claimed is:\n", ""])
def test_a_front_pages_codes_are_no_claims(heading):
    front = (
        "(12) United States Patent\n(54) Lamp having a lid\n(21) Appl. No.: 1\n(22) Filed: May\n"
    )
    assert parsed(front + heading + CLAIM_SET) == NUMBERED
    assert parsed(front) == [(None, "found a patent's front page but no claims")]
