"""What stands beside a claim and is no part of it: a title above, a note or a heading below."""

import re

from titlegen.data.claims.wording import has_transition, opens_a_claim
from titlegen.data.description import is_prose
from titlegen.data.patterns import lazy_pattern

_LINE_AFTER_FULL_STOP = lazy_pattern(
    r"""(?<=[\w)\]} %"”’]\.)
    (?<!\.\w\.)(?<![:;,]\s\d\.)(?<!and\s\d\.)
    (?<!\b(?i:no|eq|ca|ex|wt|st|sp|vs)\.)
    (?<!\b(?i:fig|ref|nos|sub|sup|vol|mol|seq|deg)\.)\n""",
    re.VERBOSE,
)
_LABELLED_NOTE = lazy_pattern(
    r"""\s[(\[][A-Z][a-z]+\ [^()\[\]]{0,200}\bclaims?\b
    |\s(?:[-*]\ )?[(\[*_]*(?:[A-Z][\w'’]+\ ){0,2}
    (?:[Nn]otes?|NOTES?|[Cc]omments?|Commentary|Rationale|Support|Basis|Explanation|TODO|N\.?B\.?)
    (?:\ (?:to|for|on)\ [\w ]{1,30})?[*_]*(?::|\ [-–—])""",
    re.VERBOSE,
)
_REMARK = lazy_pattern(
    r"""[(\[*_]*(?:(?:This|These|That|We|I|It|Our|Note|See|Compare|Here|Unlike|Why|Covers)\b
    |[A-Z][^.]{0,300}\b(?:[Cc]laims?|prior\ art|[Ee]xaminer|novel\w*|infring\w+)\b)
    |[\[*_]+[A-Z][a-z]+\ """,
    re.VERBOSE,
)
_LABEL = lazy_pattern(r"[(\[*_]*(?!Step|Where|Formula)([A-Z][A-Za-z]+)[A-Za-z'’ /-]{0,40}[*_]*:")
_DEFINITION = lazy_pattern(r"\w\w?\d\w?(?:, \w| [a-z=]| ?=)")
"""As in "R1 is methyl"."""
_FINISHED = lazy_pattern(r"\.[\"'”’)\]]?\s*$")
_LAST_PHRASE = lazy_pattern(r"(?!Where)[A-Z][A-Za-z,\s-]+\.\s*")
_SENTENCE = lazy_pattern(
    r"(?!An? |And |Then |Said |Step|Where|In which|Finally|Next|[A-Z][a-z]+ing\b)"
    r"(?:The |(?=[A-Z]))(?P<subject>[A-Za-z][a-z]{3,})[ ,]"
    r"[^.;]* (?:is|are|was|should|could|would)\b"
)
_LONG_CLAIM = 10_000
_LONGEST_TITLE = 500
_LINE_BEFORE_CLAIM = lazy_pattern(r"(?<![,;:])\n(?=(?:An?|The|In) \w)")


def without_labelled_note(claim: str) -> str:
    for stop in re.finditer(r"\.(?=\s)", claim):
        if _LABELLED_NOTE.match(claim, stop.end()):
            return claim[: stop.end()]
    return claim


def without_note(claim: str) -> str:
    """A claim is one sentence. Lines after it stay only if they go on as steps or definitions."""
    claim = without_labelled_note(claim)
    if ".\n" not in claim:
        return claim
    for stop in _LINE_AFTER_FULL_STOP.finditer(claim):
        following = claim[stop.end() : stop.end() + 2 * _LONGEST_TITLE]
        if _REMARK.match(following) or _is_heading(following) or _is_aside(following, claim, stop):
            return claim[: stop.start()]
    return claim


def _is_heading(lines: str) -> bool:
    """Whether they open with a heading or a title, which is no sentence."""
    first, _, rest = lines.partition("\n")
    if not first[:1].isupper() or _DEFINITION.match(first):
        return False
    if not _FINISHED.search(lines) and len(lines) < _LONGEST_TITLE:
        return ";" not in lines
    if first.endswith((",", ";", ":")):
        return False
    if first.isupper() and re.match(r"[A-Z]{4}|.* [A-Z]{4}", first):
        return True
    return not _FINISHED.search(first) and first.istitle() and rest[:1].isupper()


def _is_aside(lines: str, claim: str, stop: re.Match[str]) -> bool:
    """Whether they open with a sentence that is no step, and about nothing that the claim names."""
    before = claim[max(0, stop.start() - _LONG_CLAIM) : stop.start()]
    if label := _LABEL.match(lines):
        return label[1] not in before  # Unless it goes on with the claim's own list.
    is_phrase = _LAST_PHRASE.fullmatch(lines) and not is_prose(lines.replace("\n", " "))
    if is_phrase and ":" not in before and not has_transition(lines):
        return True  # A title may have a full stop.
    sentence = _SENTENCE.match(lines)
    if not sentence or not has_transition(before) or has_transition(lines.partition(".")[0]):
        return False
    return sentence["subject"].lower().removesuffix("s") not in before.lower()


def without_title(claim: str) -> str:
    """A claim without a number may stand right under the title."""
    below = _LINE_BEFORE_CLAIM.search(claim, 0, _LONGEST_TITLE)
    if not below or not opens_a_claim(claim, below.end()):
        return claim
    title, rest = claim[: below.start()], claim[below.end() :]
    is_marked = title.isupper() or title.istitle() or title.lower().startswith("title")
    # A line of the claim would have gone on, or been as long as the next.
    is_short = len(title.rpartition("\n")[2]) < 0.8 * len(rest.partition("\n")[0])
    return rest if is_marked or (is_short and not has_transition(title)) else claim
