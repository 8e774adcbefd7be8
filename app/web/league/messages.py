"""Writing to all members."""

from fastapi import APIRouter, Response

from app.engine.refusals import Refusal
from app.service.leagues.messages import audience, write_to_members
from app.service.mailing import troubles
from app.web.common.forms import Fields, SentFields
from app.web.common.pages import see_other, status_of
from app.web.common.visits import TheVisit, Visit
from app.web.league.forms import Problems, form_page, problems_of

router = APIRouter(prefix="/leagues/{league_id}/message")


@router.get("")
def form(visit: TheVisit, league_id: str) -> Response:
    return _page(visit, league_id, {})


@router.post("")
def send(visit: TheVisit, league_id: str, fields: SentFields) -> Response:
    subject, text = fields.get("subject", ""), fields.get("text", "")
    try:
        write_to_members(visit.site, visit.signed_in(), league_id, subject, text)
    except Refusal as refusal:
        return _page(visit, league_id, fields, problems_of(refusal, "message"), status_of(refusal))
    return see_other(f"/leagues/{league_id}?done=message")


def _page(
    visit: Visit,
    league_id: str,
    fields: Fields,
    problems: Problems | None = None,
    status: int = 200,
) -> Response:
    readers, earlier = audience(visit.site, visit.signed_in(), league_id)
    return form_page(
        visit,
        league_id,
        "message",
        fields,
        problems,
        status,
        audience=readers,
        earlier=earlier,
        mail_is_failing=troubles.is_failing(visit.site, "sender"),
    )
