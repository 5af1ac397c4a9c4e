"""An abstract or a description as plain paragraphs. No parser is used, so damage is harmless."""

import html
import re

from titlegen.data.readers.offices.entities import resolve_entities

_LEFT_OUT = re.compile(
    r"<(invention-title|InventionTitle|tables?|maths|math-cwu|CWU|number|Del|DeletedText"
    r"|BoundaryData|boundary-data)(?:\s[^<>]*)?(?<!/)>.*?(?:</\1\s*>|\Z)",
    re.DOTALL,
)
_HEADING = re.compile(r"<([hH]eading|H)(?:\s[^<>]*)?(?<!/)>(.*?)(?:</\1\s*>|\Z)", re.DOTALL)
_NAMES_FIELD = re.compile("field|area", re.IGNORECASE)
_FIELD_TAG = re.compile(r"<(?:technical-field|TechnicalField)(?:\s[^<>]*)?>")
_BLOCK_TAG = re.compile(r"</?(?:p|P|PARA|paragraph|li|LI|br|Br|dd|dt)(?:[\s/][^<>]*)?>")
_TAG = re.compile(r"<!\[CDATA\[|\]\]>|<[^<>]*>")


def prose(markup: str) -> str:
    """Of the headings only the technical field's is kept, since another may be the title."""
    markup = _LEFT_OUT.sub(" ", markup)
    markup = _HEADING.sub(
        lambda h: f"<p>{h[2]}</p>" if _NAMES_FIELD.search(h[2]) else "<p>", markup
    )
    markup = _FIELD_TAG.sub("<p>Technical field</p>", markup)
    # OPS has a whole description in one element, with a line for each paragraph.
    if len(_BLOCK_TAG.findall(markup)) > 2:
        markup = markup.replace("\n", " ")
    text = _TAG.sub("", _BLOCK_TAG.sub("\n\n", markup))
    return html.unescape(resolve_entities(text)).strip() if "&" in text else text.strip()
