"""Search settings that are checked, one by one and against each other."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from types import SimpleNamespace
from typing import Any, Self

from titlegen.data.application import parts_named
from titlegen.errors import OptionError
from titlegen.search.fields import Spec
from titlegen.search.methods import METHODS, method_of
from titlegen.search.refusals import refusals
from titlegen.search.settings import Method, Settings
from titlegen.validation import closest

SEARCHES = tuple(METHODS)
SPECS: dict[str, Spec] = {
    field.name: replace(
        field.metadata["spec"],
        searches=[name for name, method in METHODS.items() if field.name in method.takes],
    )
    for field in fields(Settings)
    if field.metadata
}
SPECS["search"] = replace(SPECS["search"], choices=SEARCHES)
SCORE_OPTIONS = (
    "length_norm",
    "length_penalty",
    "coverage_penalty",
    "rerank",
    "chooser",
    "seed",
    "read",
    "style",
)
"""The search options that bear on one title's score."""
_DEFAULTS = {field.name: field.default for field in fields(Settings)}


@dataclass(frozen=True)
class SearchOptions(Settings):
    """Every setting of a search. `settings.py` has the fields, with their meanings and defaults."""

    @property
    def method(self) -> Method:
        return method_of(self.search)

    def __post_init__(self) -> None:
        changed = {
            name: value
            for name, value in vars(self).items()
            if value is not _DEFAULTS[name]  # `is`, since True == 1 and 5.0 == 5
        }
        cleaned = _clean(changed)
        vars(self).update(cleaned)
        said = [name for name, value in cleaned.items() if value != _DEFAULTS[name]]
        for message, _ in refusals(self, said, SPECS):
            raise OptionError(message)

    @classmethod
    def resolve(cls, given: Mapping[str, Any], defaults: Mapping[str, Any]) -> Self:
        """What the user has `given`, with those `defaults` that fit it. `None` says nothing."""
        given, defaults = (
            _clean({name: value for name, value in values.items() if value is not None})
            for values in (given, defaults)
        )
        search = given.get("search")
        if search and method_of(search).is_random and search != defaults.get("search"):
            defaults.pop("beam_size", None)  # The best of many draws would be no sample.
        # Under a score threshold, even a narrow beam finds the usual number of titles.
        is_narrow = bool(defaults.get("score_threshold"))
        k = given.get("k", _DEFAULTS["k"] if is_narrow else 1)
        if "beam_size" in defaults and (not is_narrow or given.get("shrink") or k > _DEFAULTS["k"]):
            defaults["beam_size"] = max(defaults["beam_size"], k)
        values = defaults | given
        while True:
            # Turning off what is off anyway fits every search.
            said = [name for name, value in values.items() if value or value != _DEFAULTS[name]]
            refused = next(refusals(SimpleNamespace(**_DEFAULTS | values), said, SPECS), None)
            if refused is None:
                return cls(**values)
            message, names = refused
            yielding = [name for name in names if name in values and name not in given]
            if not yielding:
                raise OptionError(message)
            del values[yielding[0]]


def _clean(values: Mapping[str, Any]) -> dict[str, Any]:
    for name in values:
        if name not in _DEFAULTS:
            hint = f"; did you mean {meant}?" if (meant := closest(name, SPECS)) else ""
            raise OptionError(f"there is no search option {name!r:.60}{hint}")
    cleaned = {**values} | {
        n: SPECS[n].clean(n, value) for n, value in values.items() if n in SPECS
    }
    for name in ("rerank", "pool"):
        if cleaned.get(name) == ("none",):
            cleaned[name] = ()
    if "read" in cleaned:
        cleaned["read"] = parts_named(cleaned["read"])
    return cleaned
