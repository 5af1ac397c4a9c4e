"""One claim of a set, as it was written."""

from typing import NamedTuple


class Claim(NamedTuple):
    number: int | None
    text: str
    last: int | None = None
    """Where a range such as "1-20. (canceled)" ends."""
    is_guessed: bool = False
    """Its number was lost or damaged."""
    has_aside: bool = False
    """Sentences after it were left out, though no label called them a note."""
