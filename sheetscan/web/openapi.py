"""The OpenAPI description of the public routes. The models describe answers, and make none."""

from typing import Any, Literal

from pydantic import BaseModel, Field
from pydantic.json_schema import models_json_schema

from sheetscan import __version__
from sheetscan.inputs import limits
from sheetscan.rules.findings import Severity, Status
from sheetscan.rules.variants import all_variants

_CORNERS = "Four [x, y], clockwise from the sheet's top left, in pixels of the upright picture."
_REFUSALS = {
    400: "A field is missing or makes no sense.",
    401: "The server was started with --lan, and the token of its link is missing.",
    403: "The request comes from another site, or for another host name.",
    413: f"The upload is over {limits.UPLOAD_BYTES // 10**6} MB or {limits.UPLOAD_PAGES} pages.",
    503: "Many photos are waiting. Retry-After says when to try again.",
}


class Error(BaseModel):
    code: str = Field(examples=["no-sheet", "unreadable", "too-large", "usage"])
    message: str


class Refusal(BaseModel):
    error: Error


class Score(BaseModel):
    red: int
    yellow: int
    green: int
    blue: int
    bonus: int
    penalties: int = Field(description="The positive amount taken off.")
    total: int


class Finding(BaseModel):
    code: str = Field(examples=["early-lock"])
    severity: Severity
    boxes: list[str]
    message: str


class Reading(BaseModel):
    """One way to understand the whole sheet, where its ink allows two."""

    key: str
    text: str
    marked: list[str]
    total: int


class Sheet(BaseModel):
    variant: str
    letter: str | None = Field(None, description="On Connected sheets only.")
    numbers: dict[str, list[int]] = Field({}, description="On shuffled sheets only, by row.")
    double_cells: list[str] = Field([], description="On Double B sheets only.")
    readings: list[Reading] = Field([], description="Only where a person has to choose one.")
    player: str | None = Field(None, description="Whose name is written on it, if asked for.")
    template: str
    corners: list[list[int]] = Field(description=_CORNERS)
    marked: list[str] = Field(description="The best reading.", examples=[["red-2", "penalty-1"]])
    doubtful: list[str] = Field(description="Boxes for a person to look at.")
    score: Score
    total_as_marked: int = Field(description="The total if every mark counted.")
    written: dict[str, int | None] | None = Field(description="The handwritten totals.")
    findings: list[Finding]
    status: Status
    probabilities: dict[str, float] = Field(description="How likely each box is marked.")


class Unread(BaseModel):
    """Something that looks like a sheet and could not be read."""

    corners: list[list[int]] = Field(description=_CORNERS)


class Page(BaseModel):
    """One line of `sheetscan score --json`. Later releases may add keys."""

    format: Literal[1]
    file: str
    page: int
    error: Error | None
    sheets: list[Sheet]
    unread: list[Unread]
    passed_over: str = Field("", description="Only for the empty back of a sheet.")


def description() -> dict[str, Any]:
    answers, schemas = models_json_schema(
        [(Page, "validation"), (Refusal, "validation")], ref_template="#/components/schemas/{model}"
    )

    def answer(model: type[BaseModel], meaning: str) -> dict[str, Any]:
        content = {"application/json": {"schema": answers[model, "validation"]}}
        return {"description": meaning, "content": content}

    score = {
        "operationId": "score",
        "summary": "Score the sheets in a photo, or on the first page of a document that has any",
        "requestBody": {"required": True, "content": {"multipart/form-data": {"schema": _form()}}},
        "responses": {
            "200": answer(Page, "What was read, or in `error` why nothing was."),
            **{str(status): answer(Refusal, why) for status, why in _REFUSALS.items()},
        },
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "sheetscan", "version": __version__},
        "paths": {"/api/score": {"post": score}},
        "security": [{}, {"token": []}],
        "components": {
            "schemas": schemas["$defs"],
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _form() -> dict[str, Any]:
    variants = all_variants()
    letters = sorted({letter for variant in variants.values() for letter in variant.letters})
    properties = {
        "photo": {"type": "string", "format": "binary", "description": "A picture or a PDF."},
        "variant": {"type": "string", "enum": list(variants)},
        "letter": {"type": "string", "enum": letters, "description": "Of a Connected sheet."},
        "lock_after": {
            "type": "integer",
            "minimum": 0,
            "description": "Crosses needed before a row's last number.",
        },
    }
    return {"type": "object", "required": ["photo"], "properties": properties}
