"""Asking for a turn back, and answering that."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Header
from pydantic import BaseModel, Field

from app.api.callers import MayPlay, TheSite, TokenHolder
from app.api.declared import Sent
from app.api.problems import documented
from app.api.retries import TheAttempt
from app.api.state import GameState, state_now
from app.language import Voice, preferred_language
from app.rendering.take_backs import request_of
from app.service.table import take_backs
from app.service.table.looking import come_to_table
from app.service.visitors import Visitor

router = APIRouter(
    prefix="/api/v1/games/{game_id}/take-back",
    tags=["take-backs"],
    responses=documented(401, 404, 409, 422, 503),
)

_CHANGING = documented(400, 403, 413, 429)


class OpenTakeBack(BaseModel):
    seat: str | None = Field(description="Who asks. Null for a game master who has left theirs.")
    turns: int
    text: str
    to_answer: list[str] = Field(description="The seats that have yet to agree.")


class TakeBack(BaseModel):
    version: int = Field(description="Send it back, to say which terms you have read.")
    request: OpenTakeBack | None = Field(description="The one that the table is deciding on.")
    may_ask: bool = Field(description="Whether the caller can ask for their last turn back.")
    terms: list[str] = Field(description="What the request, or else the caller's, would come to.")


class Asking(Sent):
    version: int = Field(ge=0, strict=True, description="409 if the terms have changed since.")


class Answer(Asking):
    agrees: bool = Field(strict=True, description="A no from the asker withdraws the request.")


@router.get("")
def read_take_back(
    site: TheSite, holder: TokenHolder, game_id: str, accept_language: Annotated[str, Header()] = ""
) -> TakeBack:
    """The open request for a take-back, or whether the caller can make one."""
    seen = come_to_table(site, game_id, holder.visitor)
    own = seen.voice_of(holder.person)
    voice = Voice(preferred_language(accept_language) or own.language, own.zone)
    asked, shown, request = seen.game.take_back, request_of(seen), None
    if asked and shown:
        request = OpenTakeBack(
            seat=asked["seat"],
            turns=asked["turns"],
            text=voice.say(shown.asked),
            to_answer=seen.to_answer,
        )
    return TakeBack(
        version=seen.seat_view.version,
        request=request,
        may_ask=seen.may_take_back,
        terms=list(map(voice.say, shown.consequences if shown else take_backs.own_terms(seen))),
    )


@router.post("", responses=_CHANGING)
def ask_take_back(
    site: TheSite, caller: MayPlay, game_id: str, sent: Asking, attempt: TheAttempt
) -> GameState:
    """Ask for your last turn back. With nobody else to agree, it is taken back at once."""
    attempt.once(caller, partial(take_backs.ask, site, game_id, Visitor(caller), sent.version))
    return state_now(site, game_id, caller)


@router.post("/answer", responses=_CHANGING)
def answer_take_back(
    site: TheSite, caller: MayPlay, game_id: str, sent: Answer, attempt: TheAttempt
) -> GameState:
    """Agree to the open request, or refuse it."""
    answer = partial(take_backs.answer, site, game_id, Visitor(caller), sent.version)
    attempt.once(caller, lambda: answer(agrees=sent.agrees))
    return state_now(site, game_id, caller)
