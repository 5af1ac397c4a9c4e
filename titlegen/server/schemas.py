"""What requests hold and answers give. `Titler` checks the values, in the command line's words."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from titlegen.data.application import PARTS, STYLES
from titlegen.data.readers import record_from_mapping
from titlegen.data.record import Record
from titlegen.errors import InputError
from titlegen.runtime.given import as_record
from titlegen.titles import CASES, OFFICES


def _optional(description: str, choices: Sequence[str] = ()) -> Any:
    extra: dict[str, Any] = {"enum": [*choices, None]} if choices else {}
    return Field(None, description=description, json_schema_extra=extra)


class Scoring(BaseModel):
    model_config = ConfigDict(extra="forbid")

    model: str | None = _optional("A name from /api/models. Default: the first.")
    read: list[str] | str | None = _optional(f"The parts that may be used: {', '.join(PARTS)}.")
    style: str | None = _optional("The kind of title that is wanted.", STYLES)
    office: str | None = _optional("Note which of this office's rules a title breaks.", OFFICES)

    def options(self) -> dict[str, Any]:
        """Those that were given, as `Titler` takes them."""
        names = Searching.model_fields.keys() - {"model"}
        return self.model_dump(include=names, exclude_none=True)


class Searching(Scoring):
    k: int | None = _optional("The most titles to give. Default: 5.")
    case: str | None = _optional("The titles' letter case. Default: sentence.", CASES)
    prefix: str | None = _optional("Words that every title starts with.")
    require: list[str] | str | None = _optional("Words or phrases that every title holds.")
    ban: list[str] | str | None = _optional("Words or phrases that no title holds.")


class Application(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    id: str = Field("0", description="Comes back in the answer.")
    text: str | None = _optional("A whole document, instead of its parts.")
    claim: str | None = _optional("The claim to title. Default: the first independent of `claims`.")
    claims: list[str] | str | None = _optional("The whole claim set.")
    abstract: str | None = _optional("The abstract.")
    field: str | None = _optional("The description's paragraph on the technical field.")
    description: str | None = _optional("The description, in which to find `field`.")

    def record(self) -> Record:
        parts = self.model_dump(include={*PARTS, "description"}, exclude_none=True)
        if (self.text is None) == (not parts):
            raise InputError("give either text, or some of claim, claims, abstract and field")
        if self.text is not None:
            return as_record(self.text, self.id)
        return record_from_mapping({"claim": ""} | parts, id=self.id)


class TitlesRequest(Searching, Application):
    model_config = ConfigDict(strict=True)


class ScoreRequest(Scoring, Application):
    model_config = ConfigDict(strict=True)

    title: str


class ExplanationRequest(TitlesRequest):
    rank: int = Field(1, description="The title to follow.")


class FileQuery(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str = Field("upload", description="The file's name, without a folder.", max_length=255)
    claim: int | None = _optional("The claim to title. Default: the first live independent one.")
    claim_column: str | None = _optional("A table's column of claims, if its name is unusual.")
    token: str | None = _optional("Instead of the Authorization header.")


class TableQuery(Searching, FileQuery):
    format: Literal["xlsx", "csv", "tsv", "json", "jsonl"] = "xlsx"


class Parts(BaseModel):
    """A file's first application. The four parts can be sent on to /api/titles."""

    claim: str
    claims: list[str]
    abstract: str
    field: str
    claim_number: int | None
    warnings: list[str]
    has_more: bool = Field(description="Whether the file holds further applications.")


class Title(BaseModel):
    title: str
    score: float = Field(description="Lower is better.")
    logprob: float
    finished: bool = Field(description="False if the length limit cut the title.")
    breakdown: dict[str, float] = Field({}, description="The terms that sum to `score`.")
    notes: list[str] = Field([], description="The office's rules that the title breaks.")


class Prediction(BaseModel):
    """The line of `titlegen predict --format jsonl`."""

    id: str
    claim: int | None = _optional("Which claim of a set was titled.")
    read: list[str] = Field([], description="The parts that were used.")
    confidence: float | None = _optional("In the first title, from 0 to 1, if the model can say.")
    titles: list[Title]
    warnings: list[str] = []


class ModelState(BaseModel):
    name: str
    ready: bool = Field(description="Whether requests may name it.")
    has_styles: bool | None = _optional("Whether it takes `style`, once it is ready.")
    downloaded: int | None = _optional("Bytes so far, once a download has begun.")
    size: int | None = _optional("Bytes in all.")


class Refusal(BaseModel):
    error: str
