"""A person's own place in a league: asking to join, sitting out and leaving."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Response

from app.engine.refusals import Refusal
from app.service.accounts import sign_in
from app.service.leagues import own_membership
from app.service.leagues.wishes import Wish, carry_out
from app.service.mailing import troubles
from app.service.notices.account_mails import LINK_LIFE
from app.web.common.pages import page, see_other, status_of
from app.web.common.visits import TheVisit, Visit
from app.web.league.forms import problems_of

router = APIRouter(prefix="/leagues/{league_id}/me")


@router.get("")
def show(visit: TheVisit, league_id: str) -> Response:
    return _page(visit, league_id, fields={"name": visit.person.name if visit.person else ""})


@router.post("/link")
def ask_for_link(visit: TheVisit, league_id: str, email: Annotated[str, Form()] = "") -> Response:
    """Mail a sign-in link that leads back here. That confirms a newcomer's address."""
    site, client = visit.site, visit.request.client
    league = own_membership.membership(site, None, league_id).league
    try:
        sign_in.ask_for_link(
            site,
            email,
            visit.voice(league.game_settings.language).language,
            client.host if client else "",
            then=f"/leagues/{league_id}/me",
            admit_to=league.id if league.is_open_to_join else None,
            league_name=league.name,
        )
    except Refusal as refusal:
        fields, problems = {"email": email}, {"email": refusal.reason}
        return _page(visit, league_id, status_of(refusal), fields=fields, problems=problems)
    is_failing = troubles.is_failing(site, "sender")
    return _page(visit, league_id, sent_to=email, link_life=LINK_LIFE, mail_is_failing=is_failing)


@router.post("")
def change(
    visit: TheVisit,
    league_id: str,
    wish: Annotated[Wish, Form()],
    name: Annotated[str, Form()] = "",
    number: Annotated[int | None, Form()] = None,
) -> Response:
    site, person = visit.site, visit.signed_in()
    try:
        carry_out(site, person, league_id, wish, name, number)
    except Refusal as refusal:
        problems = problems_of(refusal, "wish")
        return _page(visit, league_id, status_of(refusal), fields={"name": name}, problems=problems)
    return see_other(f"/leagues/{league_id}/me")


def _page(visit: Visit, league_id: str, status: int = 200, **values: Any) -> Response:
    own = own_membership.membership(visit.site, visit.person, league_id)
    usual: dict[str, Any] = {"fields": {}, "problems": {}, "sent_to": ""}
    return page(
        visit,
        "league/membership",
        voice=visit.voice(own.league.game_settings.language),
        status=status,
        league=own.league,
        own=own,
        here=f"/leagues/{league_id}/me",
        **usual | values,
    )
