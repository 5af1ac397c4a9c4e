"""Take the page out of a text: markup and pagination."""

import re

from titlegen.data import limits
from titlegen.data.claims.pages import body_lines
from titlegen.data.patterns import lazy_pattern

_INVISIBLE = lazy_pattern("\x1b\\[[\\d;]*m|\xad\\s*|[\u200b-\u200f\u2060\ufeff\0\x1a]")
# Word stores a character of its Symbol font as U+F000 plus the key that types it.
_SYMBOL_FONT = dict(zip("abgdelmpqrstwDW£³°±´", "αβγδελμπθρστωΔΩ≤≥°±×", strict=True))
_PLAIN = (
    {chr(0xF000 + key): _SYMBOL_FONT.get(chr(key), " ") for key in range(256)}
    | {chr(0xFEE0 + key): chr(key) for key in range(0x21, 0x7F)}  # Full-width forms.
    | {"【": "[", "】": "] "}
)
_ODD = lazy_pattern("[\uf000-\uf0ff\uff01-\uff5e【】]")
_BULLET = lazy_pattern(r"^([ \t]*)[•◦▪●](?=\s)", re.MULTILINE)
_HTML_BLOCK = lazy_pattern(r"</?(?:p|br|div|li|ol|ul|claims?|claim-text)\b[^<>]{0,200}>", re.I)
_HTML_INLINE = lazy_pattern(r"</?(?:b|i|u|em|strong|span|su[bp]|ins|claim-ref)(?: \w+=[^<>]+)?>")
_HTML_DELETED = lazy_pattern(r"<(del|s|strike)>[^<]*</\1>|<!--[^<>]*-->")
_MARKDOWN = lazy_pattern(
    r"^(?:```\w*|\#{1,6} |> )|(?<![\w*])\*\*(?=[\w(\[])|(?<=[\w.:)\]])\*\*(?![\w*])"
)


def clean_lines(text: str) -> str:
    """The lines of the body, none empty, each with single spaces. A form feed starts a page."""
    pages = _drop_markup(text).split("\f", maxsplit=2 * limits.PDF_PAGES)
    return "\n".join(body_lines([[*map(str.rstrip, page.splitlines())] for page in pages]))


def _drop_markup(text: str) -> str:
    text = _INVISIBLE.sub("", text)
    if not text.isascii():
        text = _BULLET.sub(r"\1", _ODD.sub(lambda odd: _PLAIN[odd[0]], text))
    if "<" in text:
        text = _HTML_INLINE.sub("", _HTML_BLOCK.sub("\n", _HTML_DELETED.sub("", text)))
    if "&" in text:
        import html  # Its table of entities is slow to load.

        text = re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), text)
    if any(mark in text for mark in ("```", "# ", "**", "\n> ")):
        text = "\n".join(_MARKDOWN.sub("", line) for line in text.split("\n"))
    return text
