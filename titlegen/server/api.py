"""The routes that programs may rely on."""

import threading
from typing import Annotated, Any

import anyio
from fastapi import APIRouter, Query, Request, Response

from titlegen.server import schemas
from titlegen.server.models import Models
from titlegen.server.replies import Reply
from titlegen.server.tables import LINES, TitledTable
from titlegen.server.uploads import first_application, uploaded

_SVG = "image/svg+xml"
_BINARY = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_FILE_BODY = {"requestBody": {"required": True, "content": _BINARY}}
_TABLES_AT_ONCE = 2


def _gives(media_type: str) -> dict[str, Any]:
    return {"response_class": Response, "responses": {200: {"content": {media_type: {}}}}}


def routes(models: Models) -> APIRouter:
    api = APIRouter(prefix="/api", responses={"4XX": {"model": schemas.Refusal}})
    drawing = threading.Lock()  # matplotlib's settings are global.
    table_turns = anyio.Semaphore(_TABLES_AT_ONCE)

    @api.post("/titles", response_model=schemas.Prediction)
    def titles(asked: schemas.TitlesRequest) -> Response:
        """Propose titles for one application, as `titlegen predict` does."""
        titler = models.titler(asked.model)
        return Reply(titler.predict(asked.record(), **asked.options()).to_dict())

    @api.post("/score", response_model=schemas.Prediction)
    def score(asked: schemas.ScoreRequest) -> Response:
        """Score a title of your own, as `titlegen score` does."""
        titler = models.titler(asked.model)
        return Reply(titler.score(asked.record(), asked.title, **asked.options()).to_dict())

    @api.post("/explanation", **_gives(_SVG))
    def explanation(asked: schemas.ExplanationRequest) -> Response:
        """Draw why a title was chosen, as `titlegen explain` does."""
        titler = models.titler(asked.model)
        with drawing:
            from titlegen.pictures.explain import explain

            picture = explain(titler, asked.record(), rank=asked.rank, **asked.options())
            return Response(picture.render("svg"), media_type=_SVG)

    @api.post("/parts", response_model=schemas.Parts, openapi_extra=_FILE_BODY)
    async def parts(request: Request, query: Annotated[schemas.FileQuery, Query()]) -> Response:
        """Find the claim, claim set, abstract and field in any file that `predict` reads."""
        async with uploaded(request, query.name) as path:
            found = await anyio.to_thread.run_sync(first_application, path, query)
        return Reply(found.model_dump())

    @api.post("/table", openapi_extra=_FILE_BODY, **_gives(LINES))
    async def table(query: Annotated[schemas.TableQuery, Query()]) -> Response:
        """Title every row, as `titlegen predict --keep-columns` does. Disconnect to cancel.

        The answer is lines of JSON. Progress is `rows`, `done` and `failed`, for the first rows
        with the prediction in `row`. Then comes the titled file, each line's `bytes` in base 64.
        The last line has the file's `name`, or an `error`.
        """
        models.titler(query.model).stream([], **query.options())  # Refuses before any upload.
        return TitledTable(query, models.named(query.model).bundle.folder.resolve(), table_turns)

    @api.get("/models", response_model_exclude_none=True)
    async def list_models() -> list[schemas.ModelState]:
        """The models that requests may name, the default first."""
        return [schemas.ModelState(**model.state()) for model in models.offered]

    @api.post("/models/{name}", response_model_exclude_none=True)
    def load_model(name: str) -> schemas.ModelState:
        """Make a model ready. The first time, `t5` downloads its base network."""
        model = models.named(name)
        model.load()
        return schemas.ModelState(**model.state())

    return api
