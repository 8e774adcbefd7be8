"""A game's clocks and terms."""

from datetime import timedelta

from fastapi import APIRouter, Response

from app.rendering.pace import pace_of
from app.rendering.terms import terms_of
from app.service.table import history
from app.service.table.looking import come_to_table, require_started
from app.web.common.visits import TheVisit
from app.web.table.table_page import address, tab_page

router = APIRouter()


@router.get("/games/{game_id}/clocks")
def clocks(visit: TheVisit, game_id: str) -> Response:
    site, seen = visit.site, come_to_table(visit.site, game_id, visit.visitor)
    require_started(seen)
    game = seen.game
    return tab_page(
        visit,
        seen,
        "table/clocks",
        here=address(seen, "/clocks"),
        time_used={seat: timedelta(seconds=game.seconds_used.get(seat, 0)) for seat in seen.names},
        pace=pace_of(game, seen.seat_view, site.clock(), history.time_paused(site, seen)),
        terms=terms_of(game),
    )
