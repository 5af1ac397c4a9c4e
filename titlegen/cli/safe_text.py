"""Keep text from a user's files from acting as anything but text."""

import re

_BREAKS = re.compile(r"[\t-\r\x85\u2028\u2029]+")
_ACTIVE = re.compile(
    r"[\x00-\x1f\x7f-\x9f"  # controls, which start escape sequences
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # these reorder what follows
    r"\ud800-\udfff]"  # surrogates, from file names that aren't UTF-8, can't be encoded
)


def for_terminal(text: str) -> str:
    """`text` on one line, with "�" for each character that a terminal would act on."""
    return _ACTIVE.sub("\ufffd", _BREAKS.sub(" ", text))
