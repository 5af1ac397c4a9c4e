from dataclasses import dataclass, field
from typing import Annotated, Literal

import numpy as np
import pytest
from msgspec import Meta

from titlegen.errors import InputError
from titlegen.validation import validate

Share = Annotated[float, Meta(gt=0, le=1)]
Words = Annotated[tuple[Annotated[str, Meta(max_length=3)], ...], Meta(max_length=2)]


@dataclass
class Inner:
    size: Annotated[int, Meta(ge=1)]
    shares: dict[str, Share] = field(default_factory=dict)


@dataclass
class Outer:
    inner: Inner


@pytest.mark.parametrize(
    ("kind", "value", "plain"),
    [
        (int, np.int64(3), 3),
        (Share, np.float32(0.5), 0.5),
        (Share, 1, 1.0),
        (int | None, None, None),
        (Words, ["a", "b"], ("a", "b")),
        (Outer, {"inner": {"size": 2, "shares": {"a": 1}}}, Outer(Inner(2, {"a": 1.0}))),
    ],
)
def test_a_value_comes_back_in_its_plain_type(kind, value, plain):
    assert repr(validate(kind, value)) == repr(plain)


@pytest.mark.parametrize(
    ("kind", "value", "expected"),
    [
        (int, True, "a whole number"),
        (int | None, 5.0, "a whole number"),
        (bool, 1, "true or false"),
        (Share, float("nan"), "a number above 0 and up to 1"),
        (Share, 10**400, "a number above 0 and up to 1"),
        (Annotated[int, Meta(ge=1, le=9)], 10**30, "a whole number from 1 to 9"),
        (Literal["a", "b"], "c", "one of a, b"),
        (Words, ["long"], "a list of at most 2 entries, each text of at most 3 characters"),
        (Outer, [], "a table"),
    ],
)
def test_a_wrong_value_is_named_with_what_was_expected(kind, value, expected):
    with pytest.raises(InputError, match=f"^key must be {expected}, not "):
        validate(kind, value, "key")


@pytest.mark.parametrize(
    ("inner", "message"),
    [
        ({}, "inner.size is missing"),
        ({"size": 0}, "inner.size must be a whole number of at least 1, not 0"),
        ({"Sise": 1}, "unknown key 'inner.Sise'; did you mean 'size'?"),
        ({"x": 1}, "unknown key 'inner.x'; the keys are size, shares"),
        (
            {"size": 1, "shares": {"a": "all"}},
            "inner.shares.a must be a number above 0 and up to 1, not 'all'",
        ),
    ],
)
def test_a_fault_in_a_table_is_named_by_its_whole_key(inner, message):
    with pytest.raises(InputError) as caught:
        validate(Outer, {"inner": inner})
    assert str(caught.value) == message
