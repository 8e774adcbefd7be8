"""Closing a season, and archiving a league."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Response

from app.engine.refusals import Refusal
from app.rendering.standings import crowning
from app.service.leagues.access import league_run_by
from app.service.leagues.seasons import close_season, set_archived
from app.service.leagues.standings import season
from app.service.permissions import require_active
from app.web.common.forms import Fields, SentFields, fingerprint
from app.web.common.pages import see_other, status_of
from app.web.common.visits import TheVisit, Visit
from app.web.league.forms import problems_of
from app.web.league.pages import league_page

router = APIRouter(prefix="/leagues/{league_id}")


@router.get("/close")
def close_form(visit: TheVisit, league_id: str) -> Response:
    league = require_active(league_run_by(visit.site, visit.signed_in(), league_id))
    return _page(visit, league_id, "close", {"name": league.season_name})


@router.post("/close")
def close(
    visit: TheVisit, league_id: str, number: Annotated[int, Form()], fields: SentFields
) -> Response:
    site, master = visit.site, visit.signed_in()
    names = fields.get("name", ""), fields.get("next_name", "")
    shown = fields.get("podium")
    try:
        is_mailed = close_season(
            site, master, league_id, *names, number, fingerprint(fields), shown
        )
    except Refusal as refusal:
        problems = problems_of(refusal, "season")
        if league_run_by(site, master, league_id).season > number >= 1:
            return see_other(f"/leagues/{league_id}/seasons/{number}?done=closed-before")
        return _page(
            visit, league_id, "close", fields, problems=problems, status=status_of(refusal)
        )
    done = "closed" if is_mailed else "closed-unmailed"
    return see_other(f"/leagues/{league_id}/seasons/{number}?done={done}")


@router.get("/archive")
def archive_form(visit: TheVisit, league_id: str) -> Response:
    league_run_by(visit.site, visit.signed_in(), league_id)
    return _page(visit, league_id, "archive", {})


@router.post("/archive")
def archive(visit: TheVisit, league_id: str, archived: Annotated[bool, Form()]) -> Response:
    set_archived(visit.site, visit.signed_in(), league_id, archived)
    return see_other(f"/leagues/{league_id}")


def _page(visit: Visit, league_id: str, name: str, fields: Fields, **values: Any) -> Response:
    seen = season(visit.site, league_id, visit.person)
    champions = [row.name for row in seen.champions]
    return league_page(
        visit,
        seen,
        name,
        fields=fields,
        running=seen.running,
        verdict=crowning(champions) if champions else None,
        **{"problems": {}} | values,
    )
