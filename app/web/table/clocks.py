"""A game's clocks and terms."""

from datetime import timedelta

from fastapi import APIRouter, Response

from app.rendering.pace import pace_of
from app.rendering.terms import terms_of
from app.service.table import looking_back
from app.service.table.scenes import come_to_table, require_started
from app.web.common.visits import TheVisit
from app.web.table.table_page import address, tab_page

router = APIRouter()


@router.get("/games/{game_id}/clocks")
def clocks(visit: TheVisit, game_id: str) -> Response:
    site, scene = visit.site, come_to_table(visit.site, game_id, visit.visitor)
    require_started(scene)
    game = scene.game
    return tab_page(
        visit,
        scene,
        "clocks",
        here=address(scene, "/clocks"),
        time_used={seat: timedelta(seconds=game.seconds_used.get(seat, 0)) for seat in scene.names},
        pace=pace_of(game, scene.sight, site.clock(), looking_back.time_paused(site, scene)),
        terms=terms_of(game),
    )
