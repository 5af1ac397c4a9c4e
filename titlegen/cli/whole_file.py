"""`predict --out` in a format that can't be added to: a workbook, Parquet or one JSON array."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from titlegen.cli.journal import Entry, journal_path, read_journal
from titlegen.cli.report import Tally, say
from titlegen.cli.results_file import Predict, ResultsFile, is_used
from titlegen.data.record import Record
from titlegen.files.replacing import replacing
from titlegen.runtime.results import Prediction, from_dict
from titlegen.runtime.tables.table import Passes

Convert = Callable[[Passes, Path], None]


@dataclass
class WholeFile(ResultsFile):
    """The results gather in a hidden JSONL file, which becomes the user's at the end."""

    convert: Convert

    @property
    def lines(self) -> Path:
        return journal_path(self.path).with_suffix(".unfinished")

    def _fill(self, records: Iterator[Record], predict: Predict, resume: bool) -> None:
        if resume and is_used(self.path) and not self.lines.exists():
            self._require_finished(records)
            return
        super()._fill(records, predict, resume)
        with replacing(self.path) as draft:
            self.convert(self._predictions, draft)
        self.lines.unlink()

    def _predictions(self) -> Iterator[Prediction]:
        with self.lines.open("rb") as file:
            yield from (from_dict(json.loads(line)) for line in file)

    def _require_finished(self, records: Iterator[Record]) -> None:
        """It is left alone, since its user may have worked in it."""
        for entry, _ in read_journal(self.path):
            if isinstance(entry, Entry):
                count = entry.tally["claims"] - self.tally.claims
                self._require_input(list(islice(records, count)), entry)
                self.tally = Tally(**entry.tally)
            else:
                self._require_settings(entry)
        if next(records, None):
            raise self._refusal("it is finished, and not known to hold all of these claims")
        say(f"{self.path} is finished already.")
