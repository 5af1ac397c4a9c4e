"""The page and the API behind the guard, with every error as `{"error": ...}`."""

import mimetypes
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from titlegen.errors import TitlegenError
from titlegen.runtime.results import LOW_CONFIDENCE
from titlegen.server.api import routes
from titlegen.server.guard import FILE_BYTES, Access, Guard
from titlegen.server.models import Models
from titlegen.server.replies import disk_trouble, refusal
from titlegen.titles import UNCHECKED

_PAGE = Path(__file__).with_name("page")


def create_app(model: str, access: Access) -> FastAPI:
    app = FastAPI(
        title="titlegen",
        summary="Proposes ranked titles for a patent application.",
        version="1",
        docs_url=None,  # These two pages load their scripts from another host.
        redoc_url=None,
        telemetry={"auto_configure": False, "logs": False, "metrics": False, "tracing": False},
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={
            TitlegenError: _unusable,
            ClientDisconnect: _unusable,
            OSError: _failed_disk,
            RequestValidationError: _malformed,
            HTTPException: _unrouted,
        },
    )
    app.add_middleware(Guard, access=access)
    app.include_router(routes(Models(model)))

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(_PAGE / "index.html")

    @app.get("/page/constants.json", include_in_schema=False)
    async def constants() -> dict[str, Any]:
        return {"fileBytes": FILE_BYTES, "lowConfidence": LOW_CONFIDENCE, "unchecked": UNCHECKED}

    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say text/plain.
    app.mount("/page", StaticFiles(directory=_PAGE))
    return app


async def _unusable(request: Request, error: Exception) -> Response:
    return refusal(400, str(error))


async def _failed_disk(request: Request, error: OSError) -> Response:
    return refusal(507, disk_trouble(error))


async def _malformed(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    if first["type"] == "json_invalid" or len(first["loc"]) < 2:
        return refusal(400, "the body must be a JSON object, sent as application/json")
    key = f"{first['loc'][1]!r:.60}"
    if first["type"] == "extra_forbidden":
        return refusal(400, f"there is no key {key}; /openapi.json lists them")
    return refusal(400, f"{key}: {first['msg'][0].lower()}{first['msg'][1:]}")


async def _unrouted(request: Request, error: HTTPException) -> Response:
    return refusal(error.status_code, error.detail.lower(), **error.headers or {})
