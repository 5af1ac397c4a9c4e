"""The file that a call of `predict` fills, and the settings that it may be resumed with."""

from collections.abc import Collection, Mapping
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from titlegen.cli.journal import VERSION, Settings
from titlegen.cli.output import LAYOUTS, layout_of
from titlegen.cli.report import Tally
from titlegen.cli.results_file import ResultsFile
from titlegen.cli.whole_file import WholeFile
from titlegen.runtime.bundle import Bundle
from titlegen.runtime.parts import other_bundles
from titlegen.runtime.tables import KeptTable
from titlegen.runtime.tables.formats import write_kept, write_listed
from titlegen.search import SearchOptions
from titlegen.search.fields import flag

_NO_MODEL_SETS = {"k", "prefix", "require", "ban"}


def settings_of(model: str, options: SearchOptions, others: Mapping[str, Any]) -> Settings:
    settings = {flag(name): value for name, value in {**others, **asdict(options)}.items()}
    bundles = {f"the bundle {name}": other for name, other in other_bundles(options).items()}
    for name, bundle in {"the model": Bundle.open(model), **bundles}.items():
        settings[name] = bundle.checksums, bundle.manifest.codec
    return settings


def left_to_model(options: SearchOptions, given: Collection[str]) -> set[str]:
    return {flag(name) for name in asdict(options).keys() - {*given, *_NO_MODEL_SETS}}


def results_file(
    out: Path,
    form: str,
    table: KeptTable | None,
    k: int,
    settings: Settings,
    defaulted: Collection[str],
    tally: Tally,
) -> ResultsFile:
    columns = False if table is None else [*table.columns, *table.added(k, False).columns]
    settings = {"--format": form, "--keep-columns": columns, **settings, **VERSION}
    if form in LAYOUTS:
        return ResultsFile(out, layout_of(form, table, k), settings, defaulted, tally)
    convert = partial(write_listed, form) if table is None else partial(write_kept, form, table, k)
    return WholeFile(out, LAYOUTS["jsonl"], settings, defaulted, tally, convert)
