"""Starting a game: a new one, a rematch, or practice."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Response
from pydantic import Field

from app.api.callers import MayPlay, MayRun, TheSite
from app.api.declared import Sent, SentSettings, given
from app.api.problems import documented
from app.api.retries import RequestKey
from app.api.state import GameState, game_state
from app.engine.options import Options
from app.engine.rules import Level
from app.game_settings import DEFAULT_TIMEZONE, GameSettings
from app.games import GAMES
from app.language import Language
from app.service.site import Site
from app.service.starting import new_games
from app.service.starting.creation import create_game, create_practice_game
from app.service.starting.rematch import rematch_of
from app.service.visitor_view import VisitorView

router = APIRouter(
    prefix="/api/v1",
    tags=["games"],
    responses=documented(400, 401, 403, 404, 409, 413, 422, 429, 503),
)


class NewPlayer(Sent):
    name: str = ""
    email: str = ""
    computer: Level | None = Field(None, description="A computer player needs no address.")
    is_open: bool = Field(
        False, alias="open", description="Anyone with the game's `url` can take this seat."
    )
    language: Language | None = Field(None, description="Until the player chooses their own.")


class Rematch(SentSettings):  # type: ignore[misc]
    """The title, league, settings and options that are left out follow from the earlier game."""

    title: str | None = None
    deadline: str | None = Field(
        None, description="Typed text or ISO 8601.", examples=["zaterdag 2 april 20u"]
    )
    by_lot: bool = Field(False, description="Draw lots for the seat order.")
    wait_for_all: bool = Field(False, description="Start once every player has accepted.")
    league: str | None = Field(None, description="The id of a league that you run.")
    rules_text: str | None = Field(None, description="The rules of a refereed game.")

    def over(self, earlier: new_games.NewGame) -> new_games.NewGame:
        return replace(
            earlier,
            **given(self, GameSettings),
            options=_merged(earlier.options, self.options or {}),
            title=self.title or earlier.title,
            typed_deadline=self.deadline or "",
            by_lot=self.by_lot,
            wait_for_all=self.wait_for_all,
            league_id=self.league if "league" in self.model_fields_set else earlier.league_id,
            rules_text=self.rules_text or earlier.rules_text,
        )


class NewGame(Rematch):
    """Only `game` and `players` are needed."""

    game: str = Field(examples=list(GAMES))
    players: list[NewPlayer] = Field(description="In seat order.", max_length=26)

    def as_asked(self, language: Language) -> new_games.NewGame:
        players = [new_games.Guest(**player.model_dump()) for player in self.players]
        usual: dict[str, Any] = {
            "language": self.language or language,
            "timezone": self.timezone or DEFAULT_TIMEZONE,
        }
        return replace(self.over(new_games.NewGame(game=self.game, players=players)), **usual)


class Practice(Sent):
    game: str = Field(examples=[name for name, rules in GAMES.items() if not rules.is_refereed])
    level: Level = Field("strong", description="Of the computer players.")


@router.post("/games", status_code=201)
def create(
    site: TheSite, caller: MayRun, new: NewGame, response: Response, key: RequestKey = ""
) -> GameState:
    """Start a game, and mail its first player. For game masters."""
    seen = create_game(site, caller, new.as_asked(caller.language or "en"), request=key)
    return _created(site, seen, response)


@router.post("/games/{game_id}/rematch", status_code=201)
def rematch(
    site: TheSite,
    caller: MayRun,
    game_id: str,
    response: Response,
    sent: Rematch | None = None,
    key: RequestKey = "",
) -> GameState:
    """Start a game like one of yours that has ended. Its first seat goes last."""
    new = (sent or Rematch()).over(rematch_of(site, caller, game_id))
    seen = create_game(site, caller, new, request=key and f"rematch {game_id} {key}")
    return _created(site, seen, response)


@router.post("/practice", status_code=201)
def practise(
    site: TheSite, caller: MayPlay, sent: Practice, response: Response, key: RequestKey = ""
) -> GameState:
    """Start a game against the computer. It sends no mail, and counts for nothing."""
    game, language = sent.game.strip().lower(), caller.language or "en"
    seen = create_practice_game(site, caller, game, sent.level, language, request=key)
    return _created(site, seen, response)


def _merged(earlier: Options, sent: Options) -> Options:
    """Options with some figures changed, also within a count such as a deck's."""
    merged = dict(earlier)
    for name, value in sent.items():
        are_counts = isinstance(value, dict) and isinstance(earlier.get(name), dict)
        merged[name] = earlier[name] | value if are_counts else value
    return merged


def _created(site: Site, seen: VisitorView, response: Response) -> GameState:
    response.headers["Location"] = f"/api/v1/games/{seen.game.id}"
    return game_state(site, seen)
