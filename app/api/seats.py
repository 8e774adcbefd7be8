"""What a player decides about their seat, besides moves."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from fastapi import APIRouter

from app.api.callers import Caller, TheSite
from app.api.problems import documented
from app.api.state import GameState, game_state
from app.service.site import Site
from app.service.starting import lobby
from app.service.table import own_seat
from app.service.table.looking import look
from app.service.visitors import Visitor

router = APIRouter(tags=["games"], responses=documented(401, 403, 404, 409, 413, 422, 429, 503))

Decision = Literal["accept", "decline", "away", "return", "resign"]
_DECISIONS: dict[Decision, Callable[[Site, str, Visitor], None]] = {
    "accept": lobby.accept,
    "decline": lobby.decline,
    "away": partial(own_seat.go_away, typed_until=""),
    "return": own_seat.come_back,
    "resign": own_seat.resign,
}


@router.post("/games/{game_id}/seat/{decision}")
def decide(site: TheSite, caller: Caller, game_id: str, decision: Decision) -> GameState:
    """Answer an invitation, have the computer stand in, take the seat back, or resign."""
    _DECISIONS[decision](site, game_id, Visitor(caller))
    return game_state(site, look(site, game_id, Visitor(caller)))
