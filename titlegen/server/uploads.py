"""A request's body as a file that lasts as long as the request, and the parts found in it."""

import re
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.requests import Request

from titlegen.data.application import Application
from titlegen.data.readers import ReadOptions, read_records
from titlegen.errors import InputError
from titlegen.server.schemas import FileQuery, Parts

# Windows would read these as a drive, a stream or a device. "-" would be standard input.
_UNSAFE = re.compile(
    r'[\0-\x1f<>:"|?*]|^(?=(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)|[-. ]*$)', re.IGNORECASE
)
_NAME_BYTES = 200


@asynccontextmanager
async def uploaded(request: Request, name: str) -> AsyncIterator[Path]:
    """The file, alone in a private folder that goes with whatever else is put there."""
    if "/" in name or "\\" in name:
        raise InputError("name is the file's own, without a folder; its content is the body")
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise InputError("send the file itself as the body, not a form")
    safe_name = _UNSAFE.sub("_", name).encode()[-_NAME_BYTES:].decode(errors="ignore")
    with tempfile.TemporaryDirectory(prefix="titlegen-") as folder:
        path = Path(folder, safe_name)
        with path.open("wb") as file:
            async for chunk in request.stream():
                file.write(chunk)
        yield path


def first_application(path: Path, query: FileQuery) -> Parts:
    try:
        records = read_records(path, ReadOptions(query.claim, query.claim_column))
        record = next(records, None)
        has_more = next(records, None) is not None
        del records  # Closes the file, which Windows could not otherwise remove.
        if record is None or (record.error and not has_more):
            raise InputError(record.error if record else "the input has no claims")
    except InputError as error:
        message = str(error).removeprefix(f"{path}: ").replace(str(path), query.name)
        raise InputError(message) from None
    found = Application.of(record)
    return Parts(
        claim=found.claim,
        claims=list(found.claims),
        abstract=found.abstract,
        field=found.field,
        claim_number=record.claim_number,
        warnings=[record.error] if record.error else list(record.warnings),
        has_more=has_more,
    )
