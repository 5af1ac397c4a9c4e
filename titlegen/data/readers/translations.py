"""The English of a text in which each passage stands first in its original language."""

import re

from titlegen.data.patterns import lazy_pattern

# Cyrillic, Hebrew, Arabic, Thai and the scripts of East Asia. Greek letters are symbols.
_SCRIPT = "\u0400-\u06ff\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_FOREIGN = lazy_pattern(
    rf"""[{_SCRIPT}]|\b(?:der|das|und|mit|für|zum|zur|eine[mnrs]?|ein|nach|wobei|dadurch|umfassend
    |anspruch|l[ae]s?|une?|des|du|pour|selon|comprenant|revendication|caractérisée?|procédé
    |el|los|una|que|para|según|reivindicación|een|het|volgens|della|secondo|uma?)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_ENGLISH = lazy_pattern(
    r"\b(?:an?|the|and|of|to|for|with|is|are|said|which|wherein|claim|comprising|including)\b",
    re.IGNORECASE,
)
_PASSAGE_END = lazy_pattern(
    rf"""(?<=[。；：\n])|(?:(?<=\D[.;:])|(?<=[a-z]\ \d\.)|(?<=[a-z]\ \d\d\.))(?=\s)
    |(?<=[a-z]{{2}}\s)(?=[{_SCRIPT}])
    |(?<=[{_SCRIPT}，、,])(?<![\0-\x7f],)(?=\s?[A-Za-z][a-z]*,?\ [a-z]+\ [a-z])""",
    re.VERBOSE,
)
_NUMBER = lazy_pattern(r"\s*\d{1,4}\s?[.、．](?!\d)")
_OPENING_CHARACTERS = 200


def english(text: str) -> str:
    """The text as it is, unless it starts in another language and goes on in English."""
    opening = _PASSAGE_END.split(text[:_OPENING_CHARACTERS], maxsplit=1)[0]
    if not _is_foreign(opening):
        return text
    kept, number = [], ""
    for passage in _PASSAGE_END.split(text):
        own_number = _NUMBER.match(passage)
        if _is_foreign(passage):
            # A translation often leaves its number to the original.
            number = own_number[0][:-1] + ". " if own_number else number
        elif passage.strip():
            kept.append(passage.strip() if own_number else number + passage.strip())
            number = ""
    translation = "\n".join(kept)
    is_whole = len(translation) > len(text) / 4 and len(_ENGLISH.findall(translation)) > 1
    return translation if is_whole else text


def _is_foreign(passage: str) -> bool:
    foreign = len(_FOREIGN.findall(passage))
    return foreign > 0 and foreign > 2 * len(_ENGLISH.findall(passage))
