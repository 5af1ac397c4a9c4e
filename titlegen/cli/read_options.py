"""The options of every command that reads claims."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from titlegen.data.claims import Choice
from titlegen.data.readers.options import ReadOptions, parse_choice
from titlegen.errors import OptionError


def read_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options, and pass them to `command` as one `reading: ReadOptions`."""

    @click.option(
        "--claim",
        metavar="N|all",
        callback=_choice,
        help="Which claim of a set to read.  [default: the first live independent claim]",
    )
    @click.option("--claim-column", metavar="NAME", help="The table's column of claims.")
    @click.option("--abstract-column", metavar="NAME", help="The table's column of abstracts.")
    @click.option("--title-column", metavar="NAME", help="The table's column of titles.")
    @click.option("--id-column", metavar="NAME", help="The table's column of ids.")
    @wraps(command)
    def with_reading(
        *args: Any,
        claim: Choice,
        claim_column: str | None,
        title_column: str | None,
        id_column: str | None,
        abstract_column: str | None,
        **kwargs: Any,
    ) -> Any:
        reading = ReadOptions(claim, claim_column, title_column, id_column, abstract_column)
        return command(*args, reading=reading, **kwargs)

    return with_reading


def _choice(context: click.Context, option: click.Parameter, value: str | None) -> Choice:
    try:
        return parse_choice(value)
    except OptionError as error:
        raise click.BadParameter(str(error)) from error
