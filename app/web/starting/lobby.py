"""Answering an invitation, and taking an open seat."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.engine.phrase import _
from app.service.accounts import sign_in
from app.service.notices.account_mails import LINK_LIFE
from app.service.refusals import Conflict
from app.service.starting import lobby
from app.service.table.looking import look
from app.web.common.visits import TheVisit
from app.web.table.table_forms import refusal_of, submit
from app.web.table.table_page import game_page, has_open_seat

router = APIRouter(prefix="/games/{game_id}")


@router.post("/accept")
def accept(visit: TheVisit, game_id: str) -> Response:
    return submit(visit, game_id, partial(lobby.accept, visit.site, game_id, visit.visitor))


@router.post("/decline")
def decline(visit: TheVisit, game_id: str) -> Response:
    return submit(visit, game_id, partial(lobby.decline, visit.site, game_id, visit.visitor))


@router.post("/claim")
def claim(visit: TheVisit, game_id: str, name: Annotated[str, Form()] = "") -> Response:
    person = visit.signed_in()
    language = visit.voice(look(visit.site, game_id, visit.visitor).game.language).language
    take = partial(lobby.claim, visit.site, game_id, person, name, language)
    return submit(visit, game_id, take, {"name": name})


@router.post("/join")
def ask_for_link(visit: TheVisit, game_id: str, email: Annotated[str, Form()] = "") -> Response:
    """Mail a stranger a sign-in link that leads back here, if the game has an open seat."""
    seen, client = look(visit.site, game_id, visit.visitor), visit.request.client

    def ask() -> None:
        if not has_open_seat(seen):
            raise Conflict(_("No seat is open any more."))
        sign_in.ask_for_link(
            visit.site,
            email,
            visit.voice(seen.game.language).language,
            client.host if client else "",
            then=f"/games/{game_id}",
            admit_to=seen.game.id,
        )

    return refusal_of(visit, game_id, ask, {"email": email}) or game_page(
        visit, seen, "starting/joining", email=email, link_life=LINK_LIFE
    )
