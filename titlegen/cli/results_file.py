"""`predict --out`: a file of results that a later run can go on with.

A journal beside the file gets a line for each window of claims, before the window is written.
So resuming needs no parser for any format: it keeps the whole windows, and does the rest again.
"""

import io
import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from itertools import chain, islice, tee
from pathlib import Path
from typing import IO, Any, NamedTuple

from titlegen.cli.output import CSV_HEADER, FORMATS, heading
from titlegen.cli.report import Tally, say, with_progress
from titlegen.data.record import Record
from titlegen.errors import InputError
from titlegen.files.locking import sole_writer
from titlegen.runtime.results import Prediction
from titlegen.runtime.titler import WINDOW

Predict = Callable[[Iterator[Record]], Iterator[Prediction]]


class _Entry(NamedTuple):
    """A line of the journal. The first line holds the settings instead."""

    input_checksum: int
    size: int
    checksum: int
    tally: dict[str, Any]


class _Start(NamedTuple):
    """Where a run takes up the file and the journal, in bytes."""

    file: int = 0
    journal: int = 0
    drops_rest: bool = True
    """If not, the file may go on with rows that no journal vouches for."""


@dataclass
class ResultsFile:
    path: Path
    form: str
    settings: Mapping[str, Any]
    """All that decides the results apart from the claims, under the names that users know."""
    tally: Tally
    """Of the whole file, earlier runs included."""

    def fill(
        self, records: Iterator[Record], predict: Predict, resume: bool, overwrite: bool
    ) -> None:
        place = self.path.resolve()
        journal_path = place.with_name(f".{place.name}.progress")
        with sole_writer(place, InputError):
            start, is_used = _Start(), place.exists() and place.stat().st_size > 0
            if is_used and resume:
                lines = journal_path.open("rb") if journal_path.exists() else io.BytesIO()
                with place.open("rb") as file, lines:
                    start, records = self._skip_done(records, file, lines)
                say(f"Resuming at claim {self.tally.claims + 1:,}; later rows are done again.")
            elif is_used and not overwrite:
                raise InputError(
                    f"{self.path} exists; add --resume to go on with it, "
                    "or --overwrite to replace it"
                )
            windows = self._windows(records, predict, is_new=not start.file)
            first = list(islice(windows, 1))  # A search may yet refuse its options.
            try:
                with place.open("a+b") as file, journal_path.open("ab") as journal:
                    self._write(chain(first, windows), start, file, journal)
            except OSError as error:
                raise InputError(
                    f"can't write {self.path}: {error.strerror}; "
                    "once that is mended, --resume goes on"
                ) from None

    def _skip_done(
        self, records: Iterator[Record], file: IO[bytes], journal: IO[bytes]
    ) -> tuple[_Start, Iterator[Record]]:
        start = _Start(drops_rest=False)
        for number, line in enumerate(journal):
            try:
                fields = json.loads(line[: line.rindex(b"\n")])
            except ValueError:  # The run stopped in this line.
                break
            if number == 0:
                self._require_same_settings(fields)
                continue
            entry = _Entry(*fields)
            done = list(islice(records, entry.tally["claims"] - self.tally.claims))
            if _checksum(done) != entry.input_checksum:
                raise self._refusal("the input's claims or their ids changed")
            if len(text := file.read(entry.size)) < entry.size:
                return start._replace(drops_rest=True), chain(done, records)
            if zlib.crc32(text) != entry.checksum:
                raise self._refusal("it was edited")
            start, self.tally = _Start(file.tell(), journal.tell(), False), Tally(**entry.tally)
        return start, records

    def _require_same_settings(self, saved: Mapping[str, Any]) -> None:
        own = json.loads(json.dumps(self.settings))
        if changed := [name for name, value in saved.items() if own.get(name) != value]:
            raise self._refusal(f"{', '.join(changed)} changed")

    def _windows(
        self, records: Iterator[Record], predict: Predict, is_new: bool
    ) -> Iterator[tuple[_Entry, bytes]]:
        """The same windows as the model's, so that a resumed run gets the very same scores."""
        asked, answered = tee(records)
        predictions = with_progress(predict(asked))
        lines = [CSV_HEADER] if self.form == "csv" and is_new else []
        while (window := list(islice(predictions, WINDOW))) or lines:
            for prediction in window:
                lines += [""] * (self.form == "text" and self.tally.claims > 0)
                lines += FORMATS[self.form](prediction)
                for warning in prediction.warnings:
                    say(f"Warning: {heading(prediction)}: {warning}")
                self.tally.add(prediction)
            text, lines = "\n".join([*lines, ""]).encode(errors="replace"), []
            read = _checksum(islice(answered, len(window)))
            yield _Entry(read, len(text), zlib.crc32(text), asdict(self.tally)), text

    def _write(
        self,
        windows: Iterable[tuple[_Entry, bytes]],
        start: _Start,
        file: IO[bytes],
        journal: IO[bytes],
    ) -> None:
        if start.drops_rest:
            file.truncate(start.file)
        file.seek(start.file)
        journal.truncate(start.journal)
        heads = [] if start.journal else [self.settings]
        for entry, text in windows:
            if not text.startswith(present := file.read(len(text))):
                raise self._refusal("it holds other results than this command gives")
            journal.writelines(f"{json.dumps(line)}\n".encode() for line in [*heads, entry])
            journal.flush()
            file.write(text[len(present) :])
            file.flush()
            heads = []
        if file.read(1):
            raise self._refusal("it holds more than this command gives")

    def _refusal(self, cause: str) -> InputError:
        return InputError(f"can't resume {self.path}: {cause}; name another --out")


def _checksum(records: Iterable[Record]) -> int:
    read = [(r.id, r.claim, r.claim_number, r.other_claims, r.error) for r in records]
    return zlib.crc32(ascii(read).encode())
