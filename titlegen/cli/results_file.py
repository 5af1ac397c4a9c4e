"""`predict --out`: a file of lines that a later run can go on with."""

import json
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import asdict, dataclass, field
from itertools import chain, islice, tee
from pathlib import Path
from typing import IO, NamedTuple

from titlegen.cli import first_release
from titlegen.cli.journal import (
    Entry,
    Settings,
    input_checksum,
    journal_line,
    journal_path,
    read_journal,
)
from titlegen.cli.output import Layout
from titlegen.cli.report import Tally, say, say_warnings, with_progress
from titlegen.data.record import Record
from titlegen.errors import InputError
from titlegen.files.locking import sole_writer
from titlegen.runtime.results import Prediction
from titlegen.runtime.titler import WINDOW

Predict = Callable[[Iterator[Record]], Iterator[Prediction]]


class _Start(NamedTuple):
    """Where a run takes up the file and the journal, in bytes."""

    file: int = 0
    journal: int = 0
    drops_rest: bool = True
    """If not, the file may go on with rows that no journal vouches for."""
    has_settings: bool = False
    """Whether the journal's last settings are this run's."""


@dataclass
class ResultsFile:
    path: Path
    layout: Layout
    settings: Settings
    defaulted: Collection[str]
    """The settings that the user left to the model."""
    tally: Tally
    """Of the whole file, earlier runs included."""
    _upgraded: set[str] = field(default_factory=set, init=False)

    @property
    def lines(self) -> Path:
        return self.path.resolve()

    def fill(
        self, records: Iterator[Record], predict: Predict, resume: bool, overwrite: bool
    ) -> Tally:
        with sole_writer(self.path.resolve(), InputError):
            if not (resume or overwrite) and (is_used(self.path) or is_used(self.lines)):
                state = "exists" if is_used(self.path) else "is unfinished"
                raise InputError(
                    f"{self.path} {state}; add --resume to go on with it, "
                    "or --overwrite to replace it"
                )
            try:
                self._fill(records, predict, resume)
            except OSError as error:
                raise InputError(
                    f"can't write {self.path}: {error.strerror}; "
                    "once that is mended, --resume goes on"
                ) from None
            except KeyboardInterrupt:
                say("Interrupted. The same command with --resume goes on.")
                raise
        return self.tally

    def _fill(self, records: Iterator[Record], predict: Predict, resume: bool) -> None:
        start = _Start()
        if resume and is_used(self.lines):
            with self.lines.open("rb") as file:
                start, records = self._skip_done(records, file)
            say(f"Resuming at claim {self.tally.claims + 1:,}; later rows are done again.")
        if self._upgraded:
            changed = "; ".join(sorted(self._upgraded))
            say(f"Warning: the rows of an earlier release are kept. Changed since: {changed}.")
        windows = self._windows(records, predict, is_new=not start.file)
        first = list(islice(windows, 1))  # A search may yet refuse its options.
        with self.lines.open("a+b") as file, journal_path(self.path).open("ab") as journal:
            self._write(chain(first, windows), start, file, journal)

    def _skip_done(
        self, records: Iterator[Record], file: IO[bytes]
    ) -> tuple[_Start, Iterator[Record]]:
        start, is_own = _Start(drops_rest=False), True
        for entry, end in read_journal(self.path):
            if not isinstance(entry, Entry):
                self._require_settings(entry)
                is_own = not first_release.wrote(entry)
                continue
            done = list(islice(records, entry.tally["claims"] - self.tally.claims))
            if is_own:
                self._require_input(done, entry)
            if len(text := file.read(entry.size)) < entry.size:
                return start._replace(drops_rest=True), chain(done, records)
            if zlib.crc32(text) != entry.checksum:
                raise self._refusal("it was edited")
            if not is_own:
                self._require_earlier_input(done, entry, text)
            start = _Start(file.tell(), end, drops_rest=False, has_settings=is_own)
            self.tally = Tally(**entry.tally)
        return start, records

    def _require_settings(self, saved: Settings) -> None:
        own = json.loads(json.dumps(self.settings))
        changed = [name for name, value in saved.items() if own.get(name) != value]
        if first_release.wrote(saved):
            upgraded = {
                name
                for name in changed
                if first_release.is_upgrade(name, saved[name], own, self.defaulted)
            }
            self._upgraded |= upgraded
            changed = [name for name in changed if name not in upgraded]
            changed += ["--keep-columns"] * bool(own["--keep-columns"])
        if changed:
            raise self._refusal(f"{', '.join(changed)} changed")

    def _require_input(self, done: list[Record], entry: Entry) -> None:
        if input_checksum(done) != entry.input_checksum:
            raise self._refusal("the input's claims or their ids changed")

    def _require_earlier_input(self, done: list[Record], entry: Entry, text: bytes) -> None:
        if first_release.input_checksum(done) == entry.input_checksum:
            return
        is_whole = len(done) == entry.tally["claims"] - self.tally.claims
        if not (is_whole and first_release.has_ids(text, done, self.layout)):
            raise self._refusal("the input's claims or their ids changed")
        self._upgraded.add("some claims or how they are read")

    def _windows(
        self, records: Iterator[Record], predict: Predict, is_new: bool
    ) -> Iterator[tuple[Entry, bytes]]:
        """The same windows as the model's, so that a resumed run gets the very same scores."""
        asked, answered = tee(records)
        predictions = with_progress(predict(asked))
        lines = [self.layout.header] if is_new and self.layout.header is not None else []
        while (window := list(islice(predictions, WINDOW))) or lines:
            for prediction in window:
                lines.append(self.layout.text(prediction, self.tally.claims))
                say_warnings(prediction)
                self.tally.add(prediction)
            text, lines = "\n".join([*lines, ""]).encode(errors="replace"), []
            read = input_checksum(islice(answered, len(window)))
            yield Entry(read, len(text), zlib.crc32(text), asdict(self.tally)), text

    def _write(
        self,
        windows: Iterable[tuple[Entry, bytes]],
        start: _Start,
        file: IO[bytes],
        journal: IO[bytes],
    ) -> None:
        if start.drops_rest:
            file.truncate(start.file)
        file.seek(start.file)
        journal.truncate(start.journal)
        head = b"" if start.has_settings else journal_line(self.settings)
        for entry, text in windows:
            if not text.startswith(present := file.read(len(text))):
                raise self._refusal("it holds other results than this command gives")
            journal.write(head + journal_line(entry))
            journal.flush()
            file.write(text[len(present) :])
            file.flush()
            head = b""
        if file.read(1):
            raise self._refusal("it holds more than this command gives")

    def _refusal(self, cause: str) -> InputError:
        return InputError(f"can't resume {self.path}: {cause}; name another --out")


def is_used(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0
