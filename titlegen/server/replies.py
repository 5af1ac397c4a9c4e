"""The JSON that the server answers with, and what it logs of its own faults."""

import json
import logging
import sys
import traceback
from typing import Any

from starlette.responses import JSONResponse

FAULT = "titlegen failed, through no fault of the input; its terminal says where"


class Reply(JSONResponse):
    def render(self, content: Any) -> bytes:
        return json.dumps(content).encode()  # As in a JSONL line, half a surrogate pair survives.


def refusal(status: int, message: str, **headers: str) -> Reply:
    return Reply({"error": message}, status, headers)


def disk_trouble(error: OSError) -> str:
    return f"titlegen can't use its own disk: {error.strerror or type(error).__name__}"


def report_fault(error: BaseException) -> None:
    """Where it happened, without the message, which may quote a claim."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    print(f"Traceback (most recent call last):\n{frames}{type(error).__name__}", file=sys.stderr)


def silence_libraries() -> None:
    """Their warnings quote the files that they read."""
    logging.captureWarnings(True)
    logging.getLogger().handlers = [logging.NullHandler()]
