"""A table is titled in a process of its own, whose lines are passed on as they come.

There it can't hold Python's lock against a single claim, and it can be ended at any moment.
"""

import json
import sys
from pathlib import Path

import anyio
from anyio.streams.buffered import BufferedByteReceiveStream
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from titlegen.server.replies import FAULT, refusal
from titlegen.server.schemas import TableQuery
from titlegen.server.uploads import uploaded

LINES = "application/x-ndjson"
_WORKER = (sys.executable, "-P", "-m", "titlegen.server.table_worker")
_LONGEST_FIRST_LINE = 1 << 26


class TitledTable(Response):
    def __init__(self, query: TableQuery, model: Path, turns: anyio.Semaphore) -> None:
        super().__init__()
        self._query, self._model, self._turns = query, model, turns

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def work(path: Path) -> None:
            async with self._turns:
                await self._pass_on(path, scope, receive, send)
            tasks.cancel_scope.cancel()

        request = Request(scope, receive)
        async with uploaded(request, self._query.name) as path, anyio.create_task_group() as tasks:
            tasks.start_soon(work, path)
            await receive()  # After the body, all that can come is that the client has gone.
            tasks.cancel_scope.cancel()

    async def _pass_on(self, path: Path, scope: Scope, receive: Receive, send: Send) -> None:
        job = {
            "path": str(path),
            "model": str(self._model),
            "form": self._query.format,
            "reading": self._query.model_dump(include={"claim", "claim_column"}),
            "options": self._query.options(),
        }
        async with await anyio.open_process(_WORKER, stderr=None) as worker:
            assert worker.stdin and worker.stdout
            await worker.stdin.send(json.dumps(job).encode() + b"\n")
            output = BufferedByteReceiveStream(worker.stdout)
            first = await output.receive_until(b"\n", _LONGEST_FIRST_LINE)
            if error := json.loads(first).get("error"):
                await refusal(500 if error == FAULT else 400, error)(scope, receive, send)
                return
            headers = [(b"content-type", LINES.encode())]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            await send({"type": "http.response.body", "body": first + b"\n", "more_body": True})
            async for chunk in output:
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            await send({"type": "http.response.body"})
