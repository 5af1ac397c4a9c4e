"""titlegen evaluate"""

import json
import random
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from typing import Any

import click

import titlegen
from titlegen.cli import shared_options as shared
from titlegen.cli.grouped_help import GroupedHelp
from titlegen.cli.pairs import aligned, read_pairs
from titlegen.cli.read_options import read_options
from titlegen.cli.report import Tally, with_progress
from titlegen.cli.safe_text import for_terminal
from titlegen.cli.search_options import search_options
from titlegen.data.normalise import normalise
from titlegen.data.readers import ReadOptions
from titlegen.data.record import Record
from titlegen.evaluation.report import Row, compare_with_preamble


@click.command(cls=GroupedHelp)
@click.argument("file", metavar="FILE|-")
@shared.model_option
@shared.preset_option
@shared.span_option
@click.option(
    "--examples",
    metavar="N",
    type=click.IntRange(0),
    default=3,
    help="Claims to show with their actual and predicted titles.  [default: 3]",
)
@shared.table_format_option
@shared.threads_option
@read_options
@search_options
def evaluate(
    file: str,
    model: str,
    preset: str | None,
    span_categories: bool,
    examples: int,
    form: str,
    threads: int | None,
    reading: ReadOptions,
    search: dict[str, Any],
) -> None:
    """Measure a model against real titles, beside the rule of copying the claim's preamble.

    \b
    Example:
      titlegen evaluate pairs.csv --preset best
    """
    titler = titlegen.load(model, threads=threads)
    k = titler.options(preset, **search).k
    tally, proposals = Tally(titler.codec.reach), []
    pairs = read_pairs(file, reading, tally)
    predictions = titler.stream(pairs, preset=preset, span_categories=span_categories, **search)
    for prediction in with_progress(predictions, len(pairs)):
        tally.add(prediction)
        proposals.append(list(map(str, prediction)))
    rows = compare_with_preamble(model, pairs, proposals)
    if form == "jsonl":
        lines = [json.dumps(row.to_dict()) for row in rows]
    else:
        lines = [*_table(rows, k), *_examples(pairs, proposals, examples)]
    click.echo("\n".join(map(for_terminal, lines)))
    tally.close()


def _table(rows: Sequence[Row], k: int) -> Iterator[str]:
    figures = ("ROUGE-1", "ROUGE-2", "ROUGE-L", "BLEU", f"best of {k}", "distinct")
    table: list[tuple[str, ...]] = [("", "slice", "claims", *figures)]
    for system, label, quality in rows:
        count, *scores = astuple(quality)
        table.append((system, label, f"{count:,}", *(f"{score:.1f}" for score in scores)))
    return aligned(table, names=2)


def _examples(
    pairs: Sequence[Record], proposals: Sequence[Sequence[str]], count: int
) -> Iterator[str]:
    for row in sorted(random.Random(0).sample(range(len(pairs)), min(count, len(pairs)))):
        yield ""
        yield f"claim:     {textwrap.shorten(normalise(pairs[row].claim), 88, placeholder='…')}"
        yield f"actual:    {pairs[row].title}"
        yield f"predicted: {next(iter(proposals[row]), '')}"
