"""Which of the two distributions this is: titlegen, or titlegen-lite."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from importlib.metadata import Distribution


def installed() -> "Distribution":
    from importlib.metadata import distribution, distributions

    return next(iter(distributions(name="titlegen-lite")), None) or distribution("titlegen")
