"""The fields that number a Word document's paragraphs: AUTONUM, LISTNUM and SEQ."""

import re
from collections import Counter

from titlegen.data.readers.word_styles import spell

_AUTOMATIC = ("AUTONUM", "AUTONUMLGL", "AUTONUMOUT")
_FORMATS = {
    "alphabetic": "lowerLetter",
    "ALPHABETIC": "upperLetter",
    "roman": "lowerRoman",
    "ROMAN": "upperRoman",
}
_SWITCH = re.compile(r'\\([^*])\s*("[^"]*"|[^\s\\]*)')


class Fields:
    """Counts as Word does. It never stores an AUTONUM's number, and a SEQ's only once updated."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[str, str]] = Counter()

    def shown(self, instruction: str, stored: str, is_heading: bool = False) -> str:
        """What a field prints, given the result that the file stores for it."""
        kind, name, *_ = *instruction.upper().split(), "", ""
        switches = {key.lower(): value.strip('"') for key, value in _SWITCH.findall(instruction)}
        if kind == "SEQ":
            return self._sequence(name, switches, instruction, stored)
        if kind in _AUTOMATIC:
            if is_heading:  # The paragraphs under it count from 1 again.
                del self._counts["AUTONUM", "body"]
            count = self._next(("AUTONUM", "heading" if is_heading else "body"))
            return stored or f"{count}{'' if 'e' in switches else switches.get('s', '.')}"
        if kind == "LISTNUM" and switches.get("l", "1") == "1":
            return stored or f"{self._next((kind, ''), switches.get('s', ''))}."
        return stored

    def _sequence(self, name: str, switches: dict[str, str], instruction: str, stored: str) -> str:
        key = "SEQ", name
        count = self._counts[key] if "c" in switches else self._next(key, switches.get("r", ""))
        if stored or "h" in switches:
            return stored
        format = next((_FORMATS[word] for word in instruction.split() if word in _FORMATS), None)
        return spell(count, format).zfill(switches.get("#", "").count("0"))

    def _next(self, key: tuple[str, str], restart: str = "") -> int:
        self._counts[key] = int(restart) if restart.isdecimal() else self._counts[key] + 1
        return self._counts[key]
