"""Errors as RFC 9457 problem documents."""

import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field

from app.engine.phrase import Phrase, _, ngettext
from app.engine.refusals import Refusal
from app.language import Voice
from app.service.refusals import BadFields
from app.service.rulings import RULINGS
from app.service.table.play import MoveRefused

MEDIA_TYPE = "application/problem+json"


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    fields: dict[str, str] | None = Field(None, description="Every mistake, by field.")
    standing: int | None = Field(None, description="How many of the sent moves were played.")
    version: int | None = Field(None, description="The game's version after those moves.")


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """The `responses` of a route that can fail in these ways."""
    content = {MEDIA_TYPE: {"schema": {"$ref": f"#/components/schemas/{Problem.__name__}"}}}
    return {
        status: {"description": HTTPStatus(status).phrase, "content": content}
        for status in statuses
    }


FOR_A_LEAGUES_MASTERS = documented(400, 403, 404, 409, 413)


def problem_response(
    status: int, refusal: Refusal, voice: Voice, headers: Mapping[str, str] | None = None
) -> Response:
    title = HTTPStatus(status).phrase
    problem = Problem(title=title, status=status, detail=voice.say(refusal.reason))
    if isinstance(refusal, BadFields):
        problem.fields = {field: voice.say(why) for field, why in refusal.problems.items()}
        problem.detail = " ".join(f"{field}: {why}" for field, why in problem.fields.items())
    if isinstance(refusal, MoveRefused):
        problem.standing, problem.version = refusal.standing, refusal.version
        problem.detail = voice.say(_refused_move(refusal))
    challenge = {"WWW-Authenticate": "Bearer"} if status == HTTPStatus.UNAUTHORIZED else {}
    # A reason may quote half a character from the request, which UTF-8 cannot carry.
    text = json.dumps(problem.model_dump(exclude_none=True), ensure_ascii=False)
    body = text.encode(errors="replace")
    return Response(body, status, {**(headers or {}), **challenge}, MEDIA_TYPE)


def as_bad_fields(error: RequestValidationError) -> BadFields:
    if isinstance(error.body, bytes):  # As from curl without a header.
        why = _("Send JSON, with the header “Content-Type: application/json”.")
        return BadFields({"body": why})
    problems = {}
    for mistake in error.errors()[:10]:
        path = [] if mistake["type"] == "json_invalid" else list(mistake["loc"][1:])
        if mistake["type"].startswith("union_tag"):
            problems["kind"] = _("Give one of these: {kinds}.", kinds=", ".join(RULINGS))
            continue
        # In a ruling's mistakes, its kind stands before the field.
        if path[1:] and isinstance(error.body, dict) and path[0] == error.body.get("kind"):
            path = path[1:]
        field = ".".join(map(str, path))[:80] or "body"
        problems[field] = _("{why}.", why=mistake["msg"])
    return BadFields(problems)


def _refused_move(refused: MoveRefused) -> Phrase:
    standing = _("Nothing was played.")
    if refused.standing:
        standing = ngettext(
            "The first move stands, since it is final.",
            "The first {n} moves stand, since they are final.",
            refused.standing,
        )
    return _(
        "Move {number} was refused. {why} {standing}",
        number=refused.index + 1,
        why=refused.reason,
        standing=standing,
    )
