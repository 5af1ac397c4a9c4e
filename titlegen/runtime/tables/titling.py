"""From a user's table to a file of it with titles."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from titlegen.errors import InputError, OptionError
from titlegen.runtime.results import Prediction
from titlegen.runtime.tables.added import title_count
from titlegen.runtime.tables.formats import WRITERS, format_of, write_kept
from titlegen.runtime.tables.kept import KeptTable
from titlegen.runtime.tables.spool import Spool

if TYPE_CHECKING:
    from titlegen.runtime.titler import Titler


def title_file(
    titler: "Titler", table: KeptTable, out: Path, **options: Any
) -> Generator[Prediction, None, None]:
    """Each row's prediction. `out` appears after the last, and not if this is closed sooner."""
    from titlegen.files.locking import sole_writer
    from titlegen.files.replacing import replacing

    if (form := format_of(out)) not in WRITERS:
        raise OptionError(f"a table's name must end in one of {', '.join(WRITERS)}")
    k = title_count(titler, options)
    with closing(Spool[Prediction]()) as done:
        for prediction in titler.stream(table, **options):
            done.append(prediction)
            yield prediction
        with sole_writer(out.resolve(), InputError), replacing(out) as draft:
            write_kept(form, table, k, done.__iter__, draft)
