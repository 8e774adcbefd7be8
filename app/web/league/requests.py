"""Answering those who have asked to join."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.engine.refusals import Refusal
from app.service.leagues.sign_ups import answer, applicants
from app.web.common.forms import Fields, SentFields
from app.web.common.pages import see_other, status_of
from app.web.common.visits import TheVisit, Visit
from app.web.league.forms import Problems, form_page, problems_of

router = APIRouter(prefix="/leagues/{league_id}/requests")


@router.get("")
def everyone(visit: TheVisit, league_id: str, done: str = "") -> Response:
    return _page(visit, league_id, done=done)


@router.post("/{person_id}")
def decide(
    visit: TheVisit,
    league_id: str,
    person_id: str,
    admit: Annotated[bool, Form()],
    fields: SentFields,
) -> Response:
    name = fields.get(
        person_id, ""
    )  # The page has a form for each request, so its field is theirs.
    try:
        answer(visit.site, visit.signed_in(), league_id, person_id, admit=admit, name=name)
    except Refusal as refusal:
        problems = problems_of(refusal, person_id)
        return _page(visit, league_id, fields, problems, status_of(refusal))
    return see_other(f"/leagues/{league_id}/requests?done={'admitted' if admit else 'declined'}")


def _page(
    visit: Visit,
    league_id: str,
    fields: Fields | None = None,
    problems: Problems | None = None,
    status: int = 200,
    done: str = "",
) -> Response:
    waiting = applicants(visit.site, visit.signed_in(), league_id)
    return form_page(
        visit,
        league_id,
        "requests",
        fields or {},
        problems,
        status,
        applicants=waiting,
        done=done,
        here=f"/leagues/{league_id}/requests",
    )
