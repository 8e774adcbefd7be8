"""Importing games that were played elsewhere, and mending or withdrawing one."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request

from app.api import import_shapes as shapes
from app.api.callers import MayRun, TheSite
from app.api.import_questions import ImportQuery, as_refusal, check_answers, undecided_refusal
from app.api.league_shapes import LeagueState, league_now
from app.api.problems import FOR_A_LEAGUES_MASTERS, documented
from app.api.retries import RequestKey
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.service.leagues import imports, mends
from app.service.leagues.access import league_run_by
from app.spreadsheets import MOST_BYTES, examine

router = APIRouter(prefix="/api/v1/leagues", tags=["leagues"], responses=documented(401, 422, 503))

_FILES: dict[str, Any] = {
    "text/csv": {"schema": {"type": "string"}, "example": "game,player,score\n1,A,31\n1,B,28"},
    "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
}


def _importer(site: TheSite, caller: MayRun, league_id: str) -> None:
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
    responses=FOR_A_LEAGUES_MASTERS,
    openapi_extra={"requestBody": {"required": True, "content": _FILES}},
)
def import_results(
    site: TheSite,
    caller: MayRun,
    league_id: str,
    file: Annotated[bytes, Depends(_file)],
    query: Annotated[ImportQuery, Query()],
    key: RequestKey = "",
) -> shapes.Import:
    """Book games played elsewhere: all or none. The same file twice counts once.

    If the file can be read in two ways, the 422 names the query parameter that says which.
    """
    answers = query.answers()
    reading = examine(file, answers)
    check_answers(answers, reading)
    if reading.refusal:
        raise as_refusal(reading.refusal, reading)
    sent = (site, caller, league_id, reading.rows, query.choices())
    try:
        plan = imports.preview(*sent) if query.preview else imports.import_results(*sent, key)
    except imports.Undecided as undecided:
        raise undecided_refusal(undecided.games) from None
    if plan.undecided:
        raise undecided_refusal(plan.undecided)
    return shapes.import_answer(reading, plan, query.preview)


# These two need no key to be retried: a game is ended once, and the same ending again is no error.
@router.post("/{league_id}/results/{source_id}/mend", responses=FOR_A_LEAGUES_MASTERS)
def mend(
    site: TheSite,
    caller: MayRun,
    league_id: str,
    source_id: str,
    sent: shapes.MendedGame,
    _key: RequestKey = "",
) -> LeagueState:
    """Replace an imported game, in its own season. Everyone can read the reason."""
    results = [
        mends.MendedResult(number, each.name, each.score, each.place)
        for number, each in enumerate(sent.results, start=1)
    ]
    mends.mend(site, caller, league_id, source_id, sent.title, results, sent.reason)
    return league_now(site, league_id, caller)


@router.post("/{league_id}/results/{source_id}/withdraw", responses=FOR_A_LEAGUES_MASTERS)
def withdraw(
    site: TheSite,
    caller: MayRun,
    league_id: str,
    source_id: str,
    sent: shapes.Withdrawal,
    _key: RequestKey = "",
) -> LeagueState:
    """Take an imported game out of the standings. Everyone can read the reason."""
    mends.withdraw(site, caller, league_id, source_id, sent.reason)
    return league_now(site, league_id, caller)
