"""The names that drafts give to claims: "Claim 1 (Apparatus)", "Independent claim 2: Method"."""

import re

from titlegen.data.claims.amendments import live_text
from titlegen.data.claims.wording import has_transition, opens_a_claim
from titlegen.data.patterns import lazy_pattern

_KIND = r"(?:Independent|Dependent|Method|System|Apparatus|Device|Main|(?:IN)?DEPENDENT)"
_LABEL = r"""
    (?P<label>[(\[][^\n)\]]{1,80}[)\]][.:]?(?:[ –—-]{1,3}[A-Z][^\n]{0,100}(?=\n))?
    |[A-Z][^\n:]{0,100}?(?::|(?<![.,;])(?=\n)))
    (?:\s(?=["“]?(?:An?|The|In|One|Use|Method|Process)\ \w)|(?<=[a-z]\))\n(?=[A-Z][a-z]))"""
_AFTER_WORD_CLAIM = lazy_pattern(
    rf"""^(?:[-*]\ )?(?P<number>(?:{_KIND}\ [Cc]|C)(?i:laim)\ \#?(?P<digits>\d{{1,4}}))
    (?:\ ?[.:–—-]?\ ?{_LABEL}|\ ?[.:–—-]?\s(?=[A-Z]))""",
    re.VERBOSE | re.MULTILINE,
)
_AFTER_BARE_NUMBER = lazy_pattern(
    rf"^(?P<number>\d{{1,4}}[.)])\ {_LABEL}", re.VERBOSE | re.MULTILINE
)
_NAME = lazy_pattern(r"[(\[].*|.*(?:\b[Cc]laim|:)|(?:(?:[A-Z0-9&(]\S*+|[a-z]{1,4}\b) ?){1,10}")


def drop_claim_labels(lines: str) -> str:
    """Where the word "Claim" shows that a number is a claim's."""

    def plain(match: re.Match[str]) -> str:
        if match["label"] and not _is_label(match["label"]):
            return f"Claim {match['digits']}{match.string[match.end('number') : match.end()]}"
        return f"Claim {match['digits']}: "

    return _AFTER_WORD_CLAIM.sub(plain, lines)


def drop_number_labels(claims: str) -> str:
    """Among the claims, a bare number may have a label too: "1. Garden Lamp", then the claim."""

    def plain(match: re.Match[str]) -> str:
        is_label = _is_label(match["label"]) and _NAME.fullmatch(match["label"])
        return (
            f"{match['number']} " if is_label and opens_a_claim(claims, match.end()) else match[0]
        )

    return _AFTER_BARE_NUMBER.sub(plain, claims)


def _is_label(text: str) -> bool:
    """Unlike a status marker, or the first line of the claim itself."""
    is_opening = has_transition(text) or re.match(r"(?:An?|The|In) [a-z]", text)
    return live_text(text) == text and not is_opening
