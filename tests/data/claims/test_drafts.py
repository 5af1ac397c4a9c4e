"""Claims as people draft them: with labels, notes and headings, or not as claims at all."""

import pytest

from tests.data.claims.examples import (
    CLAIM_SET,
    CLAIMS,
    LAMP,
    METHOD,
    NUMBERED,
    SEALED,
    chosen,
    parsed,
    wrapped,
)


@pytest.mark.parametrize(
    "style",
    [
        "### Claim {} (Apparatus Claim)\n\n",
        "### Claim {} (Independent): Garden lighting\n",
        "### Independent Claim {}\n",
        "#### Dependent claim {}: The Method\n",
        "## Claim {} — Self-charging lamp\n\n",
        "**Claim {} (System).** ",
        "**Independent Claim {} (Method)**\n",
        "- **Claim {}:** ",
        "Claim {}. [Broadest version]\n",
        "{}. (Independent) ",
        "{}. **System claim**: ",
        "### {}. Garden Lamp\n",
    ],
)
@pytest.mark.parametrize("between", ["\n\n", "\n\n---\n\n", "\n\n## Further Claims\n\n"])
def test_labels_are_no_part_of_a_claim(style, between):
    claims = between.join(style.format(number) + claim for number, claim in NUMBERED)
    assert parsed(f"# Garden lamp\n\n## 5. Claims\n\n{claims}") == NUMBERED


@pytest.mark.parametrize(
    "claim",
    [
        "Process for preparing Cyclosporin\nA derivatives, comprising a fermentation.",
        "A kit comprising:\nA rod having a thread; and\nA nut having a flange.",
        "A method comprising:\nHeating a rod.\nBending it.\nStep 3: Cooling it.",
        "A lamp comprising a panel.\nThe panel is curved, and is 2 mm thick.",
        "A store comprising records with:\nTitle\nDescription: a text\nand a price.",
        "A compound of the formula R-X.\nWherein R is methyl.\nR1 is ethyl.",
        "A rod that is heated to 20° C.\nThen bent as in FIG.\nThree.",
    ],
)
def test_a_claims_own_lines_are_no_labels_or_notes(claim):
    assert parsed(f"CLAIMS\n1. {claim}\n2. {METHOD}") == [(1, " ".join(claim.split())), (2, METHOD)]


@pytest.mark.parametrize(
    "note",
    [
        "\nDrafting note: narrower than claim 4 of the parent.",
        " Note: see claim 4 of the parent.",
        "\n\n*Rationale: it reads on the rival's lamp.*",
        "\n\n> **Why this matters:** rivals use a lid.",
        "\n[Check the basis for the reflector]",
        "\nThis is the broadest version of claim 1.",
        "\nThe reflector sets it apart from the prior art.",
        "\nNotes:\n1. Ask the inventor.\n2. Check the basis.",
        "\nDEPENDENT CLAIMS",
        " (Compare claim 4 of the parent.)",
        "\n   - *Note*: ask the inventor",
        "\nThe client thinks that this should be broader.",
    ],
)
def test_a_note_is_no_part_of_the_claim_before_it(note):
    text = "\n".join(f"{number}. {claim}{note}" for number, claim in NUMBERED[2:])
    assert parsed(f"CLAIMS\n{text}") == NUMBERED[2:]


def test_a_note_after_a_bare_claim():
    assert parsed(f"{LAMP}\n\nNote: unlike claim 4 of the parent.") == [(None, LAMP)]


@pytest.mark.parametrize("title", ["SOLAR LAMP", "Solar lamp", "Title: Lamp having a lid"])
def test_a_title_over_a_bare_claim(title):
    assert parsed("\n".join([title, *wrapped(LAMP, 70)])) == [(None, LAMP)]


@pytest.mark.parametrize(
    "first",
    [
        "A tool for audits, comprising a screen that shows claim 2 of the form.",
        "A method of paying claim 7 of an insured person, comprising a transfer.",
        "A method comprising comparing a new bill with any previous claim.",
        "A parser comprising a table that links claim 2 to claim 1.",
    ],
)
def test_a_claim_about_claims_is_not_dependent(first):
    assert chosen(f"1. {first}\n2. {SEALED}\n3. {METHOD}").claim == first


@pytest.mark.parametrize(
    "form",
    [
        "1. TITLE: Solar lamp\n2. INVENTORS: (to be confirmed)\n3. DETAILS: It shines at night.",
        "Disclosure form\n1. What is the idea?\nA lamp.\n2. Who has seen it?\nNobody.",
        "1. Describe the idea, including its uses.\nIt is a lamp.\n2. List the dates.\nMay.",
        "Agenda\n1. Review the budget.\n2. Close the meeting.",
        "1) Working title\nSolar lamp\n2) Problem\nPaths are dark.\n3) Solution\nLight them.",
    ],
)
def test_a_numbered_form_is_no_claim_set(form):
    assert parsed(form) == [(None, "found a numbered form or outline but no claims")]
    assert parsed(f"{form}\nClaims:\n{CLAIM_SET}") == NUMBERED


def test_labelled_steps_are_no_form():
    claim = "A method comprising:\n1. Heating: to 20 °C;\n2. Cooling: in oil."
    assert parsed(claim) == [(None, claim.replace("\n", " "))]


@pytest.mark.parametrize(
    ("text", "claim", "warning"),
    [
        (f"2. {SEALED}", SEALED, "claim 2 refers to another claim, but was read because no indep"),
        (f"1. {SEALED}\n2. {METHOD}", METHOD, "claim 2 was read because claim 1 refers to another"),
        ("The lamp wherein the lid is red.", None, "is worded as dependent"),
        (f"7. {SEALED}\n8. {METHOD}", METHOD, "no claim before 7 was found"),
        (f"l. {LAMP}\n2. {SEALED}", LAMP, "number is lost or damaged was read as claim 1"),
        ("Lamps are dim. Paths are dark. People fall. We fix that.", None, "several sentences"),
        (f"FIELD\nLamps.\nSUMMARY\nIt is bright.\n{CLAIM_SET}", LAMP, "have no heading"),
        (f"1. {LAMP}\nThis is the broadest version.", LAMP, "what follows reads like a note"),
        (f"{CLAIM_SET} 1. {METHOD}", LAMP, "the numbering starts again"),
        (f"US7\n1. {LAMP}\nUS8\n1. {METHOD}", LAMP, "holds 2 claim sets"),
        (f"{CLAIM_SET}\n1. {METHOD}", LAMP, "holds 2 claim sets, and the first was read"),
    ],
)
def test_a_guess_carries_a_warning(text, claim, warning):
    record = chosen(text)
    assert record.claim == (claim or text)
    assert [warning in each for each in record.warnings] == [True]


@pytest.mark.parametrize(
    ("text", "choice"),
    [(CLAIM_SET, None), (CLAIM_SET, 2), (CLAIMS[0], None), (f"1-6. (canceled)\n7. {LAMP}", None)],
)
def test_a_plain_choice_carries_none(text, choice):
    assert chosen(text, choice).warnings == ()
