"""What the wording of a claim gives away."""

import re

from titlegen.data.patterns import lazy_pattern

_CLAIMS = r"c[l1i]ai(?:m|rn)s?"  # As OCR reads it, too.
_REFERENCE = lazy_pattern(
    rf"""{_CLAIMS}(?<!\ba\ claim)(?<!reclaim)(?<!insurance\ claim)(?<!this\ claim)
        (?:[,.:]?\ ?(?:no\.?\ ?|number\ |\#|\()?\d
        |(?<=(?:of|in|to)\ claim)\ (?:[il]\b|(?:one|two|three)\b|[.,]\d))""",
    re.VERBOSE,
)
_LINK = lazy_pattern(r"(?:of|in|to|by|with|per|under|from|any|[(,])\ ?(?:the |said |patent )?$")
_SET_PHRASE = lazy_pattern(
    r"(?:\bof|according to|(?:\bas|ed|forth) in) (?:any \D{0,9})?[Cc]laims? \d"
)
_OF_SOMETHING_ELSE = lazy_pattern(r"\d* of (?:an?|the|said|each) (?!present|invention|application)")
_LOOSE_REFERENCE = lazy_pattern(
    rf"""\b(?:any|one|either|according\ to|accordance\ with|(?:as|ed|forth)\ in|^the\ \w+\ of)
        \ (?:(?:one|two|or|more|of|the|a)\ ){{0,5}}
        (?:(?:preceding|proceeding|previous|foregoing|above|prior|earlier)\ {_CLAIMS}
        |claims\ (?:above|preceding))
    # The word or the number is missing or mistyped: "of 7", "of cliam 7", "of claim wherein".
    |^(?:the\ [^.;:]{{1,80}}?\ of|[^.;:]{{1,80}}?\ (?:according\ to|as\ (?:\w+ed\ )?in))
        \ (?:(?:c[a-z]{{1,3}}m\ |claimed\ )?\d{{1,3}}|cla[il1][a-z]{{0,2}}
        (?:\ ?[^\sa-z]{{1,3}}|\ [il])?),?
        \ (?:claim|where|further|including|in\ which|characteri)""",
    re.VERBOSE,
)
_TRANSITION = lazy_pattern(
    r"\b(?:compris(?:ing|es)|consist(?:ing|s)|characteri[sz]ed|including|having|wherein"
    r"|steps of|combination)\b",
    re.IGNORECASE,
)
_CLAUSE_END = lazy_pattern(r"[.;] ")
_OPENING = 600


def is_dependent(claim: str) -> bool:
    """Whether it refers to another claim, as "A use of the compound of claim 1" does too."""
    claim = claim.lower()
    references = (_is_reference(claim, mention) for mention in _REFERENCE.finditer(claim))
    return any(references) or bool(_LOOSE_REFERENCE.search(claim[:250]))


def _is_reference(claim: str, mention: re.Match[str]) -> bool:
    """An invention may handle claims: "a screen that shows claim 2 of the form"."""
    is_in_preamble = mention.start() < _OPENING and not has_transition(claim[: mention.start()])
    if is_in_preamble and claim.startswith("the "):
        return True
    if _OF_SOMETHING_ELSE.match(claim, mention.end()):
        return False
    return is_in_preamble or bool(_LINK.search(claim, mention.start() - 16, mention.start()))


def builds_on_a_claim(claim: str) -> bool:
    """Whether it refers to another in its preamble, or in one of the set phrases."""
    preamble = _TRANSITION.split(claim, maxsplit=1)[0]
    return is_dependent(claim if _SET_PHRASE.search(claim) else preamble)


def has_transition(text: str) -> bool:
    return bool(_TRANSITION.search(text))


def opens_a_claim(text: str, position: int = 0) -> bool:
    """Whether the clause at `position` is worded as a claim's first, unlike a step or a heading."""
    clause = _clause(text, position)
    is_opening = clause[:1].isupper() or clause.startswith(("a ", "an ", "the "))
    return is_opening and bool(_TRANSITION.search(clause) or is_dependent(clause))


def opens_a_dependent_claim(text: str, position: int = 0) -> bool:
    return is_dependent(_clause(text, position))


def _clause(text: str, position: int) -> str:
    opening = text[position : position + _OPENING].replace("\n", " ")
    return _CLAUSE_END.split(opening, maxsplit=1)[0]
