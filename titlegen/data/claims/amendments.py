"""The marks that amending leaves on claims."""

import re

from titlegen.data.patterns import lazy_pattern

STATUS = r"""(?i:[(\[]\ ?
    (?:(?:currently|presently|previously|newly|once|twice|thrice|\w+\ times)[\ -])?
    (?:amended|original|new|added|presented|withdrawn|allowed|pending|unchanged|reinstated|rejoined)
    (?:[\ ,;/&–—-]{1,3}(?:and|currently|previously|amended|presented|new|original|claim)){0,4}
    \ ?[)\]])"""
CANCELLED = r"""(?i:
    [(\[]\ ?(?:previously\ |currently\ )?(?:cancell?ed|deleted|not\ entered)[\w\ ,]{0,40}[)\]]
    |(?:(?:is|are|ha(?:s|ve)\ been)\ )?(?:cancell?ed|deleted)(?=$|[.,;]|\ (?:\d|without|claim)))"""

_STATUS = lazy_pattern(rf"(?:{STATUS}[.:]?\ ?)*", re.VERBOSE)
# A database that strips "1" from "1.-20. (canceled)" leaves the rest.
_CANCELLED = lazy_pattern(rf"[-–—.\d ]{{0,12}}{CANCELLED}", re.VERBOSE)
# The brackets must close together: "4-[[2-chlorophenyl]methyl]piperidine" is chemistry.
_DELETED = lazy_pattern(r"\[\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]\]|~~[^~]++~~|.\u0336")


def drop_deletions(text: str) -> str:
    """Drop [[bracketed]] and ~~struck~~ text, and letters under a combining stroke."""
    if not any(mark in text for mark in ("[[", "~~", "\u0336")):
        return text
    lines = (" ".join(line.split()) for line in _DELETED.sub("", text).splitlines())
    return "\n".join(filter(None, lines))


def live_text(claim: str) -> str:
    """The claim without its status marker, or nothing if it is cancelled."""
    claim = _STATUS.sub("", claim.strip(), count=1)
    return "" if _CANCELLED.match(claim) else claim
