"""Booking a correction."""

import secrets

from fastapi import APIRouter, Response

from app.service.leagues.corrections import correct
from app.service.leagues.members import members_of
from app.service.leagues.typed_points import read_points
from app.service.refusals import BadFields, FieldProblems
from app.web.common.forms import Fields, SentFields, fingerprint
from app.web.common.pages import see_other
from app.web.common.visits import TheVisit, Visit
from app.web.league.forms import Problems, form_page

router = APIRouter(prefix="/leagues/{league_id}/correction")


@router.get("")
def form(visit: TheVisit, league_id: str) -> Response:
    return _page(visit, league_id, {"form_id": secrets.token_hex(8)})


@router.post("")
def book(visit: TheVisit, league_id: str, fields: SentFields) -> Response:
    master, problems, points = visit.signed_in(), FieldProblems(), 0.0
    with problems.checking("points"):
        points = read_points(fields.get("points", ""))
    member, reason = fields.get("member", ""), fields.get("reason", "")
    try:
        correct(
            visit.site, master, league_id, member, points, reason, fingerprint(fields), problems
        )
    except BadFields as bad:
        return _page(visit, league_id, fields, bad.problems)
    return see_other(f"/leagues/{league_id}?done=correction")


def _page(
    visit: Visit, league_id: str, fields: Fields, problems: Problems | None = None
) -> Response:
    names = {each.name: each.name for each in members_of(visit.site, visit.signed_in(), league_id)}
    return form_page(visit, league_id, "correction", fields, problems, names=names)
