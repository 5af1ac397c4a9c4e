"""The check of what people type into configs, manifests and options against its annotation.

msgspec decides what fits. Its messages speak of Python's types, so the wording is done here.
"""

from collections.abc import Collection, Mapping
from dataclasses import MISSING, fields, is_dataclass
from numbers import Integral, Real
from typing import Any, get_args, get_origin

import msgspec

from titlegen.errors import InputError


def validate(kind: Any, value: Any, key: str = "") -> Any:
    """`value` as a `kind`, or an `InputError` that names `key`, or the faulty key within it.

    A dataclass is made from a table. Bounds are declared as `Annotated[int, Meta(ge=1)]`.
    """
    if isinstance(value, Mapping) and is_dataclass(kind):
        return _from_table(kind, value, f"{key}." if key else "")
    if isinstance(value, Mapping) and get_origin(kind) is dict:
        return {name: validate(get_args(kind)[1], value[name], f"{key}.{name}") for name in value}
    try:
        return msgspec.convert(_plain(value), kind)
    except msgspec.ValidationError:
        from msgspec.inspect import type_info

        raise InputError(
            f"{key or 'it'} must be {_expected(type_info(kind))}, not {value!r:.60}"
        ) from None


def closest(name: object, known: Collection[str]) -> str | None:
    """What a misspelt name was probably meant to be."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(str(name).lower(), known, n=1)), None)


def _from_table(kind: Any, table: Mapping[str, Any], prefix: str) -> Any:
    known = {field.name: field for field in fields(kind)}
    for name in table:
        if name not in known:
            meant = closest(name, known)
            advice = f"did you mean {meant!r}?" if meant else f"the keys are {', '.join(known)}"
            raise InputError(f"unknown key {prefix + name!r}; {advice}")
    for name, field in known.items():
        if name not in table and field.default is field.default_factory is MISSING:
            raise InputError(f"{prefix}{name} is missing")
    return kind(**{name: validate(known[name].type, table[name], prefix + name) for name in table})


def _plain(value: Any) -> Any:
    """NumPy's numbers as Python's."""
    if isinstance(value, bool) or not isinstance(value, Real):
        return value
    return int(value) if isinstance(value, Integral) else float(value)


def _expected(kind: Any) -> str:
    from msgspec import inspect

    match kind:
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType():
            return f"a whole number{_bounds(kind)}"
        case inspect.FloatType():
            return f"a number{_bounds(kind)}"
        case inspect.StrType(max_length=most):
            return f"text of at most {most} characters" if most else "text"
        case inspect.LiteralType(values=choices):
            return f"one of {', '.join(map(str, choices))}"
        case inspect.CollectionType(max_length=most, item_type=entry):
            return f"a list{f' of at most {most} entries' if most else ''}, each {_expected(entry)}"
        case inspect.UnionType(types=kinds):
            return " or ".join(_expected(each) for each in kinds if each != inspect.NoneType())
    return "a table"


def _bounds(number: Any) -> str:
    if number.gt is not None:
        return f" above {number.gt}" + ("" if number.le is None else f" and up to {number.le}")
    if number.ge is None:
        return "" if number.le is None else f" up to {number.le}"
    return f" of at least {number.ge}" if number.le is None else f" from {number.ge} to {number.le}"
