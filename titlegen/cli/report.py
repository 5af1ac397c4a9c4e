"""Printing a run: results to standard output; progress, warnings and counts to standard error."""

import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

import click

from titlegen.cli.output import LAYOUTS, Layout, heading
from titlegen.cli.safe_text import for_terminal
from titlegen.data.readers import ReadOptions, read_records
from titlegen.data.record import Record, shown_name
from titlegen.errors import InputError
from titlegen.runtime.results import LOW_CONFIDENCE, Prediction, has_low_confidence
from titlegen.titles import UNCHECKED, Office

_TOO_FEW_FOR_A_BAR = 20


def read_all(files: Iterable[str], reading: ReadOptions) -> Iterator[Record]:
    """The files' records. A file that can't be read gives one with an error, and stops no other."""
    for file in files:
        try:
            yield from read_records(file, reading)
        except InputError as error:
            cause = str(error).removeprefix(f"{shown_name(file)}: ")
            if len(file.split()) > 3 and not os.path.lexists(file):
                cause += "; a claim's own text goes in a file or on standard input"
            yield Record(file, error=cause)


def with_progress(
    predictions: Iterator[Prediction], total: int | None = None
) -> Iterator[Prediction]:
    yield from islice(predictions, _TOO_FEW_FOR_A_BAR)
    for following in predictions:  # Runs once, and only if there are more.
        from tqdm import tqdm

        rest = chain([following], predictions)
        yield from tqdm(
            rest, total=total, initial=_TOO_FEW_FOR_A_BAR, unit=" claims", leave=False, disable=None
        )


def say(line: str) -> None:
    click.echo(for_terminal(line), err=True)


def say_warnings(prediction: Prediction) -> None:
    for warning in prediction.warnings:
        say(f"Warning: {heading(prediction)}: {warning}")


@dataclass
class Tally:
    reach: str = ""
    """How much of a claim the model reads."""
    claims: int = 0
    cut: int = 0
    failed: int = 0
    first_error: str = ""
    rated: int = 0
    """Titles that have a confidence."""
    doubtful: int = 0

    def add(self, prediction: Prediction) -> None:
        self.claims += 1
        self.cut += prediction.is_cut
        self.rated += prediction.confidence is not None
        self.doubtful += has_low_confidence(prediction)
        if prediction.error:
            self.failed += 1
            self.first_error = self.first_error or f"{heading(prediction)}: {prediction.error}"

    def summary(self) -> str:
        counts = [_counted(self.claims, "row"), _counted(self.failed, "error")]
        if self.rated:
            counts += [f"{_counted(self.doubtful, 'title')} of low confidence (< {LOW_CONFIDENCE})"]
        return f"{', '.join(counts)}."

    def close(self, summarises: bool = False) -> None:
        """Say how many claims were cut, and fail if any had an error."""
        if self.cut:
            claims = "1 claim was" if self.cut == 1 else f"{self.cut:,} claims were"
            say(f"{claims} cut to the first {self.reach}, which the model reads.")
        if summarises:
            say(self.summary())
        if self.failed and self.claims > 1:
            count = f"{self.failed:,} of {self.claims:,} claims got no title"
            raise InputError(f"{count}; the first is {self.first_error}")
        if self.failed:
            raise InputError(self.first_error)
        if not self.claims:
            raise InputError("the input has no claims")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def print_predictions(
    predictions: Iterator[Prediction], form: str, office: Office | None, reach: str
) -> None:
    tally = Tally(reach)
    print_laid_out(predictions, LAYOUTS[form], tally)
    conclude(tally, office, summarises=False)


def print_laid_out(predictions: Iterator[Prediction], layout: Layout, tally: Tally) -> None:
    if sys.stdout is None:
        raise InputError("standard output is closed, so the titles would be lost")
    head = list(islice(predictions, 1))  # A search may yet refuse its options.
    if layout is LAYOUTS["text"] and head and head[0].error:
        head += islice(predictions, 1)
        if len(head) == 1:  # The error is the command's own, and is said once.
            tally.add(head.pop())
    if layout.header is not None:
        _print(layout.header)
    predictions = chain(head, predictions)
    # On a terminal the results are their own progress, and a bar would be drawn among them.
    for prediction in predictions if sys.stdout.isatty() else with_progress(predictions):
        _print(layout.text(prediction, tally.claims))
        say_warnings(prediction)
        tally.add(prediction)


def conclude(tally: Tally, office: Office | None, summarises: bool) -> None:
    if office and tally.failed < tally.claims:
        say(UNCHECKED[office])
    tally.close(summarises)


def _print(text: str) -> None:
    """A kept cell may hold anything. A file gets it whole, and a terminal doesn't act on it."""
    if sys.stdout.isatty():
        text = "\n".join(map(for_terminal, text.split("\n")))
    click.echo(text, color=True)
