"""Tell a numbered form or outline, such as an invention disclosure, from a claim set."""

import re

from titlegen.data.claims.wording import has_transition, opens_a_claim, opens_a_dependent_claim
from titlegen.data.patterns import lazy_pattern

_ITEM = lazy_pattern(r"^\(?\d{1,2} ?[.)] (?=(?P<line>.+)(?:\n(?P<next>.))?)", re.MULTILINE)
_ARTICLE = lazy_pattern(r"(?:An?|The|In) [a-z0-9]")
_PROMPT = lazy_pattern(
    r"(?:Describe|List|Please|Provide|Explain|Attach|Identify|Give|Indicate|Summari[sz]e"
    r"|What|Who|When|Where|Why|How|Which|Has|Have|Is|Are|Was|Were|Do|Does|Did) "
    r"|(?!Use)[A-Z][a-z]+(?<!ing) (?:the|your|all) "
)
_LABEL = lazy_pattern(r"(?P<label>[A-Z][^.;:]{1,60}): ?")
_CATEGORY = lazy_pattern(r"(?:method|process|apparatus|device|system|use|compo\w+)s?\b", re.I)
_HEADING_WORDS = 8


def is_form(lines: str) -> bool:
    items = list(_ITEM.finditer(lines))
    if len(items) < 2:
        return False
    before = lines[: items[0].start()].rpartition(".\n")[2]
    if opens_a_claim(before) or (_ARTICLE.match(before) and before.endswith(":\n")):
        return False  # They may be the steps of a claim.
    if any(_is_claim(lines, item.end()) for item in items):
        return False
    return 2 * sum(map(_is_entry, items)) > len(items)


def _is_claim(lines: str, start: int) -> bool:
    has_article = _ARTICLE.match(lines, start)
    return opens_a_dependent_claim(lines, start) or bool(
        has_article and opens_a_claim(lines, start)
    )


def _is_entry(item: re.Match[str]) -> bool:
    """Whether it is a question, or a label or heading for its answer."""
    line = item["line"]
    if _PROMPT.match(line):
        return True
    if _ARTICLE.match(line) or _CATEGORY.match(line) or not line[0].isupper():
        return False
    if label := _LABEL.match(line):
        return not has_transition(label[0]) and not _is_claim(line, label.end())
    is_heading = line.count(" ") < _HEADING_WORDS and not line.endswith((".", ",", ";"))
    return is_heading and not has_transition(line) and not (item["next"] or "").islower()
