"""A game's log in sentences, its replay, and the recap of the last turns."""

from typing import Any

from fastapi import APIRouter, Response

from app.rendering.story import story_of
from app.service.table import looking_back
from app.service.table.looking_back import Step
from app.service.table.scenes import Scene, come_to_table, require_started
from app.web.common.visits import TheVisit, Visit
from app.web.table.table_page import address, tab_page

router = APIRouter(prefix="/games/{game_id}")

_SECONDS_A_STEP = range(2, 6)


@router.get("/log")
def log(visit: TheVisit, game_id: str) -> Response:
    return log_page(visit, _started(visit, game_id))


@router.get("/replay")
def replay(visit: TheVisit, game_id: str, step: int = 0) -> Response:
    scene = _started(visit, game_id)
    past = looking_back.replay_step(visit.site, scene, step)
    return _step_page(visit, scene, "/replay", past, story=story_of(scene, past.events))


@router.get("/recap")
def recap(visit: TheVisit, game_id: str, step: int = 0, play: bool = False) -> Response:
    return recap_page(visit, _started(visit, game_id), step, is_playing=play)


def log_page(visit: Visit, scene: Scene) -> Response:
    story = story_of(scene, scene.sight.events)
    return tab_page(visit, scene, "log", story=story, here=address(scene, "/log"))


def recap_page(visit: Visit, scene: Scene, number: int, *, is_playing: bool) -> Response:
    """While it plays, each step leads to the next by itself, and the last one to the table."""
    step = looking_back.recap_step(scene, number)
    story = story_of(scene, step.events)
    response = _step_page(visit, scene, "/recap", step, story=story, is_playing=is_playing)
    if is_playing:
        following = f"{address(scene, '/recap', step=step.number + 1, play=1)}#acting"
        then = address(scene) if step.number == step.last else following
        sentences = sum(len(turn.lines) for turn in story)
        seconds = _SECONDS_A_STEP[min(sentences, len(_SECONDS_A_STEP)) - 1]
        # A header needs no script, and the page has a button to pause.
        response.headers["Refresh"] = f"{seconds}; url={then}"
    return response


def _started(visit: Visit, game_id: str) -> Scene:
    scene = come_to_table(visit.site, game_id, visit.visitor)
    require_started(scene)
    return scene


def _step_page(visit: Visit, scene: Scene, path: str, step: Step, **values: Any) -> Response:
    return tab_page(
        visit,
        scene,
        path.removeprefix("/"),
        path=path,
        step=step,
        names=scene.names_at(step.events[-1].entry) if step.events else scene.names,
        sight=step.sight,
        turns=step.turns,
        view=step.sight.view,
        here=address(scene, path, step=step.number),
        **values,
    )
