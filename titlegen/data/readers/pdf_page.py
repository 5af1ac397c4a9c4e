"""From the glyphs on a PDF page to lines, without margin numbers and struck-out text."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from pdfminer.layout import LTChar, LTComponent, LTCurve, LTFigure, LTItem, LTPage

from titlegen.data.claims.parts import has_front_page

_SPACE = 0.15
"""The narrowest gap between words, as a share of the font's size."""
_MARGIN = 0.65
"""A gap wider than any font's space."""
_GUTTER = 9
"""The narrowest gap between columns, in points."""
_NEARBY_LINES = 4


@dataclass
class Word:
    text: str
    left: float
    right: float
    baseline: float
    size: float

    @property
    def is_number(self) -> bool:
        return self.text.isdecimal() and len(self.text) < 5

    def overlaps(self, left: float, right: float) -> bool:
        return self.left < right and left < self.right


def columns(page: LTPage) -> list[str]:
    """The text of the page, or of each column if it has two, as a granted patent does."""
    items = list(_flatten(page))
    rules = sorted(
        ((item.y0 + item.y1) / 2, item.x0, item.x1)
        for item in items
        if isinstance(item, LTCurve) and item.height < 2 < item.width
    )
    glyphs = (item for item in items if isinstance(item, LTChar) and item.upright)
    words = list(_words(glyphs, rules))
    blocks = _abstract_apart(words)
    return [_text(_lines(column)) for block in blocks for column in _split_columns(block, page)]


def is_picture(page: LTPage) -> bool:
    """Whether images cover much of it, or shapes do where it has no text, as outlined fonts do."""
    has_text = any(isinstance(item, LTChar) for item in page)
    shapes = [item for item in page if isinstance(item, LTFigure if has_text else LTComponent)]
    heights = sum(shape.height for shape in shapes)
    return heights > page.height / 2


def _abstract_apart(words: list[Word]) -> list[list[Word]]:
    """On a front page, the abstract starts at the code "(57)" and has columns of its own."""
    codes = {word.text: word for word in words if word.text in ("(54)", "(57)")}
    if len(codes) < 2 or not has_front_page(_text(_lines(words))):
        return [words]
    corner = codes["(57)"]

    def is_in_abstract(word: Word) -> bool:
        return word.baseline < corner.baseline + corner.size / 2 and word.right > corner.left

    return [[word for word in words if is_in_abstract(word) == side] for side in (False, True)]


def _flatten(items: Iterable[LTItem]) -> Iterator[LTItem]:
    for item in items:
        yield from _flatten(item) if isinstance(item, LTFigure) else [item]


def _words(glyphs: Iterable[LTChar], rules: Sequence[tuple[float, float, float]]) -> Iterator[Word]:
    word = None
    for glyph in glyphs:
        text, baseline = glyph.get_text(), glyph.matrix[5]
        is_joined = (
            word is not None
            and -word.size < glyph.x0 - word.right < _SPACE * word.size
            and abs(baseline - word.baseline) < word.size / 2
        )
        if word and (text.isspace() or not is_joined):
            yield word
            word = None
        if not text.isspace():
            word = word or Word("", glyph.x0, glyph.x1, baseline, glyph.size)
            word.text += "" if _is_struck(glyph, rules) else text
            word.right = glyph.x1
    if word:
        yield word


def _is_struck(glyph: LTChar, rules: Sequence[tuple[float, float, float]]) -> bool:
    """Whether a rule crosses its middle. An underline, which marks new text, runs lower."""
    low, high = (bisect_left(rules, (glyph.matrix[5] + h * glyph.size,)) for h in (0.12, 0.5))
    return any(left < (glyph.x0 + glyph.x1) / 2 < right for _, left, right in rules[low:high])


def _split_columns(words: list[Word], page: LTPage) -> list[list[Word]]:
    prose = [word for word in words if not word.is_number]

    def crossing(x: float) -> list[Word]:
        return [word for word in prose if word.overlaps(x - _GUTTER / 2, x + _GUTTER / 2)]

    gutter = min(
        range(int(page.width * 0.42), int(page.width * 0.58) + 1, 2), key=lambda x: len(crossing(x))
    )
    sides = [[w for w in words if (w.right < gutter) == is_left] for is_left in (True, False)]
    shorter, longer = sorted(sum(len(line) > 3 for line in _lines(side)) for side in sides)
    across = crossing(gutter)
    headers = {round(word.baseline) for word in across if word.baseline > 0.88 * page.height}
    strays = sum(round(word.baseline) not in headers for word in across)
    if not shorter or longer < 5 or strays > shorter / 8:
        return [words]
    return [[word for word in side if round(word.baseline) not in headers] for side in sides]


def _lines(words: Iterable[Word]) -> list[list[Word]]:
    """Numbers join last: one in the margin between two lines must not make them one."""
    words = sorted(words, key=lambda word: -word.baseline)
    lines = _by_baseline(word for word in words if not word.is_number)
    depths = [-line[0].baseline for line in lines]
    alone = []
    for number in (word for word in words if word.is_number):
        below = bisect_left(depths, -number.baseline)
        near = [line for line in lines[max(0, below - 1) : below + 1] if _is_on(number, line)]
        if near:
            min(near, key=lambda line: abs(line[0].baseline - number.baseline)).append(number)
        else:
            alone.append(number)
    lines = sorted(lines + _by_baseline(alone), key=lambda line: -line[0].baseline)
    return [sorted(line, key=lambda word: word.left) for line in lines]


def _by_baseline(words: Iterable[Word]) -> list[list[Word]]:
    lines: list[list[Word]] = []
    for word in words:
        if not lines or lines[-1][-1].baseline - word.baseline > word.size / 2:
            lines.append([])
        lines[-1].append(word)
    return lines


def _is_on(number: Word, line: list[Word]) -> bool:
    return any(abs(word.baseline - number.baseline) <= word.size / 2 for word in line)


def _text(lines: list[list[Word]]) -> str:
    written = []
    for index, line in enumerate(lines):
        nearby = lines[max(0, index - _NEARBY_LINES) : index + _NEARBY_LINES + 1]
        body = line[_is_in_margin(line[0], line, nearby) :]
        if body and _is_in_margin(line[-1], line, nearby):
            body = body[:-1]
        written.append(" ".join(word.text for word in body if word.text))
    return "\n".join(written)


def _is_in_margin(word: Word, line: list[Word], nearby: list[list[Word]]) -> bool:
    """Whether it is a number that stands apart, with no text above or below it."""
    if not word.is_number:
        return False
    gap = _MARGIN * word.size
    if any(
        other is not word and other.overlaps(word.left - gap, word.right + gap) for other in line
    ):
        return False
    prose = (other for each in nearby for other in each if not other.is_number)
    return not any(other.overlaps(word.left, word.right) for other in prose)
