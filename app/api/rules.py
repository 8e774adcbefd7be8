"""The installed games."""

from typing import Annotated

from fastapi import APIRouter, Header
from pydantic import BaseModel, Field

from app.api.declared import GameOptions
from app.engine.options import by_number, read_options
from app.engine.rules import AnyRules, has_own
from app.games import GAMES
from app.language import Voice, preferred_language

router = APIRouter(prefix="/api/v1", tags=["rules"])


class OptionNumber(BaseModel):
    path: str = Field(description="Its place in `options`.", examples=["deck.horns"])
    label: str
    low: int
    high: int


class OptionPreset(BaseModel):
    name: str
    label: str
    options: GameOptions


class InstalledGame(BaseModel):
    name: str = Field(description="To send as `game`.")
    title: str
    version: int
    players: list[int] = Field(description="Each number of players that it takes.")
    options: GameOptions = Field(description="Each with its default.")
    numbers: list[OptionNumber] = Field(description="Every figure in the options, with its range.")
    presets: list[OptionPreset]
    has_scores: bool = Field(description="If not, every `score` is 0 and only ranks count.")
    is_refereed: bool


class InstalledGames(BaseModel):
    rules: list[InstalledGame]


@router.get("/rules")
def list_rules(accept_language: Annotated[str, Header()] = "") -> InstalledGames:
    """The games that can be played here. Needs no token."""
    voice = Voice(preferred_language(accept_language) or "en")
    return InstalledGames(rules=[_installed(rules, voice) for rules in GAMES.values()])


def _installed(rules: AnyRules, voice: Voice) -> InstalledGame:
    return InstalledGame(
        name=rules.name,
        title=voice.say(rules.title),
        version=rules.version,
        players=list(rules.player_counts),
        options=read_options(rules.options, {}),
        numbers=[
            OptionNumber(path=path, label=voice.say(each.label), low=each.low, high=each.high)
            for path, each, _default in by_number(rules.options, {})
        ],
        presets=[
            OptionPreset(
                name=each.name,
                label=voice.say(each.label),
                options=read_options(rules.options, each.options),
            )
            for each in rules.presets
        ],
        has_scores=has_own(rules, "score"),
        is_refereed=rules.is_refereed,
    )
