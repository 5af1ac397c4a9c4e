"""From a search's words to a title fit to file."""

from titlegen.titles.case import CASES, Case
from titlegen.titles.categories import category_titles
from titlegen.titles.offices import OFFICES, UNCHECKED, Office, office_notes
from titlegen.titles.roots import twin_key
from titlegen.titles.spelling import Speller
from titlegen.titles.warnings import claim_warnings

__all__ = [
    "CASES",
    "OFFICES",
    "UNCHECKED",
    "Case",
    "Office",
    "Speller",
    "category_titles",
    "claim_warnings",
    "office_notes",
    "twin_key",
]
