"""Creating, reading and playing games."""

from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import AfterValidator, Field
from pydantic_core import PydanticKnownError

from app.api.callers import Caller, RequestKey, TheSite
from app.api.declared import Sent, SentSettings, given
from app.api.problems import documented
from app.api.state import GameState, game_state
from app.engine.rules import Level
from app.game_settings import DEFAULT_TIMEZONE, GameSettings
from app.games import GAMES
from app.language import Language
from app.records.format import Record
from app.service.starting import new_games
from app.service.starting.creation import create_game
from app.service.table.answers import LONGEST_ANSWER, is_answer
from app.service.table.archive import record_of
from app.service.table.looking import come_to_table
from app.service.table.play import LONGEST_MOVE, MOST_MOVES_AT_ONCE, TakenBack, play
from app.service.visitors import Visitor

router = APIRouter(prefix="/games", tags=["games"], responses=documented(400, 401, 413, 422, 503))


class NewPlayer(Sent):
    name: str = ""
    email: str = ""
    computer: Level | None = Field(None, description="A computer player needs no address.")
    is_open: bool = Field(
        False, alias="open", description="Anyone with the game's `url` can take this seat."
    )
    language: Language | None = Field(None, description="Until the player chooses their own.")


class NewGame(SentSettings):  # type: ignore[misc]
    game: str = Field(examples=list(GAMES))
    players: list[NewPlayer] = Field(description="In seat order.", max_length=26)
    title: str | None = None
    deadline: str | None = Field(
        None, description="Typed text or ISO 8601.", examples=["zaterdag 2 april 20u"]
    )
    by_lot: bool = Field(False, description="Draw lots for the seat order.")
    wait_for_all: bool = Field(False, description="Start once every player has accepted.")
    league: str | None = Field(None, description="The id of a league that you run.")
    rules_text: str | None = Field(None, description="The rules of a refereed game.")

    def as_asked(self, language: Language) -> new_games.NewGame:
        usual: dict[str, Any] = {
            "language": self.language or language,
            "timezone": self.timezone or DEFAULT_TIMEZONE,
        }
        return new_games.NewGame(
            **given(self, GameSettings) | usual,
            game=self.game,
            options=self.options or {},
            players=[new_games.Guest(**player.model_dump()) for player in self.players],
            title=self.title or "",
            typed_deadline=self.deadline or "",
            by_lot=self.by_lot,
            wait_for_all=self.wait_for_all,
            league_id=self.league,
            rules_text=self.rules_text or "",
        )


def _not_too_long(move: str) -> str:
    """Refuse a long move. An answer is measured again once it has been cleaned."""
    longest = LONGEST_ANSWER if is_answer(move) else LONGEST_MOVE
    if len(move) > (_LONGEST_SENT if is_answer(move) else LONGEST_MOVE):
        raise PydanticKnownError("string_too_long", {"max_length": longest})
    return move


_LONGEST_SENT = 2 * LONGEST_ANSWER
_Move = Annotated[
    str, AfterValidator(_not_too_long), Field(json_schema_extra={"maxLength": _LONGEST_SENT})
]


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


@router.post("", status_code=201, responses=documented(403, 404, 429))
def create(
    site: TheSite, caller: Caller, new: NewGame, response: Response, key: RequestKey = ""
) -> GameState:
    """Start a game, and mail its first player. For game masters."""
    seen = create_game(site, caller, new.as_asked(caller.language or "en"), request=key)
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
