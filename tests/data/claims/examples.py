"""A model-written claim set, and the ways a page can be laid out around it."""

import textwrap

from titlegen.data.claims import records_from_text

LAMP = (
    "A solar lamp comprising: a housing with a translucent lid; a panel on the housing that charges"
    " a battery during the day; a multi-layer reflector held at 45° to the panel; and a switch that"
    " connects the battery to a diode when the panel’s voltage falls below 2 V."
)
SEALED = "The lamp of claim 1, wherein the lid is sealed to the housing by a ring of silicone."
METHOD = (
    "A method of lighting a path, comprising charging a battery from a panel by day and"
    " discharging the battery through a diode by night."
)
DIMMED = "The method according to claim 3, further comprising dimming the diode after 5 hours."
CLAIMS = [LAMP, SEALED, METHOD, DIMMED]
NUMBERED = list(enumerate(CLAIMS, 1))
CLAIM_SET = "\n".join(f"{number}. {claim}" for number, claim in NUMBERED)
DESCRIPTION = """SOLAR LAMP
BACKGROUND
1. Field of the Invention
This invention relates to lamps, including solar lamps. We claim priority from an earlier filing.
2. Description of Related Art
Known lamps are dim, as FIG. 1. The lamp of claim 1 is brighter.
SUMMARY
Examples follow.
1. A lantern comprising a wick.
2. The lantern of example 1, wherein the wick is cotton.
The scope is set by the appended
claims.
"""
FIELD = (
    "The present invention relates to garden lamps, and more particularly to a lamp that a Fresnel"
    " lens charges by day."
)
ABSTRACT = (
    "A lamp for a garden path has a panel that charges a battery, and a switch that lights a white"
    " LED array at dusk. A reflector spreads the light over the path, so that one lamp serves for"
    " three."
)
TITLES = [
    "SOLAR LAMP",
    "Solar lamp",
    "Magnetic Field Sensor For A Lamp",
    "Solar lamp.",
    "A lamp having a lid",
    "Lamp, method of lighting a path, and medium on which a program for the lamp is recorded",
]


def specification(title):
    return (
        f"{title}\nFIELD OF THE INVENTION\n[0001] {FIELD}\nBACKGROUND\n[0002] Lamps are dim.\n"
        f"What is claimed is:\n{CLAIM_SET}\nABSTRACT\n{ABSTRACT}"
    )


def parsed(text):
    return [(r.claim_number, r.error or r.claim) for r in records_from_text("x", text, None, "all")]


def wrapped(text, width):
    return [
        line
        for paragraph in text.splitlines()
        for line in textwrap.wrap(paragraph, width, break_long_words=False, break_on_hyphens=False)
    ]


def chosen(text, choice=None):
    [record] = records_from_text("x", text, "Lamp", choice)
    return record
