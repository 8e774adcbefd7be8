"""Adding a pasted list of members."""

from fastapi import APIRouter, Response

from app.engine.refusals import Refusal
from app.service.leagues.members import (
    enrol,
)
from app.service.leagues.typed_members import read_members
from app.web.common.forms import SentFields
from app.web.common.pages import see_other
from app.web.common.visits import TheVisit
from app.web.league.forms import problems_of
from app.web.league.members import list_page

router = APIRouter(prefix="/leagues/{league_id}/members")


@router.post("")
def add(visit: TheVisit, league_id: str, fields: SentFields) -> Response:
    master = visit.signed_in()
    try:
        enrol(visit.site, master, league_id, read_members(fields.get("members", "")))
    except Refusal as refusal:
        return list_page(visit, league_id, fields, problems_of(refusal, "members"))
    return see_other(f"/leagues/{league_id}/members?done=saved")
