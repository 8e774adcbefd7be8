"""Asking for a turn back, and answering that."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Form, Response

from app.rendering.take_backs import request_of
from app.service.log_limits import why_no_rewind
from app.service.refusals import no_seat
from app.service.table import take_backs
from app.service.table.looking import come_to_started_table
from app.service.visitor_view import VisitorView
from app.web.common.visits import TheVisit, Visit
from app.web.table.table_forms import Version, submit
from app.web.table.table_page import address, tab_page

router = APIRouter(prefix="/games/{game_id}/take-back")


@router.get("")
def show(visit: TheVisit, game_id: str) -> Response:
    return _page(visit, come_to_started_table(visit.site, game_id, visit.visitor))


@router.post("")
def ask(visit: TheVisit, game_id: str, version: Version) -> Response:
    asking = partial(take_backs.ask, visit.site, game_id, visit.visitor, version)
    return submit(visit, game_id, asking, show=_page)


@router.post("/answer")
def answer(
    visit: TheVisit, game_id: str, version: Version, agrees: Annotated[bool, Form()]
) -> Response:
    site, visitor = visit.site, visit.visitor
    return submit(
        visit, game_id, partial(take_backs.answer, site, game_id, visitor, version, agrees=agrees)
    )


def _page(visit: Visit, seen: VisitorView, **values: Any) -> Response:
    if seen.player is None:
        raise no_seat()
    people = (seat for seat in seen.names if seat not in seen.levels or seat in seen.stood_in_for)
    return tab_page(
        visit,
        seen,
        "table/take_back_page",
        here=address(seen, "/take-back"),
        request=request_of(seen),
        terms=take_backs.own_terms(seen),
        is_alone=set(people) - set(seen.turns.resigned) == {seen.player.seat},
        too_late=why_no_rewind(seen.seat_view) or take_backs.TOO_LATE,
        **values,
    )
