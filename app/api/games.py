"""Reading and playing a game."""

from typing import Annotated, Any

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import AfterValidator, Field
from pydantic_core import PydanticKnownError

from app.api.callers import MayPlay, MayRead, TheSite, TokenHolder
from app.api.declared import GameDefaults, Sent
from app.api.problems import documented
from app.api.retries import RequestKey
from app.api.state import GameState, game_state
from app.records.format import Record
from app.service.batches import awaited
from app.service.table.answers import LONGEST_ANSWER, is_answer
from app.service.table.archive import record_of
from app.service.table.looking import come_to_table, look
from app.service.table.play import LONGEST_MOVE, MOST_MOVES_AT_ONCE, TakenBack, start_playing
from app.service.visitor_view import VisitorView
from app.service.visitors import Visitor

router = APIRouter(
    prefix="/api/v1/games", tags=["games"], responses=documented(400, 401, 413, 422, 503)
)


def _not_too_long(move: str) -> str:
    """Refuse a long move. An answer is measured again once it has been cleaned."""
    longest = LONGEST_ANSWER if is_answer(move) else LONGEST_MOVE
    if len(move) > (_LONGEST_SENT if is_answer(move) else LONGEST_MOVE):
        raise PydanticKnownError("string_too_long", {"max_length": longest})
    return move


_LONGEST_SENT = 2 * LONGEST_ANSWER
_Move = Annotated[str, AfterValidator(_not_too_long)]


class Moves(Sent):
    version: int = Field(
        ge=0, strict=True, description="The `version` of the state that you chose them in."
    )
    moves: list[_Move] = Field(
        min_length=1,
        max_length=MOST_MOVES_AT_ONCE,
        description=f"Each has at most {LONGEST_MOVE} characters, unless it is `answer TEXT`.",
        examples=[["auto"]],
    )


@router.get("/{game_id}", responses=documented(404, 409))
def read(site: TheSite, holder: TokenHolder, game_id: str) -> GameState:
    """The state as the caller may see it. Without a seat, that is the public table."""
    return game_state(site, come_to_table(site, game_id, holder.visitor))


@router.post("/{game_id}/moves", response_model=GameState, responses=documented(403, 404, 409))
async def move(
    site: TheSite, caller: MayPlay, game_id: str, sent: Moves, _key: RequestKey = ""
) -> Response:
    """Play moves in order, and answer once they are committed.

    The same request again plays nothing and answers 200, with or without a key. If a move is
    refused, those up to the last one that revealed a card stand. `auto` plays the rest of the turn
    cautiously, and `undo` takes back your last move if no card has been revealed since.
    """
    visitor = Visitor(caller)

    def as_json(seen: VisitorView) -> Response:
        # A returned model would be checked once more.
        return Response(game_state(site, seen).model_dump_json(), media_type="application/json")

    try:
        return await awaited(
            start_playing(site, game_id, visitor, sent.version, sent.moves, as_json)
        )
    except TakenBack:  # To a program this is a retry like any other, and the state tells the rest.
        return await run_in_threadpool(lambda: as_json(come_to_table(site, game_id, visitor)))


@router.get("/{game_id}/settings", response_model=GameDefaults, responses=documented(404, 409))
def read_settings(site: TheSite, holder: TokenHolder, game_id: str) -> Any:
    """The settings and options that the game is played with."""
    return GameDefaults.model_construct(**look(site, game_id, holder.visitor).game.settings())


@router.get("/{game_id}/record", responses=documented(404, 409), response_model_exclude_none=True)
def record(site: TheSite, _caller: MayRead, game_id: str) -> Record:
    """The record of a finished game, for `turnpost verify`."""
    return record_of(site, game_id)
