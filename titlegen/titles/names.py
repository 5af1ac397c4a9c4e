"""Names that reach a model as several words: "vitamin A", "E. coli", "poly(vinyl alcohol)"."""

import re
from collections.abc import Iterator, Sequence

from titlegen.data.words import fold
from titlegen.titles.english import FUNCTION_WORDS

_NUMERALS = frozenset({"(I)", "(II)", "(III)", "(IV)", "(V)", "(VI)", "(VII)", "(VIII)"})
_SYMBOLS = _NUMERALS | {"A"}
_ELEMENTS = """
    aluminium aluminum antimony arsenic bismuth cadmium cerium chromium cobalt copper europium
    gadolinium gallium gold indium iridium iron lanthanum lead manganese mercury metal molybdenum
    nickel niobium osmium palladium platinum rhenium rhodium ruthenium samarium silver tantalum
    technetium terbium thallium tin titanium tungsten uranium vanadium zinc zirconium
    ag al au ce co cr cu eu fe gd hg ir mn mo ni pb pd pt rh ru sb sn ti zn zr
"""
_HAS_OXIDATION_STATES = frozenset(_ELEMENTS.split())
_SPECIES = re.compile(r"(?<= [A-Z]) \. ([a-z]{4,})(?<!ing)(?<!ed)(?= |$)")
_NO_SPECIES = FUNCTION_WORDS | {"wherein", "whereby", "until", "under", "then", "when", "while"}
_BEFORE_A_UNIT = re.compile(r".*[\d°.]|degrees?")
_BRACKETED = re.compile(r" \( ((?:[^\s()]+ ){1,30})\)")
_OPENS_A_BRACKET = re.compile(r"(?:.*-)?(?:(?:co)?poly|bis|tris|tetrakis)")


def symbol_names(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Those that end on what looks like an article or a list label, as two folded words."""
    if _SYMBOLS.isdisjoint(words[1:]):
        return
    for before, word, after in zip(words, words[1:], [*words[2:], ""], strict=False):
        # The neighbours rule out "MAKING A TYRE" and "Making A Tyre".
        is_letter = word == "A" and before[-1].islower() and not after.istitle()
        if is_letter or (word in _NUMERALS and fold(before) in _HAS_OXIDATION_STATES):
            yield fold(before), fold(word)


def species(words: Sequence[str]) -> set[tuple[str, str, str]]:
    """The folded word before each "E. coli", and its two words. "At 37° C. until" is none."""
    text = " ".join(["", *words])
    found = (
        (fold(_word_before(text, match.start() - 2)), text[match.start() - 1].lower(), match[1])
        for match in _SPECIES.finditer(text)
    )
    return {n for n in found if n[2] not in _NO_SPECIES and not _BEFORE_A_UNIT.fullmatch(n[0])}


def bracketed_names(words: Sequence[str]) -> list[tuple[str, ...]]:
    """The folded words of each "poly(vinyl alcohol)", without the brackets."""
    text = fold(" ".join(["", *words]))
    names = ((_word_before(text, m.start()), *m[1].split()) for m in _BRACKETED.finditer(text))
    return [name for name in dict.fromkeys(names) if _OPENS_A_BRACKET.fullmatch(name[0])]


def _word_before(text: str, space: int) -> str:
    return text[text.rfind(" ", 0, space) + 1 : space]
