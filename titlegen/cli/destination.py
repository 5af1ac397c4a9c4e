"""What `predict --out` may be, and which format it gets."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

from titlegen.errors import OptionError, needs_full_install
from titlegen.runtime.tables.formats import WRITERS, format_of

_BINARY = "xlsx", "parquet"
_NEVER = "xls", "docx", "pdf", "zip", "gz", "xz"
"""Whatever `--format` says, since text under these names would open nowhere."""


def choose_format(out: Path | None, given: str | None, keep_columns: bool) -> str:
    named = format_of(out) if out else ""
    if given and named in _BINARY:
        raise OptionError(f"--format {given} is plain text, which a .{named} file is not")
    if named in _NEVER or not (given or named in ("", "text", *WRITERS)):
        endings = ", ".join(f".{form}" for form in WRITERS)
        other = "" if named in _NEVER else ", or give --format"
        raise OptionError(f"--out can't write .{named}; end its name in {endings} or .txt{other}")
    if named == "parquet":
        with needs_full_install("Parquet"):  # Now, and not once every claim is titled.
            import_module("pyarrow")
    if keep_columns and (given or named) == "text":
        raise OptionError("--keep-columns writes a table, such as .xlsx or .csv, and text is none")
    return given or named or ("csv" if keep_columns else "text")


def require_writable(out: Path, files: Iterable[str]) -> None:
    if out.exists() and not out.is_file():
        raise OptionError(f"--out must be a regular file, and {out} is not")
    for file in map(Path, files):
        if file.is_dir() and out.resolve().is_relative_to(file.resolve()):
            raise OptionError(f"--out is inside {file}, so it would be read as claims")
        if file.is_file() and out.exists() and out.samefile(file):
            raise OptionError("--out would overwrite an input")
