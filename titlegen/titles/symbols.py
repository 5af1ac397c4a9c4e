"""Names that end on what looks like an article or a list label: "vitamin A", "iron (III)"."""

from collections.abc import Iterator, Sequence

from titlegen.data.words import fold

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


def symbol_names(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each such name in `words`, as two folded words."""
    if _SYMBOLS.isdisjoint(words[1:]):
        return
    for before, word, after in zip(words, words[1:], [*words[2:], ""], strict=False):
        # The neighbours rule out "MAKING A TYRE" and "Making A Tyre".
        is_letter = word == "A" and before[-1].islower() and not after.istitle()
        if is_letter or (word in _NUMERALS and fold(before) in _HAS_OXIDATION_STATES):
            yield fold(before), fold(word)
