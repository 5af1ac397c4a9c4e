"""How a search option is declared, and how a value for it is checked."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Meta

from titlegen.data.words import is_word, title_words
from titlegen.errors import InputError, OptionError
from titlegen.validation import validate

_LONGEST_TEXT = 1000
_LONGEST_LIST = 1000
_LARGEST_WEIGHT = 1_000_000


@dataclass(frozen=True)
class Spec:
    kind: type
    help: str
    least: float | None = 0
    most: float | None = 1000
    positive: bool = False
    choices: Sequence[str] = ()
    searches: Sequence[str] = ()
    """The searches that the option fits. Empty means all."""
    metavar: str | None = None
    takes_functions: bool = False

    def clean(self, name: str, value: Any) -> Any:
        """`value` in its plain type, or an `OptionError` that says what was expected."""
        if self.kind is not tuple:
            return self._clean_one(name, value)
        entries = value if isinstance(value, list | tuple | set | frozenset) else [value]
        if len(entries) > _LONGEST_LIST:
            raise OptionError(f"{flag(name)} takes at most {_LONGEST_LIST} entries")
        return tuple(dict.fromkeys(self._clean_one(name, entry) for entry in entries))

    def _clean_one(self, name: str, value: Any) -> Any:
        if self.takes_functions and callable(value):
            return value
        try:
            return validate(self._annotation, value, flag(name))
        except InputError as error:
            raise OptionError(str(error)) from None

    @cached_property
    def _annotation(self) -> Any:
        if self.choices:
            return Literal[tuple(self.choices)]
        if self.kind in (str, tuple):
            return Annotated[str, Meta(max_length=_LONGEST_TEXT)]
        bounds = Meta(gt=0, le=self.most) if self.positive else Meta(ge=self.least, le=self.most)
        return bool if self.kind is bool else Annotated[self.kind, bounds]


def option(default: Any, kind: type, help: str, **limits: Any) -> Any:
    return field(default=default, metadata={"spec": Spec(kind, help, **limits)})


def flag(name: str) -> str:
    return "-k" if name == "k" else "--" + name.replace("_", "-")


def phrase(name: str, text: str) -> tuple[str, ...]:
    """The words of a prefix, or of a required or banned phrase."""
    if text.strip() == ",":
        return (",",)
    # It is read as the middle of a title, where the "12" of "12 A fuse" is no claim's number.
    words = title_words(f"start {text.strip(' /')} end")[1:-1]
    if not is_word(text) or not any(map(is_word, words)):
        raise OptionError(f"{flag(name)} {text!r:.60} holds no word")
    if words[0] == ",":
        del words[0]
    if words[-1] == "," and name != "prefix":
        del words[-1]
    if name == "ban" and "," in words:
        raise OptionError(f"--ban {text!r:.60} reads as a list: give each entry its own --ban")
    return tuple(words)


def name_of(choice: object) -> str:
    """What messages and pictures call an option's value, which may be the user's function."""
    return getattr(choice, "__name__", type(choice).__name__) if callable(choice) else str(choice)


def weighted(entry: str) -> tuple[str, float | None]:
    """Split "NAME[:weight]". A colon that a path separator follows is part of the name."""
    name, colon, tail = entry.rpartition(":")
    if entry and (not colon or "/" in tail or "\\" in tail):
        return entry, None
    try:
        if name and 0 <= float(tail) <= _LARGEST_WEIGHT:
            return name, float(tail)
    except ValueError:
        pass
    raise OptionError(
        f"--rerank must be NAME or NAME:WEIGHT with a weight from 0 to {_LARGEST_WEIGHT}, "
        f"not {entry!r:.60}"
    )
