"""What patent offices ask of a title. Titles are checked, and never edited."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Literal, get_args

from titlegen.data.words import is_word
from titlegen.titles.english import FRAME

Office = Literal["us", "pct", "ep"]
OFFICES: tuple[Office, ...] = get_args(Office)

UNCHECKED: Mapping[Office, str] = {
    "us": "Not checked: that the title is as short and specific as possible (37 CFR 1.72(a)).",
    "pct": "Not checked: that the title is precise (PCT Rule 4.3).",
    "ep": "Not checked: that the title is clear and concise, with no personal name, fancy name "
    "or unmarked trade mark (EPC Rule 41(2)(b), Guidelines A-III 7.1).",
}
"""What only a person can judge. A title without notes may still break these rules."""

_US_CHARACTERS = 500
_US_OPENING = re.compile(
    r"""(?: an? | the | improved | improvements?\ (?:in|of|for)
          | new(?!\ (?:york|jersey|mexico|zealand|guinea|england|radio)\b)
          | (?P<recent>novel | related\ to | design | ornamental)
        )(?![^\s,:])  # "Design-aiding" and "A/D" are terms
    """,
    re.IGNORECASE | re.VERBOSE,
)
_PCT_WORDS = range(2, 8)
_EP_GUIDELINE = "EPO Guidelines A-III 7.1"
_EP_BARRED = re.compile(
    r"""\bpatent(?:s|ed)?\b(?!\ (?:foramen|ductus|airway|leather))  # no patents, these
      | \betc\. | \betc$ | (?-i:\b[Ee]tc\b)                         # "ETC" is an acronym
    """,
    re.IGNORECASE | re.VERBOSE,
)
_EP_TRADE_MARK = re.compile(r"[®™℠]|\((?:TM|RTM)\)|(?<=[a-z]{2})\(R\)(?![\w-])")
_GENERIC = re.compile(
    r"(?:machine|compound|assembly|assemblie|arrangement|article|unit|structure|mechanism|equipment"
    r"|material|technique|invention|improvement)s?|means|chemical|new|novel|improved"
)


def office_notes(title: str, office: Office) -> list[str]:
    """One line for each rule that the title breaks. See `UNCHECKED` for the other rules."""
    return list(_CHECKS[office](" ".join(title.split())))


def _us(title: str) -> Iterator[str]:
    if len(title) > _US_CHARACTERS:
        yield f"37 CFR 1.72(a): {len(title)} characters, where {_US_CHARACTERS} is the limit"
    if _is_generic(title):
        yield "37 CFR 1.72(a): a title made only of generic words isn't specific"
    if opening := _US_OPENING.match(title):
        verdict = "may drop" if opening["recent"] else "drops"
        yield f'MPEP 606: the Office {verdict} a leading "{opening[0]}", unless in a name or term'


def _pct(title: str) -> Iterator[str]:
    count = sum(map(is_word, title.split()))
    if count not in _PCT_WORDS:
        yield f"PCT Rule 4.3 (advice): two to seven words are preferred, and this has {count}"


def _ep(title: str) -> Iterator[str]:
    if _is_generic(title):
        yield "EPC Rule 41(2)(b): too vague to be a technical designation of the invention"
    for word in dict.fromkeys(_EP_BARRED.findall(title)):
        yield f'{_EP_GUIDELINE}: "{word}" should not be used'
    if mark := _EP_TRADE_MARK.search(title):
        yield f'{_EP_GUIDELINE}: "{mark[0]}" shows a trade mark, which should not be used'


def _is_generic(title: str) -> bool:
    return all(
        word in FRAME or _GENERIC.fullmatch(word) for word in re.findall(r"\w+", title.lower())
    )


_CHECKS: Mapping[Office, Callable[[str], Iterator[str]]] = {"us": _us, "pct": _pct, "ep": _ep}
