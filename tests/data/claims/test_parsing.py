import pytest

from tests.data.claims.examples import (
    CLAIM_SET,
    CLAIMS,
    DESCRIPTION,
    LAMP,
    METHOD,
    NUMBERED,
    parsed,
    wrapped,
)


@pytest.mark.parametrize(
    "style",
    [
        "{}. ",
        "{}) ",
        "{}.) ",
        "{}.",
        "{} . ",
        "{}.\t",
        "{} ",
        "{} - ",
        "({}) ",
        "Claim {}: ",
        "Claim {}. ",
        "CLAIM {}\n",
        "[Claim {}]\n",
        "【Claim {}】",
        "{}．",
        "**{}.** ",
        "{}. (Currently amended) ",
        "{}. (Withdrawn - Previously Presented) ",
        "{} [original] ",
        "Claim {} (New): ",
        "(Original) {}. ",
    ],
)
@pytest.mark.parametrize("between", ["\n", "\r\n\r\n", " ", " | ", ";;"])
def test_numbering_styles(style, between):
    assert parsed(between.join(style.format(n) + claim for n, claim in NUMBERED)) == NUMBERED


@pytest.mark.parametrize(
    "heading",
    [
        "What is claimed is:\n",
        "WHAT IS CLAIMED IS: ",
        "What is\nclaimed is:\n",
        "We claim\n",
        "I/We claim: ",
        "CLAIMS\n",
        "C L A I M S\n",
        "## Claims\n",
        "CLAIMS\nWhat is claimed is:\n",
        "Claims (4)\nHide Dependent\n",
        "The invention claimed is:\n",
        "Having described the lamp, what is desired to be secured by Letters Patent is:\n",
        "Amendments to the Claims:\nThis listing of claims will replace all prior versions.\n",
        "",
    ],
)
@pytest.mark.parametrize(
    "before", ["", "Solar lamp, draft 3\n", "Lamp having a lid\n", DESCRIPTION]
)
def test_claims_are_found_under_a_heading(before, heading):
    assert parsed(before + heading + CLAIM_SET) == NUMBERED


@pytest.mark.parametrize(
    "after",
    [
        "ABSTRACT\nA lamp is disclosed.",
        "Abstract of the Disclosure\nA lamp is disclosed.",
        "REMARKS\nClaims 1-4 are pending.\n1. The lamp of claim 1 is new.",
        "Dated this 5th day of May 2020",
        "Patentansprüche\n1. Lampe mit einem Docht.\nRevendications\n1. Lampe.",
        "* * * * *",
    ],
)
def test_what_follows_the_claims_is_left_out(after):
    assert parsed(f"We claim:\n{CLAIM_SET}\n{after}") == NUMBERED


def test_an_abstract_before_the_claims_hides_nothing():
    assert parsed(f"Solar lamp (draft)\nABSTRACT\nA lamp is shown.\n{CLAIM_SET}") == NUMBERED


def test_a_description_without_claims_is_no_claim():
    text = "BACKGROUND\nLamps are dim.\nSUMMARY\nOurs, having a reflector, is bright."
    assert parsed(text) == [(None, "found a description but no claims")]


@pytest.mark.parametrize(
    "first",
    [
        "A method comprising: 1. heating a rod; 2. bending it; and 3. cooling it.",
        "A method comprising: 1) Heating a rod; 2) Bending it.",
        "A method comprising: 1. Heating a rod. 2. Bending it. 3. Cooling it.",
        "A kit comprising: 1. A rod having a thread; 2. A nut having a flange.",
        "A kit comprising (1) a rod and (2) A-grade steel.",
        "A rod as shown in FIG. 2. The rod has a thread.",
        "A peptide of SEQ ID NO: 2.",
        "A compound of formula 2: R-X, wherein n is 2.",
        "A glass of (SiO.sub.2) and 2.5 parts of boron.",
        "4-[[2-chlorophenyl]methyl]piperidine.",
        "2,4-Dinitrophenol in a (new) crystal form.",
        "Deleted data recovery apparatus comprising a disk.",
    ],
)
@pytest.mark.parametrize("width", [9, 30, 500])
def test_numbers_inside_a_claim_stay_there(first, width):
    text = "\n".join(wrapped(f"1. {first}\n2. {METHOD}", width))
    assert parsed(text) == [(1, first), (2, METHOD)]
    assert parsed(first) == [(None, first)]


@pytest.mark.parametrize(
    "cancelled",
    [
        "1-20. (canceled)",
        "1.-20. (Cancelled).",
        "1 – 20 (CANCELED)",
        "Claims 1-20 (canceled)",
        "Claims 1 to 20 have been cancelled.",
        "1-19. Canceled.\n20. [Deleted]",
        "1. (Previously canceled)\n2-20. (Canceled without prejudice)",
        "1. (Canceled) A wick comprising cotton.",
        "1. (Currently amended) [[A wick comprising cotton.]]",
    ],
)
def test_cancelled_claims_are_dropped(cancelled):
    assert parsed(f"{cancelled}\n21. {LAMP}\n22-29. (canceled)\n30. {METHOD}") == [
        (21, LAMP),
        (30, METHOD),
    ]


@pytest.mark.parametrize(
    "deleted", ["[[red]]", "[[dark\nred]]", "[[[red]]]", "~~red~~", "<del>red</del>", "r̶e̶d̶"]
)
def test_deleted_text_is_dropped(deleted):
    assert parsed(f"[[3.]] 1. A {deleted} lamp.") == [(1, "A lamp.")]


@pytest.mark.parametrize("bullet", ["•", "\uf0b7", "  ▪"])
def test_bullets_are_layout(bullet):
    text = f"1. A kit comprising:\n{bullet}\ta rod; and\n{bullet} CuSO4•5H2O."
    assert parsed(text) == [(1, "A kit comprising: a rod; and CuSO4•5H2O.")]


def test_letters_of_the_symbol_font():
    assert parsed("1. A 5 \uf06dm \uf061-olefin film.") == [(1, "A 5 μm α-olefin film.")]


def test_a_footer_may_be_a_number_with_a_version():
    pages = [f"{n}. {claim}\n{n}\n4812-3456-7890.1" for n, claim in NUMBERED]
    assert parsed("\f".join(pages)) == NUMBERED


def test_claims_that_lost_their_numbers():
    assert parsed("\n".join(CLAIMS)) == NUMBERED
    assert parsed(CLAIM_SET.removeprefix("1. ")) == NUMBERED


@pytest.mark.parametrize("end", ["a lid (184; 236).", "a ratio greater than 1."])
def test_a_number_that_ends_an_unnumbered_claim(end):
    claims = [f"A lamp comprising {end}", "A lamp as claimed in Claim 1, with a wick."]
    assert parsed("\n".join(claims)) == list(enumerate(claims, 1))


def test_independent_claims_that_lost_their_numbers():
    claims = ["Lamp characterised by a lid.", "Method of lighting, characterised by a wick."]
    assert parsed("\n".join(["CLAIMS", *claims])) == list(enumerate(claims, 1))


def test_a_numbered_title_is_no_claim():
    assert parsed(f"[01] SOLAR LAMP\nCLAIMS\n{CLAIM_SET}") == NUMBERED


def test_a_formulas_letters_are_no_running_header():
    claim = "A filter comprising a gain of\nB\n1\ntimes\nB\n2\nat most."
    assert parsed(claim) == [(None, claim.replace("\n", " "))]


def test_sentences_that_are_not_claims_stay_together():
    text = "A lamp comprising a lid is shown. The lid comprises glass."
    assert parsed(text) == [(None, text)]


def test_claims_without_full_stops():
    assert parsed("1. A lamp\n2. A lid") == [(1, "A lamp"), (2, "A lid")]


def test_a_repeated_number_still_starts_a_claim():
    assert parsed(f"1. {LAMP}\n1. {METHOD}") == [(1, LAMP), (1, METHOD)]


def test_markup_from_a_web_page_or_chat():
    html = "".join(f"<p><b>{n}</b>. {claim.replace('°', '&deg;')}</p>" for n, claim in NUMBERED)
    assert parsed(html) == parsed(f"```text\n{CLAIM_SET}\n```") == NUMBERED


def test_hyphens_at_line_ends():
    text = "A re-\nflector compris-\ning a multi-\nlayer mono-\nor di-\nester reflector."
    assert parsed(text) == [
        (None, "A reflector comprising a multi-layer mono- or diester reflector.")
    ]


def test_a_compound_broken_before_a_conjunction():
    assert parsed("A digital-\nto-analog converter.") == [(None, "A digital-to-analog converter.")]


def test_quantities_at_line_starts_are_not_line_numbers():
    text = "A mortar comprising:\n1 part lime,\n2 parts cement,\n3 parts sand and\n10 parts water."
    assert parsed(text) == [(None, text.replace("\n", " "))]


@pytest.mark.parametrize("page_number", ["7", "- 7 -", "Page 7 of 9", "7/9", "Atty. Docket No. 12"])
def test_page_numbers_inside_a_claim(page_number):
    assert parsed(CLAIM_SET.replace("; and", f";\n\n{page_number}\n\nand")) == NUMBERED
