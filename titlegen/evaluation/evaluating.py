"""`titlegen.evaluate`"""

import os
from pathlib import Path
from typing import Any

from titlegen.errors import InputError
from titlegen.evaluation.report import compare_with_preamble
from titlegen.evaluation.trial import titled_pairs
from titlegen.runtime.given import split_reading
from titlegen.runtime.titler import Titler, load


def evaluate(
    model: Titler | str | os.PathLike[str], pairs: Any, /, **options: Any
) -> list[dict[str, Any]]:
    """The rows of `titlegen evaluate --format jsonl`.

    `pairs` is a file, a DataFrame, or records, mappings or `(claim, title)` tuples.
    """
    titler = model if isinstance(model, Titler) else load(model)
    name = model if model is not titler else titler.reference.name if titler.reference else "model"
    reading, options = split_reading(options)
    records = titled_pairs(Path(pairs) if isinstance(pairs, str) else pairs, reading)
    if not records:
        raise InputError("there are no titles to compare with; title_column can name them")
    proposals = [list(map(str, found)) for found in titler.stream(records, **options)]
    return [row.to_dict() for row in compare_with_preamble(str(name), records, proposals)]
