"""The page "My seat", and its forms."""

from datetime import UTC, datetime
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Form, Response

from app.language import FULL_DATE
from app.service.refusals import no_seat
from app.service.resigning_terms import RESIGNING, why_out
from app.service.table import own_seat
from app.service.table.looking import come_to_table, look, require_started
from app.service.visitor_view import VisitorView
from app.web.common.pages import see_other
from app.web.common.visits import TheVisit, Visit
from app.web.table.table_forms import refusal_of, submit
from app.web.table.table_page import address, game_page, tab_page

router = APIRouter(prefix="/games/{game_id}")


@router.get("/seat")
def my_seat(visit: TheVisit, game_id: str, until: str = "") -> Response:
    """`until` fills in an absence that a receipt has offered, in seconds since 1970."""
    seen = come_to_table(visit.site, game_id, visit.visitor)
    if not (until.isdecimal() and len(until) <= 10):
        return _page(visit, seen)
    moment = datetime.fromtimestamp(int(until), UTC)
    return _page(visit, seen, fields={"until": seen.voice.day_and_time(moment, FULL_DATE)})


@router.post("/away")
def go_away(visit: TheVisit, game_id: str, until: Annotated[str, Form()] = "") -> Response:
    leave = partial(own_seat.go_away, visit.site, game_id, visit.visitor, until)
    return submit(visit, game_id, leave, {"until": until}, _page)


@router.post("/back")
def come_back(visit: TheVisit, game_id: str) -> Response:
    return submit(visit, game_id, partial(own_seat.come_back, visit.site, game_id, visit.visitor))


@router.post("/resign")
def resign(visit: TheVisit, game_id: str) -> Response:
    return submit(visit, game_id, partial(own_seat.resign, visit.site, game_id, visit.visitor))


@router.post("/master-moves")
def let_master_move(visit: TheVisit, game_id: str, allowed: Annotated[bool, Form()]) -> Response:
    decide = partial(own_seat.let_master_move, visit.site, game_id, visit.visitor, allowed)
    back = address(look(visit.site, game_id, visit.visitor), "/seat")
    return refusal_of(visit, game_id, decide) or see_other(f"{back}#master-moves")


@router.post("/passing")
def let_pass(visit: TheVisit, game_id: str, passes: Annotated[bool, Form()]) -> Response:
    decide = partial(own_seat.let_pass, visit.site, game_id, visit.visitor, passes)
    back = address(look(visit.site, game_id, visit.visitor), "/seat")
    return refusal_of(visit, game_id, decide) or see_other(f"{back}#passing")


@router.post("/new-link")
def revoke_links(visit: TheVisit, game_id: str) -> Response:
    seen = look(visit.site, game_id, visit.visitor)
    done = see_other(address(seen, "/new-link"))
    if seen.player is None and visit.visitor.claim:
        # A double tap: the first has revoked the link that this one came with.
        return done
    revoke = partial(own_seat.revoke_links, visit.site, game_id, visit.visitor)
    return refusal_of(visit, game_id, revoke) or done


@router.get("/new-link")
def links_are_revoked(visit: TheVisit, game_id: str) -> Response:
    return game_page(visit, look(visit.site, game_id, visit.visitor), "table/new_link")


def _page(visit: Visit, seen: VisitorView, **values: Any) -> Response:
    if seen.player is None:
        raise no_seat()
    require_started(seen)
    values["resigning"] = RESIGNING[seen.seat_view.rules.resigning]
    values["why_out"] = why_out(seen.seat_view, seen.player.seat)
    return tab_page(visit, seen, "table/my_seat", here=address(seen, "/seat"), **values)
