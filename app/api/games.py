"""Creating, reading and playing games."""

from datetime import timedelta
from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from app.api.callers import Caller, TheSite
from app.api.problems import documented
from app.api.state import GameState, game_state
from app.engine.rules import Level
from app.games import GAMES
from app.language import Language
from app.records.format import Record
from app.service.permissions import require_game_master
from app.service.starting import new_games
from app.service.starting.creation import create_game
from app.service.table.archive import record_of
from app.service.table.looking import come_to_table
from app.service.table.play import LONGEST_MOVE, MOST_MOVES_AT_ONCE, TakenBack, play
from app.service.visitors import Visitor

router = APIRouter(prefix="/games", tags=["games"], responses=documented(400, 401, 413, 422, 503))

_CENTURY_SECONDS = 100 * 365 * 86400


class NewPlayer(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str = ""
    email: str = ""
    computer: Level | None = Field(None, description="A computer player needs no address.")
    is_open: bool = Field(
        False, alias="open", description="Anyone with the game's `url` can take this seat."
    )
    language: Language | None = Field(None, description="Until the player chooses their own.")


class NewGame(BaseModel):
    model_config = ConfigDict(extra="forbid")

    game: str = Field(examples=list(GAMES))
    players: list[NewPlayer] = Field(description="In seat order.", max_length=26)
    title: str | None = None
    language: Language | None = Field(None, description="For spectators, and the players' default.")
    deadline: str | None = Field(
        None, description="Typed text or ISO 8601.", examples=["zaterdag 2 april 20u"]
    )
    timezone: str | None = Field(None, examples=[new_games.DEFAULT_TIMEZONE])
    turn_limit_seconds: float | None = Field(
        None, gt=0, le=_CENTURY_SECONDS, strict=True, description="48 hours if left out."
    )
    options: dict[str, Any] | None = None
    by_lot: bool = Field(False, description="Draw lots for the seat order.")
    wait_for_all: bool = Field(False, description="Start once every player has accepted.")
    rounds: int | None = Field(None, strict=True, description="End after this many rounds.")
    missed_turns: int = Field(
        new_games.DEFAULT_MISSED_LIMIT,
        strict=True,
        description="After this many in a row, the computer stands in.",
    )
    league: str | None = Field(None, description="The id of a league that you run.")

    def as_wish(self, language: Language) -> new_games.Wish:
        seconds = self.turn_limit_seconds
        return new_games.Wish(
            game=self.game,
            players=[new_games.Guest(**player.model_dump()) for player in self.players],
            title=self.title or "",
            language=self.language or language,
            timezone=self.timezone or new_games.DEFAULT_TIMEZONE,
            deadline=self.deadline or "",
            turn_limit=timedelta(seconds=max(seconds, 1e-6))
            if seconds
            else new_games.DEFAULT_TURN_LIMIT,
            options=self.options or {},
            by_lot=self.by_lot,
            wait_for_all=self.wait_for_all,
            round_limit=self.rounds,
            missed_limit=self.missed_turns,
            league_id=self.league,
        )


class Moves(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: int = Field(
        ge=0, strict=True, description="The `version` of the state that you chose them in."
    )
    moves: list[Annotated[str, StringConstraints(max_length=LONGEST_MOVE)]] = Field(
        min_length=1, max_length=MOST_MOVES_AT_ONCE, examples=[["auto"]]
    )


@router.post("", status_code=201, responses=documented(403, 404, 429))
def create(site: TheSite, caller: Caller, new: NewGame, response: Response) -> GameState:
    """Start a game, and mail its first player. For game masters."""
    require_game_master(site, caller)
    plan = new_games.check(new.as_wish(caller.language or "en"), site.clock())
    seen = create_game(site, caller, plan)
    response.headers["Location"] = f"/api/v1/games/{seen.game.id}"
    return game_state(site, seen)


@router.get("/{game_id}", responses=documented(404))
def read(site: TheSite, caller: Caller, game_id: str) -> GameState:
    """The state as the caller may see it. Without a seat, that is the public table."""
    return game_state(site, come_to_table(site, game_id, Visitor(caller)))


@router.post("/{game_id}/moves", response_model=GameState, responses=documented(403, 404, 409))
def move(site: TheSite, caller: Caller, game_id: str, sent: Moves) -> Response:
    """Play moves in order, and answer once they are committed.

    The same request again plays nothing and answers 200. If a move is refused, those up to the
    last one that revealed a card stand. `auto` plays the rest of the turn cautiously, and `undo`
    takes back your last move if no card has been revealed since.
    """
    # The busiest route. A returned model would be checked again, in yet another thread.
    try:
        seen = play(site, game_id, Visitor(caller), sent.version, sent.moves)
    except TakenBack:  # To a program this is a retry like any other, and the state tells the rest.
        seen = come_to_table(site, game_id, Visitor(caller))
    return Response(game_state(site, seen).model_dump_json(), media_type="application/json")


@router.get("/{game_id}/record", responses=documented(404, 409), response_model_exclude_none=True)
def record(site: TheSite, _caller: Caller, game_id: str) -> Record:
    """The record of a finished game, for `turnpost verify`."""
    return record_of(site, game_id)
