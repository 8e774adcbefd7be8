"""A game's clocks and terms."""

from datetime import timedelta

from fastapi import APIRouter, Response

from app.rendering.pace import pace_of
from app.service.rulings.on_game import time_paused
from app.service.table.looking import come_to_started_table
from app.service.terms import terms_of
from app.web.common.visits import TheVisit
from app.web.table.table_page import address, tab_page

router = APIRouter()


@router.get("/games/{game_id}/clocks")
def clocks(visit: TheVisit, game_id: str) -> Response:
    site, seen = visit.site, come_to_started_table(visit.site, game_id, visit.visitor)
    game = seen.game
    return tab_page(
        visit,
        seen,
        "table/clocks",
        here=address(seen, "/clocks"),
        time_used={seat: timedelta(seconds=seen.seconds_used[seat]) for seat in seen.names},
        pace=pace_of(game, seen.seat_view, site.clock(), time_paused(site, seen)),
        whose_turn=seen.whose_turn,
        terms=terms_of(game),
    )
