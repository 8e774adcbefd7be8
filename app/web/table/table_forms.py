"""Answering a form on a game's page."""

from collections.abc import Callable
from typing import Annotated

from fastapi import Form, Response

from app.engine.refusals import Refusal
from app.service.refusals import Frozen, NotAllowed, NotFound, busy_if_locked
from app.service.table.looking import come_to_table
from app.web.common.pages import see_other, status_of
from app.web.common.visits import Visit
from app.web.table.table_page import address, table_page

Page = Callable[..., Response]
Version = Annotated[int, Form(ge=0)]


def submit(
    visit: Visit,
    game_id: str,
    act: Callable[[], None],
    typed: dict[str, str] | None = None,
    show: Page = table_page,
) -> Response:
    """Act, and lead back to the game. `typed` is the form's one field, if it has one."""
    return refusal_of(visit, game_id, act, typed, show) or see_other(
        address(come_to_table(visit.site, game_id, visit.visitor))
    )


def refusal_of(
    visit: Visit,
    game_id: str,
    act: Callable[[], None],
    typed: dict[str, str] | None = None,
    show: Page = table_page,
) -> Response | None:
    """Act. If that is refused, the form's page says why, and keeps what was typed."""
    try:
        with busy_if_locked():
            act()
    except (NotAllowed, NotFound, Frozen):
        raise
    except Refusal as refusal:
        seen = come_to_table(visit.site, game_id, visit.visitor)
        status = status_of(refusal)
        if typed and status == 422:
            problems = dict.fromkeys(typed, refusal.reason)
            return show(visit, seen, fields=typed, problems=problems, status=status)
        return show(visit, seen, notice=refusal.reason, fields=typed or {}, status=status)
    return None
