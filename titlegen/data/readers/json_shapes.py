"""Where a JSON object keeps its rows, and where a row keeps its patent."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from titlegen.data.patterns import lazy_pattern
from titlegen.data.readers.columns import (
    header_score,
    is_id,
    language_rank,
    names_abstract,
    names_claims,
)
from titlegen.data.readers.options import ReadOptions

_Object = dict[str, Any]
_Test = Callable[[Iterable[str], ReadOptions], bool]

_DEPTH = 5
_OWN_PART = lazy_pattern(
    r"""(?:[\w-]+:)?_?(?:patent|application|publication|document|doc|full|exchange|world|biblio(?:graphic|graphy)?
    |meta|data|text|content|body|attributes|source|fields|record|result|info|details?|sections?
    |reference|id|original|translat(?:ed|ion)|en|english|[-_ ])++s?""",
    re.IGNORECASE | re.VERBOSE,
)
"""Keys under which an object goes on about itself, unlike "citations" or "assignee"."""
_OTHERS = lazy_pattern(
    "cit(?:ed|ing|ation)|famil|similar|related|prior|parent|child", re.IGNORECASE
)


def flat(row: _Object, options: ReadOptions, depth: int = 0) -> _Object:
    """The row with the keys of its own inner objects. An outer key outranks an inner one."""
    inner = [(key, part) for key, part in _objects(row) if depth < _DEPTH]
    lacks_claims = inner and not names_claims(row, options)
    for key, part in sorted(inner, key=lambda pair: language_rank(pair[0])):
        is_own = _OWN_PART.fullmatch(key)
        if is_own or (lacks_claims and not _OTHERS.search(key)):
            cells = flat(part, options, depth + 1)
            if is_own or names_claims(cells, options):
                row = row | {name: cell for name, cell in cells.items() if _adds(row, key, name)}
    return row


def _adds(row: _Object, key: str, name: str) -> bool:
    """The id and description under "metadata" are often the export's own."""
    if "meta" in key.lower() and (name == "description" or (is_id(name) and any(map(is_id, row)))):
        return False
    return not row.get(name)


def table_of(value: _Object, options: ReadOptions) -> list[Any]:
    """The rows that an object holds. The list is empty if the object is itself a row."""
    if rows := _inner_rows(value, options, names_claims):
        return rows
    cells = flat(value, options)
    if names_claims(cells, options):
        return []
    return _inner_rows(value, options, names_abstract) or _unnamed_rows(value, cells, options)


def _objects(row: _Object) -> Iterator[tuple[str, _Object]]:
    for key, part in row.items():
        if isinstance(part, list) and len(part) == 1 and _OWN_PART.fullmatch(key):
            part = part[0]
        if isinstance(part, dict) and not header_score([key], ReadOptions()):
            yield key, part


def _inner_rows(value: _Object, options: ReadOptions, test: _Test, depth: int = 0) -> list[Any]:
    def is_row(part: object) -> bool:
        return isinstance(part, dict) and test(flat(part, options), options)

    if test(value, options):
        return _rows_of_columns(value, options)
    header, data = value.get("columns"), value.get("data")
    if isinstance(header, list) and isinstance(data, list):
        names = [*map(str, header)]
        return [dict(zip(names, row, strict=False)) if type(row) is list else row for row in data]
    for key, part in value.items():
        if _is_about_others(key, value, options):
            continue
        if isinstance(part, list) and any(map(is_row, part)):
            return part
        is_wrapper = isinstance(part, dict) and depth < _DEPTH
        if is_wrapper and (rows := _inner_rows(part, options, test, depth + 1)):
            return rows
    by_key = {key: part for key, part in _objects(value) if not _OWN_PART.fullmatch(key)}
    rows = [*filter(is_row, by_key.values())]
    if len(rows) > 1 or (rows and len(value) == 1):
        return [row if "id" in row else {**row, "id": key} for key, row in by_key.items()]
    return []


def _is_about_others(key: str, value: _Object, options: ReadOptions) -> bool:
    """A patent's citations and family are patents too, but not the file's rows."""
    return bool(_OTHERS.search(key) and header_score(value, options))


def _unnamed_rows(value: _Object, cells: _Object, options: ReadOptions) -> list[Any]:
    """The only list of objects in a wrapper, whose claims have a name of their own."""
    lists = [p for p in value.values() if isinstance(p, list) and p and isinstance(p[0], dict)]
    return lists[0] if len(lists) == 1 and not header_score(cells, options) else []


def _rows_of_columns(value: _Object, options: ReadOptions) -> list[Any]:
    """Pandas writes {"claim": {"0": ..., "1": ...}}, and others {"claim": [..., ...]}."""
    if not all(isinstance(cells, dict | list) for cells in value.values()):
        return []
    columns = {
        name: cells if isinstance(cells, dict) else dict(enumerate(cells))
        for name, cells in value.items()
    }
    keys, *other_keys = (cells.keys() for cells in columns.values())
    cells = [cell for column in columns.values() for cell in column.values()]
    if not other_keys and all(isinstance(c, dict) and header_score(c, options) > 2 for c in cells):
        return cells  # {"claims": [{"claim": ..., "title": ...}]}
    is_one_set = [*value] == ["claims"] or any(isinstance(cell, dict) for cell in cells)
    is_text = not {"text", "en"}.isdisjoint(keys)
    if is_one_set or is_text or any(other != keys for other in other_keys):
        return []
    return [{name: column[key] for name, column in columns.items()} for key in keys]
