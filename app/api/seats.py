"""What a player decides about their seat, besides moves."""

import json
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from typing import Annotated, Any, Literal
from urllib.parse import parse_qsl

from fastapi import APIRouter
from pydantic import BaseModel, Field, WithJsonSchema, model_validator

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
from app.store.people import Person

router = APIRouter(
    prefix="/games/{game_id}/seat",
    tags=["games"],
    responses=documented(401, 403, 404, 409, 422, 503),
)

_CHANGING = documented(400, 413, 429)
Decision = Literal["accept", "decline", "away", "return", "resign", "claim", "new-link"]
_WITHOUT_FIELDS: dict[Decision, Callable[[Site, str, Visitor], None]] = {
    "accept": lobby.accept,
    "decline": lobby.decline,
    "return": own_seat.come_back,
    "resign": own_seat.resign,
    "new-link": own_seat.revoke_links,
}


class Particulars(BaseModel):
    until: str | None = Field(None, description="For `away`: typed text or ISO 8601.")
    name: str | None = Field(None, description="For `claim`, if not the caller's own.")

    @model_validator(mode="before")
    @classmethod
    def _from_any_body(cls, sent: Any) -> Any:
        """Take any body, as this route always has: programs may be sending one without meaning."""
        if isinstance(sent, bytes):
            try:
                sent = json.loads(sent)
            except (ValueError, RecursionError):
                sent = dict(parse_qsl(sent.decode(errors="replace")))
        fields = sent if isinstance(sent, dict) else {}
        for name in fields.keys() - cls.model_fields.keys():
            if meant := get_close_matches(name.lower(), cls.model_fields, cutoff=0.75):
                raise BadFields({name: _("Did you mean “{field}”?", field=meant[0])})
        return fields


_NoObject = Annotated[None, WithJsonSchema({"not": {"type": "object"}, "description": "Ignored."})]


class SeatChoices(BaseModel):
    master_may_move: bool = Field(description="Whether a game master may enter moves for you.")
    passes: bool = Field(description="Whether a turn with nothing worth doing is passed for you.")


class NewSeatChoices(Sent):
    """What is left out stays as it is."""

    master_may_move: bool | None = Field(None, strict=True)
    passes: bool | None = Field(None, strict=True)


@router.post("/{decision}", responses=_CHANGING)
def decide(
    site: TheSite,
    caller: MayPlay,
    game_id: str,
    decision: Decision,
    attempt: TheAttempt,
    sent: Particulars | _NoObject = None,
) -> GameState:
    """Answer an invitation, claim an open seat, go away, return, resign, or get a new link.

    While you are away, the computer stands in. `new-link` revokes the links that were mailed.
    """
    sent = sent or Particulars()
    attempt.once(caller, partial(_carry_out, site, game_id, caller, decision, sent))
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


def _carry_out(
    site: Site, game_id: str, caller: Person, decision: Decision, sent: Particulars
) -> None:
    if decision == "away":
        own_seat.go_away(site, game_id, Visitor(caller), sent.until or "")
    elif decision == "claim":
        language = caller.language or look(site, game_id, Visitor(caller)).game.language
        lobby.claim(site, game_id, caller, sent.name or caller.name, language)
    else:
        _WITHOUT_FIELDS[decision](site, game_id, Visitor(caller))


def _choices(seen: VisitorView) -> SeatChoices:
    if seen.player is None:
        raise no_seat()
    return SeatChoices(master_may_move=seen.player.master_may_move, passes=seen.player.passes)
