"""Rich Text Format (.rtf), as it reads with all changes accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from titlegen.data import limits
from titlegen.data.claims.patents import check_length
from titlegen.data.patterns import lazy_pattern
from titlegen.data.readers.decoding import HEAD_BYTES, encoding_of
from titlegen.data.readers.document import check_size, document_records
from titlegen.data.readers.options import ReadOptions
from titlegen.data.readers.source import DAMAGED, Source, refusing
from titlegen.data.readers.word_fields import Fields
from titlegen.data.record import Record
from titlegen.errors import InputError

_TOKEN = lazy_pattern(
    r"\\(?P<word>[a-zA-Z]+)(?P<value>-?\d+)? ?|\\'[0-9a-fA-F]{2}|\\.|[{}]|[^\\{}]+", re.DOTALL
)
_STRIKING = {"strike", "striked", "deleted", "v"}
_SKIPPED = {"pict", "object", "stylesheet", "fldinst"}
_CHARACTERS = {"u", "emdash", "endash", "bullet", "lquote", "rquote", "ldblquote", "rdblquote"}
_REWRITTEN = {"pntext": "", "cell": " ", "nestcell": " "}
"""striprtf would drop a list's numbers, and put bars between cells."""
_SYMBOL_FONT = lazy_pattern(r"\\fcharset2(?!\d)")


def recognises(source: Source, options: ReadOptions) -> bool:
    return source.head[:100].lstrip(b"\xef\xbb\xbf\r\n\t ").startswith(b"{\\rtf")


def read(source: Source, options: ReadOptions) -> list[Record]:
    from striprtf.striprtf import rtf_to_text

    content = source.stream.read(limits.DOCUMENT_BYTES + 1)
    check_size(len(content))
    # RTF should be ASCII, but editors leave other letters in it, and pictures may be binary.
    encoding = "latin_1" if b"\\bin" in content else encoding_of(content[:HEAD_BYTES])
    with refusing(DAMAGED):
        markup = "".join(_within_limit(_accepted(content.decode(encoding, "replace"))))
        text = rtf_to_text(_SYMBOL_FONT.sub(r"\\fcharset0", markup), errors="replace")
    # RTF writes a character beyond the first 65,536 as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return document_records(source.name, text, options)


def _within_limit(tokens: Iterator[str]) -> Iterator[str]:
    length = 0
    for token in tokens:
        length += 0 if token.startswith(("\\", "{", "}")) else len(token)
        check_length(length)
        yield token


@dataclass
class _Field:
    instruction: str = ""
    has_result: bool = False


@dataclass
class _Group:
    """What holds between a pair of braces."""

    struck_by: frozenset[str] = frozenset()
    is_skipped: bool = False
    is_instruction: bool = False
    field: _Field | None = None


def _accepted(markup: str) -> Iterator[str]:
    """The markup without pictures and struck text, and with the numbers of its fields."""
    fields, groups = Fields(), [_Group()]
    for word, value, token in _tokens(markup):
        group = groups[-1]
        if token == "{":
            groups.append(replace(group))
            yield token
        elif token == "}":
            field = groups.pop().field
            if field and field is not groups[-1].field:
                number = fields.shown(field.instruction, stored="")
                is_shown = not (field.has_result or group.struck_by or group.is_skipped)
                yield f"{{{number}}}" if is_shown else ""
            yield token
            if len(groups) == 1:
                return
        else:
            _apply(word, value, token, group)
            is_text = word in _CHARACTERS or not (word or token in ("\\\n", "\\\r"))
            if not group.is_skipped and not (is_text and group.struck_by):
                yield _REWRITTEN.get(word, token)
    raise InputError(DAMAGED)


def _tokens(markup: str) -> Iterator[tuple[str, str, str]]:
    """Each token, after its control word and that word's value, if it has them."""
    position = markup.index("{")
    while token := _TOKEN.match(markup, position):
        word, value = token["word"] or "", token["value"] or ""
        position = token.end() + (max(0, int(value or 0)) if word == "bin" else 0)
        # A word ends at the next token, which may be dropped.
        yield word, value, f"\\{word}{value} " if word else token[0]


def _apply(word: str, value: str, token: str, group: _Group) -> None:
    if word in _STRIKING:
        group.struck_by = group.struck_by - {word} if value == "0" else group.struck_by | {word}
    elif word == "plain":
        group.struck_by = frozenset()
    elif word == "field":
        group.field = _Field()
    elif word in _SKIPPED or token == "\\*":
        group.is_skipped = True
        group.is_instruction |= word == "fldinst"
    elif group.field and not word:
        if group.is_instruction:
            group.field.instruction += token.replace("\\\\", "\\")
        elif token.strip() and not group.is_skipped:
            group.field.has_result = True
