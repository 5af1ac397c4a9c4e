"""titlegen score"""

from collections.abc import Iterator
from typing import Any

import click

import titlegen
from titlegen.cli import shared_options as shared
from titlegen.cli.grouped_help import GroupedHelp
from titlegen.cli.read_options import read_options
from titlegen.cli.report import print_predictions, read_all, say
from titlegen.cli.search_options import score_options
from titlegen.data.readers import ReadOptions
from titlegen.errors import InputError
from titlegen.runtime.results import UNCALIBRATED, Prediction
from titlegen.titles import Office


@click.command(cls=GroupedHelp)
@click.argument("file", metavar="FILE|-")
@click.option(
    "--title", "titles", multiple=True, required=True, help="A title to score. Repeatable."
)
@shared.model_option
@shared.preset_option
@shared.office_option
@shared.format_option
@read_options
@score_options
def score(
    file: str,
    titles: tuple[str, ...],
    model: str,
    preset: str | None,
    office: Office | None,
    form: str,
    reading: ReadOptions,
    search: dict[str, Any],
) -> None:
    """Rank titles of your own by the model's cost, on the scale of `predict`.

    \b
    Example:
      titlegen score claim.txt --title "An improved racquet" --office us
    """
    titler = titlegen.load(model)
    if not titler.is_calibrated:
        say(UNCALIBRATED)

    def scored() -> Iterator[Prediction]:
        for record in read_all([file], reading):
            try:
                yield titler.score(record, titles, office=office, preset=preset, **search)
            except InputError as error:
                yield Prediction(record.id, claim_number=record.claim_number, error=str(error))

    print_predictions(scored(), form, office, titler.codec.reach)
