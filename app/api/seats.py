"""What a player decides about their seat, besides moves."""

import json
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from typing import Annotated, Literal
from urllib.parse import parse_qsl

from fastapi import APIRouter, Depends, Query, Request
from pydantic import BaseModel, Field

from app.api.callers import MayPlay, TheSite, TokenHolder
from app.api.declared import Sent
from app.api.problems import documented
from app.api.retries import TheAttempt
from app.api.state import GameState, state_now
from app.engine.phrase import _
from app.service.refusals import BadFields, no_seat
from app.service.site import Site
from app.service.starting import lobby
from app.service.table import own_seat
from app.service.table.looking import look
from app.service.visitor_view import VisitorView
from app.service.visitors import Visitor

router = APIRouter(
    prefix="/api/v1/games/{game_id}/seat",
    tags=["games"],
    responses=documented(401, 403, 404, 409, 422, 503),
)

_CHANGING = documented(400, 413, 429)
Decision = Literal["accept", "decline", "away", "return", "resign", "new-link"]
_DECISIONS: dict[Decision, Callable[[Site, str, Visitor], None]] = {
    "accept": lobby.accept,
    "decline": lobby.decline,
    "away": partial(own_seat.go_away, typed_until=""),
    "return": own_seat.come_back,
    "resign": own_seat.resign,
    "new-link": own_seat.revoke_links,
}


class Claim(Sent):
    name: str = Field("", description="If not the caller's own.")


class SeatChoices(BaseModel):
    master_may_move: bool = Field(description="Whether a game master may enter moves for you.")
    passes: bool = Field(description="Whether a turn with nothing worth doing is passed for you.")


class NewSeatChoices(Sent):
    """What is left out stays as it is."""

    master_may_move: bool | None = Field(None, strict=True)
    passes: bool | None = Field(None, strict=True)


async def _until(
    request: Request, until: Annotated[str, Query(description="Typed text or ISO 8601.")] = ""
) -> str:
    """Find `until` in the query, or else in the body.

    The route declares no body, since programs may be sending one that means nothing.
    """
    if until:
        return until
    body = (await request.body()).decode(errors="replace")
    try:
        sent = json.loads(body)
    except (ValueError, RecursionError):
        sent = dict(parse_qsl(body))
    fields = sent if isinstance(sent, dict) else {}
    for name in fields.keys() - {"until"}:
        if get_close_matches(name.lower(), ["until"], cutoff=0.8):
            raise BadFields({name: _("Did you mean “{field}”?", field="until")})
    if not isinstance(typed := fields.get("until"), str | None):
        raise BadFields({"until": _("Give a time as text, such as “2 April 20:00”.")})
    return typed or ""


@router.post("/away", responses=_CHANGING)
def go_away(
    site: TheSite,
    caller: MayPlay,
    game_id: str,
    until: Annotated[str, Depends(_until)],
    attempt: TheAttempt,
) -> GameState:
    """Have the computer stand in until the given time, or else until you return."""
    attempt.once(caller, partial(own_seat.go_away, site, game_id, Visitor(caller), until))
    return state_now(site, game_id, caller)


@router.post("/claim", responses=_CHANGING)
def claim(
    site: TheSite, caller: MayPlay, game_id: str, attempt: TheAttempt, sent: Claim | None = None
) -> GameState:
    """Take one of the open seats, by lot."""
    name = (sent.name if sent else "") or caller.name
    language = caller.language or look(site, game_id, Visitor(caller)).game.language
    attempt.once(caller, partial(lobby.claim, site, game_id, caller, name, language))
    return state_now(site, game_id, caller)


@router.post("/{decision}", responses=_CHANGING)
def decide(
    site: TheSite, caller: MayPlay, game_id: str, decision: Decision, attempt: TheAttempt
) -> GameState:
    """Answer an invitation, go away, take the seat back, resign, or revoke the mailed links."""
    attempt.once(caller, partial(_DECISIONS[decision], site, game_id, Visitor(caller)))
    return state_now(site, game_id, caller)


@router.get("")
def read_seat(site: TheSite, holder: TokenHolder, game_id: str) -> SeatChoices:
    """The caller's choices for their seat."""
    return _choices(look(site, game_id, holder.visitor))


@router.patch("", responses=_CHANGING)
def change_seat(site: TheSite, caller: MayPlay, game_id: str, sent: NewSeatChoices) -> SeatChoices:
    """Change the caller's choices for their seat."""
    visitor = Visitor(caller)
    if sent.passes and look(site, game_id, visitor).seat_view.rules.passing is None:
        raise BadFields({"passes": _("In this game, no turn is passed by itself.")})
    if sent.master_may_move is not None:
        own_seat.let_master_move(site, game_id, visitor, sent.master_may_move)
    if sent.passes is not None:
        own_seat.let_pass(site, game_id, visitor, sent.passes)
    return _choices(look(site, game_id, visitor))


def _choices(seen: VisitorView) -> SeatChoices:
    if seen.player is None:
        raise no_seat()
    return SeatChoices(master_may_move=seen.player.master_may_move, passes=seen.player.passes)
