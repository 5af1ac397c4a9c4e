import pytest

from tests.data.claims.examples import CLAIM_SET, CLAIMS, DIMMED, LAMP, METHOD, SEALED, chosen
from titlegen.data import limits
from titlegen.data.claims import records_from_claims
from titlegen.data.claims.wording import is_dependent
from titlegen.data.record import Record


def test_the_default_is_the_first_live_independent_claim():
    assert chosen(CLAIM_SET) == Record("x", LAMP, "Lamp", 1, (METHOD,), claims=tuple(CLAIMS))
    amended = chosen(CLAIM_SET.replace(LAMP, "(Canceled)"))
    assert amended == Record("x", METHOD, "Lamp", 3, claims=(SEALED, METHOD, DIMMED))


def test_a_claim_by_number():
    assert chosen(CLAIM_SET, 4) == Record(
        "x", DIMMED, "Lamp", 4, (LAMP, METHOD), claims=tuple(CLAIMS), is_chosen=True
    )
    assert chosen(LAMP, 1).claim == LAMP


def test_a_dependent_claim_is_read_if_there_is_no_other():
    assert chosen(f"2. {SEALED}").claim == SEALED


@pytest.mark.parametrize(
    ("text", "choice", "error"),
    [
        (" \n", None, "there is no claim"),
        ("12345", None, "there is no claim"),
        ("What is claimed is:\n", None, "there is no claim"),
        ("1-20. (canceled)\n21. (canceled)", "all", "every claim is cancelled"),
        (CLAIM_SET, 9, "claim 9 is missing or cancelled; found claims 1 to 4"),
        (f"1. (canceled) 2. {LAMP}", 1, "claim 1 is cancelled; found only claim 2"),
    ],
)
def test_errors_name_their_cause(text, choice, error):
    assert chosen(text, choice) == Record("x", title="Lamp", error=error)


def test_the_limit_of_a_claim():
    claim = "a" * limits.CLAIM_CHARACTERS
    assert chosen(claim).claim == claim
    assert chosen(claim + "a").error == "the claim is over 200,000 characters long"


def test_the_limit_of_numbered_items():
    assert "over 50,000 numbered" in chosen("1. A lamp. " * (limits.NUMBERED_ITEMS + 1)).error


def test_the_limit_of_claim_sets(monkeypatch):
    monkeypatch.setattr(limits, "CLAIM_SETS", 2)
    assert chosen(f"{CLAIM_SET}\n" * 3).error == "the text has over 2 claim sets"


def test_claims_that_a_format_has_split():
    claims = [(1, "1-18. (canceled)"), (2, f"19. (New) {LAMP}"), (20, SEALED), (None, METHOD)]
    records = records_from_claims("x", claims, None, "all")
    assert [(r.claim_number, r.claim) for r in records] == [(19, LAMP), (20, SEALED), (4, METHOD)]


@pytest.mark.parametrize(
    "claim",
    [
        "A lamp as claimed in Claim 1, with a lid.",
        "Lamp according to any one of the preceding claims, characterised by a lid.",
        "The lamp of any of claims 1 to 3, with a lid.",
        "A method of lighting a path with the lamp of claim 12.",
        "The lamp ofclaim 1, with a lid.",
        "The lamp of claim I wherein the lid is red.",
        "The lamp of cliam 1, wherein the lid is red.",
        "The lamp of 7 wherein the lid is red.",
        "The lamp of claim wherein the lid is red.",
    ],
)
def test_dependent(claim):
    assert is_dependent(claim)


@pytest.mark.parametrize(
    "claim",
    [
        "The combination of a lamp and a lid.",
        "A method of settling an insurance claim 10 days after a previous claim is paid.",
        "A method of claim processing, comprising receiving a claim 12.",
        "A method comprising steps (a) and (b), and repeating step (a) of this claim 1.",
    ],
)
def test_independent(claim):
    assert not is_dependent(claim)
