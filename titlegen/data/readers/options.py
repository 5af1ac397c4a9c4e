"""What a user may say about how to read a file."""

from dataclasses import dataclass

from titlegen.data.claims import Choice
from titlegen.errors import OptionError

_ROLES = ("claim", "title", "id", "abstract")


@dataclass(frozen=True)
class ReadOptions:
    claim: Choice = None
    """A claim's number, "all", or None for the first live independent claim."""
    claim_column: str | None = None
    title_column: str | None = None
    id_column: str | None = None
    abstract_column: str | None = None
    keep_rows: bool = False
    """Whether a table's records carry their `row`. An empty row then gives a record too."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "claim", parse_choice(self.claim))
        for role in _ROLES:
            if not isinstance(name := getattr(self, f"{role}_column"), str | None):
                raise OptionError(f"{role}_column is a column's name, as text, not {name!r}")

    @property
    def columns(self) -> dict[str, str]:
        """The columns that the user named, by role."""
        return {role: name for role in _ROLES if (name := getattr(self, f"{role}_column"))}


def parse_choice(claim: object) -> Choice:
    if claim is None:
        return None
    written = str(claim).strip().lower().removesuffix(".0")
    if written == "all":
        return "all"
    if written.isdecimal() and len(written) < 10 and int(written) > 0:
        return int(written)
    raise OptionError(f"{claim!r} is neither a claim's number nor 'all'")
