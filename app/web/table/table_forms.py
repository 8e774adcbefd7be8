"""Answering a form on a game's page."""

from collections.abc import Callable

from fastapi import Response

from app.engine.refusals import Refusal
from app.service.refusals import Conflict, Frozen, NotAllowed, NotFound, TooOften
from app.service.table.scenes import come_to_table
from app.web.common.pages import see_other
from app.web.common.visits import Visit
from app.web.table.table_page import address, table_page


def submit(
    visit: Visit,
    game_id: str,
    act: Callable[[], None],
    typed: dict[str, str] | None = None,
    fragment: str = "",
) -> Response:
    """Act, and lead back to the game. `typed` is the form's one field, if it has one."""
    return refusal_of(visit, game_id, act, typed) or see_other(
        address(come_to_table(visit.site, game_id, visit.visitor)) + fragment
    )


def refusal_of(
    visit: Visit, game_id: str, act: Callable[[], None], typed: dict[str, str] | None = None
) -> Response | None:
    """Act. If that is refused, the game's page says why, and keeps what was typed."""
    try:
        act()
    except (NotAllowed, NotFound, Frozen):
        raise
    except Refusal as refusal:
        scene = come_to_table(visit.site, game_id, visit.visitor)
        status = {Conflict: 409, TooOften: 429}.get(type(refusal), 422)
        if typed and status == 422:
            problems = dict.fromkeys(typed, refusal.reason)
            return table_page(visit, scene, unsent=typed, problems=problems, status=status)
        return table_page(visit, scene, notice=refusal.reason, unsent=typed, status=status)
    return None
