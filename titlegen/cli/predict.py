"""titlegen predict"""

import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

import titlegen
from titlegen.cli import first_release
from titlegen.cli import shared_options as shared
from titlegen.cli.destination import choose_format, require_writable
from titlegen.cli.grouped_help import GroupedHelp
from titlegen.cli.inputs import require_present, require_some
from titlegen.cli.output import layout_of
from titlegen.cli.read_options import read_options
from titlegen.cli.report import Tally, conclude, print_laid_out, read_all, say
from titlegen.cli.search_options import search_options
from titlegen.cli.shard import Shard, parse_shard
from titlegen.data.readers import ReadOptions
from titlegen.data.record import Record
from titlegen.errors import OptionError
from titlegen.runtime.results import UNCALIBRATED, Prediction
from titlegen.runtime.streaming import as_they_arrive
from titlegen.runtime.tables import KeptTable
from titlegen.titles import CASES, Case, Office


@click.command(cls=GroupedHelp)
@click.argument("files", metavar="[FILE|-]...", nargs=-1)
@shared.model_option
@shared.preset_option
@click.option(
    "--case",
    type=click.Choice(CASES, case_sensitive=False),
    default="sentence",
    help="The titles' letter case.  [default: sentence]",
)
@shared.office_option
@shared.span_option
@shared.format_option
@click.option(
    "--out",
    metavar="FILE",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    default="-",
    help="Write here, as its name says: .xlsx, .csv, .tsv, .parquet, .jsonl, .json or .txt.  "
    "[default: standard output]",
)
@click.option(
    "--keep-columns", is_flag=True, help="Give the input's own table back, with its titles added."
)
@click.option("--resume", is_flag=True, help="Go on with --out after an interruption.")
@click.option("--overwrite", is_flag=True, help="Replace --out if it exists.")
@click.option(
    "--shard", metavar="I/N", callback=parse_shard, help="Title only every Nth claim, from the Ith."
)
@shared.threads_option
@read_options
@search_options
def predict(
    files: tuple[str, ...],
    model: str,
    preset: str | None,
    case: Case,
    office: Office | None,
    span_categories: bool,
    form: str,
    out: Path,
    keep_columns: bool,
    resume: bool,
    overwrite: bool,
    shard: Shard | None,
    threads: int | None,
    reading: ReadOptions,
    search: dict[str, Any],
) -> None:
    """Propose titles, best first. A lower score is better.

    FILE is a claim, a claims document, a table, a patent-office file, an archive or a folder.

    \b
    Examples:
      titlegen predict claims.docx --preset best --office us
      titlegen predict export.xlsx --keep-columns --out titled.xlsx --resume
    """
    if not files and sys.stdin and sys.stdin.isatty():
        raise click.UsageError("name a file, or - to type a claim")
    if keep_columns and reading.claim == "all":
        raise OptionError("--keep-columns gives one row for each of yours, so choose one --claim")
    files, file = files or ("-",), None if str(out) == "-" else out
    if not file and (resume or overwrite):
        raise OptionError("--resume and --overwrite need --out FILE")
    begun = first_release.format_begun(out) if resume else None
    is_given = click.get_current_context().get_parameter_source("form") != ParameterSource.DEFAULT
    form = choose_format(file, form if is_given else begun, keep_columns)
    if file:
        require_writable(file, files)
        require_present(() if begun else files)  # The first release gave a missing file a row.
    titler = titlegen.load(model, threads=threads)
    options, tally = titler.options(preset, **search), Tally(titler.codec.reach)
    if not titler.is_calibrated:
        say(UNCALIBRATED)
    shown: dict[str, Any] = {"case": case, "office": office, "span_categories": span_categories}
    is_answering = form == "jsonl" and not (file or keep_columns) and _is_pipe(files)

    def stream(records: Iterable[Record]) -> Generator[Prediction, None, None]:
        for group in as_they_arrive(_holding(sys.stdin, records)) if is_answering else [records]:
            yield from titler.stream(group, preset=preset, **shown, **search)

    records = read_all(files, replace(reading, keep_rows=keep_columns))
    if file or keep_columns:
        records = require_some(records, files)
    if shard:
        records = shard.take(records, files)
    with ExitStack() as stack:
        table = stack.enter_context(KeptTable(records)) if keep_columns else None
        records = records if table is None else iter(table)

        def predictions(records: Iterable[Record]) -> Iterator[Prediction]:
            return stack.enter_context(closing(stream(records)))  # Closing stops its threads.

        if file:
            from titlegen.cli.saving import left_to_model, results_file, settings_of

            settings = settings_of(model, options, {"shard": shard, **shown})
            defaulted = left_to_model(options, search)
            results = results_file(file, form, table, options.k, settings, defaulted, tally)
            tally = results.fill(records, predictions, resume, overwrite)
        else:
            print_laid_out(predictions(records), layout_of(form, table, options.k), tally)
    if tally.claims or not shard:
        conclude(tally, office, summarises=bool(file) or tally.claims > 1)


def _is_pipe(files: tuple[str, ...]) -> bool:
    return files == ("-",) and bool(sys.stdin) and not sys.stdin.seekable()


def _holding(stdin: object, records: Iterable[Record]) -> Iterator[Record]:
    """Python aborts if, on its way out, it closes a stream that a thread is waiting on."""
    yield from records
