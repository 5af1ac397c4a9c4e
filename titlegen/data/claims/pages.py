"""What pagination adds to a text: line numbers, page numbers and running headers."""

import re
from collections import Counter
from collections.abc import Sequence

from titlegen.data.patterns import lazy_pattern

Page = list[str]

_MARGINS = (
    lazy_pattern(r"^\s*([0-9]{1,4})(?:\s+(?![.):])|$)"),
    lazy_pattern(r"\s(?:(?<=\t)|(?<=\s\s))([0-9]{1,2})$"),
)
_SET_APART = lazy_pattern(r"\s*\d+(?:\t|\s\s)")
_CLAIM_START = lazy_pattern(r"(?:[-–—] )?(?:An? |The |[(\[]\w{3})")
_FURNITURE = lazy_pattern(
    r"""[-–—]\ ?\d{1,4}\ ?[-–—]|(?i:\[?page\ \d+(?:\ ?(?:of|/)\ ?\d+)?\]?)
    |(?i:(?:attorney|atty\.?)(?:['’]s)?\ (?:docket|dkt|ref)|docket\ n[ou]).{0,80}
    |(?:App(?:l|ln|lication)?\.?|Serial)\ N[Oo]\.?:?\ ?\d\d/\d{3},?\d{3}(?:\ [A-Z].{0,80})?
    |Reply\ to\ (?:\w+\ )?Office\ [Aa]ction.{0,80}|SUBSTITUTE\ SHEET.{0,20}
    |WO\ ?\d{2,4}/\d+(?:\ \d+)?\ PCT/\S+|(?:US|EP)\ [\d,/ ]{9,12}\ [AB]\d
    |-{3,}|___|={3,}""",
    re.VERBOSE,
)
_PAGE_NUMBER = lazy_pattern(r"\d{1,4}(?: ?(?:/|of) ?\d{1,4})?")
_BODY_TEXT = lazy_pattern(
    r"(?:[Cc]laims? )?\d[-\d]* ?[.):](?!\d)|\(\w+\)|(?:\d+ )?[a-z]"
    r"|.*[,;:.](?<!Inc.|Ltd.|orp.| Co.)$"
)
_PAGE_BREAK = lazy_pattern(
    r"^(?:[-–—] ?)?\d{1,3}(?: ?[-–—]|/\d+)?$|(?i:\bpage \d+(?: of \d+)?\]?$)"
)
_LONG_WORD = lazy_pattern(r"[A-Za-z]{4}")
_SECTION_NAME = lazy_pattern(r"(?:abstract|claims?|what is|we claim)\b.{0,20}$", re.IGNORECASE)
_EDGE_LINES = 5


def body_lines(pages: list[Page]) -> list[str]:
    """The lines that are left, none empty, each with single spaces."""
    for margin in _MARGINS:
        pages = _drop_line_numbers(pages, margin)
    pages = [[" ".join(line.split()) for line in page] for page in pages]
    pages = _drop_running_titles(pages)
    if len(pages) > 1:
        pages = [[line for line in page if line] for page in pages]
        for _ in ("top", "bottom"):
            pages = [page[_header_length(pages, index) :][::-1] for index, page in enumerate(pages)]
    return [line for page in pages for line in _drop_furniture(page)]


def _drop_running_titles(pages: list[Page]) -> list[Page]:
    """Drop a line that recurs at the breaks between pages, or repeats the title there.

    Without a form feed, a page number shows the break.
    """
    rows = [
        (index, row) for index, page in enumerate(pages) for row, line in enumerate(page) if line
    ]
    lines = [pages[index][row] for index, row in rows]
    at_breaks = set()
    for at, line in enumerate(lines):
        if (at and rows[at][0] != rows[at - 1][0]) or _shows_page_number(line):
            at_breaks |= {*range(max(at - 1, 1), min(at + 2, len(lines)))}
    if not at_breaks:
        return pages
    shapes = {
        at: _shape(lines[at]).casefold()
        for at in at_breaks
        if _is_title_like(lines[at]) or (lines[at] == lines[0] and lines[0][0].isupper())
    }
    counts = Counter(shapes.values())
    titles = {_shape(line).casefold(): at for at, line in [*enumerate(lines[:_EDGE_LINES])][::-1]}
    for at, shape in shapes.items():
        if counts[shape] > 1 or titles.get(shape, at) < at:
            index, row = rows[at]
            pages[index][row] = ""
    return pages


def _shows_page_number(line: str) -> bool:
    return line[-1] in "0123456789-–—]" and bool(_PAGE_BREAK.search(line[-20:]))


def _is_title_like(line: str) -> bool:
    """Unlike the letters of a formula, which stand beside bare numbers too."""
    is_words = line[0].isupper() and _LONG_WORD.search(line)
    return bool(is_words) and not (_BODY_TEXT.match(line) or _SECTION_NAME.match(line))


def _drop_line_numbers(pages: list[Page], margin: re.Pattern[str]) -> list[Page]:
    counting: dict[tuple[int, int], int] = {}
    set_apart: dict[tuple[int, int], int] = {}
    for index, page in enumerate(pages):
        numbers = {row: int(m[1]) for row, line in enumerate(page) if (m := margin.search(line))}
        if numbers:
            written = [row for row, line in enumerate(page) if line]
            # Some programs count empty lines, and some don't.
            rows = _counting_rows(numbers, range(len(page))) | _counting_rows(numbers, written)
            counting |= {(index, row): numbers[row] for row in rows}
            set_apart |= {(index, r): n for r, n in numbers.items() if _SET_APART.match(page[r])}
    # A page may be too short to show a count.
    found = counting | set_apart if counting or [*set_apart.values()][:1] in ([1], [5]) else {}
    bare = {(index, row): margin.sub("", pages[index][row]) for index, row in found}
    if 1 in found.values() and all(map(_CLAIM_START.match, bare.values())):
        return pages  # They number claims.
    return [
        [bare.get((index, row), line) for row, line in enumerate(page)]
        for index, page in enumerate(pages)
    ]


def _counting_rows(numbers: dict[int, int], rows: Sequence[int]) -> set[int]:
    """The rows whose number counts lines, one by one or five by five."""
    counted = [numbers.get(row) for row in rows]
    found = set()
    for step, beyond_chance in ((1, 5), (5, 2)):
        links = [
            index
            for index, number in enumerate(counted[:-step])
            if number and number % step == 0 and counted[index + step] == number + step
        ]
        starts_at_top = links[:1] == [step - 1] and counted[step - 1] == step
        if starts_at_top or len(links) >= beyond_chance:
            found |= {rows[index + offset] for index in links for offset in (0, step)}
    return found


def _header_length(pages: list[Page], index: int) -> int:
    """How many of a page's first lines are its number, or recur there on the pages around it."""
    around = pages[max(0, index - 2) : index] + pages[index + 1 : index + 3]
    top = pages[index][:_EDGE_LINES]
    for row, line in enumerate(top):
        if _PAGE_NUMBER.fullmatch(line):
            is_header = not any(map(_PAGE_NUMBER.fullmatch, top[:row]))
        else:
            recurs = any(_shape(line) == _shape(page[row]) for page in around if row < len(page))
            is_header = bool(_FURNITURE.fullmatch(line) or (recurs and not _BODY_TEXT.match(line)))
        if not is_header:
            return row
    return len(top)


def _shape(line: str) -> str:
    return re.sub(r"\d+", "0", line)


def _drop_furniture(page: Page) -> Page:
    """Where nothing marks a page's end, a bare number must stand apart to be the page's."""
    return [
        line
        for before, line, after in zip(["", *page], page, [*page[1:], ""], strict=False)
        if line
        and not _FURNITURE.fullmatch(line)
        and (before or after or not _PAGE_NUMBER.fullmatch(line))
    ]
