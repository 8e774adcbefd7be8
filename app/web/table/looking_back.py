"""A game's log in sentences, and its replay."""

from fastapi import APIRouter, Response

from app.rendering.story import story_of
from app.service.table import looking_back
from app.service.table.scenes import come_to_table, require_started
from app.web.common.visits import TheVisit
from app.web.table.table_page import address, game_page

router = APIRouter(prefix="/games/{game_id}")


@router.get("/log")
def log(visit: TheVisit, game_id: str) -> Response:
    scene = come_to_table(visit.site, game_id, visit.visitor)
    require_started(scene)
    story = story_of(scene, scene.sight.events)
    return game_page(visit, scene, "log", game=scene.game, story=story, here=address(scene, "/log"))


@router.get("/replay")
def replay(visit: TheVisit, game_id: str, step: int = 0) -> Response:
    scene = come_to_table(visit.site, game_id, visit.visitor)
    require_started(scene)
    past = looking_back.step(visit.site, scene, step)
    return game_page(
        visit,
        scene,
        "replay",
        game=scene.game,
        names=scene.names,
        step=past,
        sight=past.sight,
        turns=past.sight.turns,
        view=past.sight.view,
        story=story_of(scene, past.events),
        here=address(scene, "/replay", step=past.number),
    )
