"""What a Word document keeps outside its text: automatic numbers, and styles that strike out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


class Styles:
    def __init__(self, part: Any) -> None:
        self._by_id = {style.get(f"{W}styleId"): style for style in part.iter(f"{W}style")}

    def lineage(self, id: str | None) -> Iterator[Any]:
        """A style, then those it is based on."""
        seen = set()
        while id in self._by_id and id not in seen:
            seen.add(id)
            yield self._by_id[id]
            id = _value(self._by_id[id], "basedOn")

    def is_heading(self, paragraph: Any) -> bool:
        return (_value(paragraph, "pPr/pStyle") or "").lower().startswith("heading")

    def hides(self, run: Any) -> bool:
        """Whether a run is struck through or hidden."""
        layers = [run, *self.lineage(_value(run, "rPr/rStyle"))]
        for effect in ("strike", "dstrike", "vanish"):
            found = (layer.find(f"{W}rPr/{W}{effect}") for layer in layers)
            setting = next((each for each in found if each is not None), None)
            if setting is not None and setting.get(f"{W}val") not in ("0", "false", "off"):
                return True
        return False


class Numbering:
    """Counts a document's numbered paragraphs, as Word does when it draws them."""

    def __init__(self, part: Any, styles: Styles) -> None:
        self._styles = styles
        self._lists = {each.get(f"{W}numId"): each for each in part.iter(f"{W}num")}
        self._schemes = {e.get(f"{W}abstractNumId"): e for e in part.iter(f"{W}abstractNum")}
        self._linked = {_value(scheme, "styleLink"): id for id, scheme in self._schemes.items()}
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str | None, int]] = set()

    def next_label(self, paragraph: Any) -> str:
        """The paragraph's number as it is printed, such as "3." or "(b)"; else nothing."""
        layers = [paragraph, *self._styles.lineage(_value(paragraph, "pPr/pStyle"))]
        list_id = _first(layers, "pPr/numPr/numId")
        if list_id not in self._lists:
            return ""
        depth = int(_first(layers, "pPr/numPr/ilvl") or 0)
        # Lists of one scheme share a count, unless a list says where it restarts.
        counts = self._counts[self._scheme_id(list_id)]
        restart = _first(self._overrides(list_id, depth), "startOverride")
        if restart and (list_id, depth) not in self._begun:
            counts[depth] = int(restart)
        else:
            start = int(_first(self._levels(list_id, depth), "start") or 0)
            counts[depth] = counts.get(depth, start - 1) + 1
        self._begun.add((list_id, depth))
        for deeper in [each for each in counts if each > depth]:
            del counts[deeper]

        def spell_level(place: re.Match[str]) -> str:
            level = int(place[1]) - 1
            return spell(counts.get(level, 1), _first(self._levels(list_id, level), "numFmt"))

        levels = self._levels(list_id, depth)
        is_bullet = _first(levels, "numFmt") == "bullet"
        return "" if is_bullet else re.sub(r"%(\d)", spell_level, _first(levels, "lvlText") or "")

    def _scheme_id(self, list_id: str | None) -> str | None:
        id = _value(self._lists[list_id], "abstractNumId")
        link = _value(self._schemes[id], "numStyleLink") if id in self._schemes else None
        return self._linked.get(link, id) if link else id

    def _overrides(self, list_id: str | None, depth: int) -> list[Any]:
        return self._lists[list_id].findall(f"{W}lvlOverride[@{W}ilvl='{depth}']")

    def _levels(self, list_id: str | None, depth: int) -> list[Any]:
        holders = [*self._overrides(list_id, depth), self._schemes.get(self._scheme_id(list_id))]
        path = f"{W}lvl[@{W}ilvl='{depth}']"
        return [level for each in holders if each is not None for level in each.findall(path)]


def _value(element: Any, path: str) -> str | None:
    found = element.find("/".join(W + step for step in path.split("/")))
    return None if found is None else found.get(f"{W}val")


def _first(elements: list[Any], path: str) -> str | None:
    return next(filter(None, (_value(element, path) for element in elements)), None)


def spell(count: int, format: str | None) -> str:
    if format in ("lowerLetter", "upperLetter"):
        label = chr(ord("a") + (count - 1) % 26)
    elif format in ("lowerRoman", "upperRoman") and count < 40:
        label = "x" * (count // 10) + _ROMAN_UNITS[count % 10]
    else:
        return "" if format == "none" else str(count)
    return label.upper() if format.startswith("upper") else label
