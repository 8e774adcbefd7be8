"""Importing games that were played elsewhere."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from pydantic import BaseModel, Field

from app.api.callers import Caller, TheSite
from app.api.problems import documented
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.service.leagues import imports
from app.service.leagues.access import league_run_by
from app.service.leagues.standings import season
from app.spreadsheets import MOST_BYTES, read_results

router = APIRouter(prefix="/leagues", tags=["leagues"], responses=documented(401, 422, 503))

_FOR_ITS_MASTERS = documented(400, 403, 404, 413)
_CSV = {"text/csv": {"schema": {"type": "string"}, "example": "game,player,score\n1,A,31\n1,B,28"}}


class Place(BaseModel):
    name: str
    score: float
    rank: int
    points: float
    new_member: bool


class ImportedGame(BaseModel):
    title: str
    booked_before: bool = Field(description="If so, this import passes it over.")
    places: list[Place]


class Import(BaseModel):
    booked: int = Field(description="How many games this request has booked.")
    games: list[ImportedGame]
    look_alikes: dict[str, str] = Field(description="For a new name, who may have been meant.")


def _importer(site: TheSite, caller: Caller, league_id: str) -> None:
    league_run_by(site, caller, league_id)


async def _file(request: Request, _allowed: Annotated[None, Depends(_importer)]) -> bytes:
    """The body as it is, and no more of it than shows that it is too large."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_BYTES:
            break
    if body.startswith(b"--") and "multipart/" in request.headers.get("content-type", ""):
        raise Refusal(_("Send the file itself as the body, as “curl --data-binary @FILE” does."))
    return bytes(body)


@router.post(
    "/{league_id}/results",
    responses=_FOR_ITS_MASTERS,
    openapi_extra={"requestBody": {"required": True, "content": _CSV}},
)
def import_results(
    site: TheSite,
    caller: Caller,
    league_id: str,
    file: Annotated[bytes, Depends(_file)],
    preview: Annotated[bool, Query(description="Book nothing.")] = False,
) -> Import:
    """Book games played elsewhere: all or none. The same file twice counts once."""
    rows, known = read_results(file), [each.name for each in season(site, league_id).standings]
    games = (imports.preview if preview else imports.import_results)(site, caller, league_id, rows)
    return Import(
        booked=0 if preview else sum(not game.is_booked for game in games),
        games=[
            ImportedGame(
                title=game.title,
                booked_before=game.is_booked,
                places=[Place(**p._asdict(), new_member=p.is_new) for p in game.places],
            )
            for game in games
        ],
        look_alikes=imports.look_alikes(games, known),
    )
