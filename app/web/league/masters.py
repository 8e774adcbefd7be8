"""Naming and removing a league's game masters."""

from fastapi import APIRouter, Response

from app.engine.refusals import Refusal
from app.service.leagues.masters import appoint, dismiss, masters_of
from app.web.common.forms import Fields, SentFields
from app.web.common.pages import see_other
from app.web.common.visits import TheVisit, Visit
from app.web.league.forms import Problems, form_page, problems_of

router = APIRouter(prefix="/leagues/{league_id}/masters")


@router.get("")
def everyone(visit: TheVisit, league_id: str) -> Response:
    return _page(visit, league_id, {})


@router.post("")
def name(visit: TheVisit, league_id: str, fields: SentFields) -> Response:
    master = visit.signed_in()
    try:
        appoint(visit.site, master, league_id, fields.get("email", ""))
    except Refusal as refusal:
        return _page(visit, league_id, fields, problems_of(refusal, "email"))
    return see_other(f"/leagues/{league_id}/masters")


@router.get("/{person_id}/remove")
def ask_first(visit: TheVisit, league_id: str, person_id: str) -> Response:
    masters = {each.id: each for each in masters_of(visit.site, visit.signed_in(), league_id)}
    if person_id not in masters:
        return see_other(f"/leagues/{league_id}/masters")
    return form_page(visit, league_id, "remove_master", {}, master=masters[person_id])


@router.post("/{person_id}/remove")
def remove(visit: TheVisit, league_id: str, person_id: str) -> Response:
    master = visit.signed_in()
    dismiss(visit.site, master, league_id, person_id)
    return see_other(f"/leagues/{league_id}" + ("" if person_id == master.id else "/masters"))


def _page(
    visit: Visit, league_id: str, fields: Fields, problems: Problems | None = None
) -> Response:
    masters = masters_of(visit.site, visit.signed_in(), league_id)
    return form_page(visit, league_id, "masters", fields, problems, masters=masters)
