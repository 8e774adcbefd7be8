"""A game's log in sentences, its replay, and the recap of the last turns."""

from typing import Any

from fastapi import APIRouter, Response

from app.rendering.story import story_of
from app.service.table import history
from app.service.table.history import ReplayStep
from app.service.table.looking import come_to_started_table
from app.service.visitor_view import VisitorView
from app.web.common.visits import TheVisit, Visit
from app.web.table.table_page import address, tab_page

router = APIRouter(prefix="/games/{game_id}")

_SECONDS_A_STEP = range(2, 6)


@router.get("/log")
def log(visit: TheVisit, game_id: str) -> Response:
    return log_page(visit, come_to_started_table(visit.site, game_id, visit.visitor))


@router.get("/replay")
def replay(visit: TheVisit, game_id: str, step: int = 0) -> Response:
    seen = come_to_started_table(visit.site, game_id, visit.visitor)
    return replay_page(visit, seen, history.replay_step(visit.site, seen, step))


@router.get("/recap")
def recap(visit: TheVisit, game_id: str, step: int = 0, play: bool = False) -> Response:
    return recap_page(
        visit, come_to_started_table(visit.site, game_id, visit.visitor), step, is_playing=play
    )


def log_page(visit: Visit, seen: VisitorView) -> Response:
    story = story_of(seen, seen.seat_view.events)
    taken_back = story_of(seen, seen.seat_view.taken_back)
    return tab_page(
        visit, seen, "table/log", story=story, taken_back=taken_back, here=address(seen, "/log")
    )


def replay_page(visit: Visit, seen: VisitorView, step: ReplayStep) -> Response:
    return _step_page(visit, seen, "/replay", step, story=story_of(seen, step.events))


def recap_page(visit: Visit, seen: VisitorView, number: int, *, is_playing: bool) -> Response:
    """Show a step of the playback. While it plays, each step leads on by itself."""
    step = history.recap_step(seen, number)
    story = story_of(seen, step.events)
    response = _step_page(visit, seen, "/recap", step, story=story, is_playing=is_playing)
    if is_playing:
        following = f"{address(seen, '/recap', step=step.number + 1, play=1)}#acting"
        then = address(seen) if step.number == step.last else following
        sentences = sum(len(turn.lines) for turn in story)
        seconds = _SECONDS_A_STEP[min(sentences, len(_SECONDS_A_STEP)) - 1]
        # A header needs no script, and the page has a button to pause.
        response.headers["Refresh"] = f"{seconds}; url={then}"
    return response


def _step_page(
    visit: Visit, seen: VisitorView, path: str, step: ReplayStep, **values: Any
) -> Response:
    return tab_page(
        visit,
        seen,
        f"table{path}",
        path=path,
        step=step,
        names=seen.names_at(step.events[-1].entry) if step.events else seen.names,
        sight=step.seat_view,
        turns=step.turns,
        view=step.seat_view.view,
        here=address(seen, path, step=step.number),
        **values,
    )
