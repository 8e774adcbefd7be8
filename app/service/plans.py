"""A game that a game master wants, as it was typed and once it is checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from app.deadlines import read_deadline, read_zone
from app.engine.options import read_options
from app.engine.phrase import _
from app.engine.position import check_player_count
from app.engine.refusals import Refusal
from app.engine.rules import AnyRules
from app.games import find_rules
from app.language import Language, Voice
from app.service.refusals import FieldProblems
from app.service.typed import LONGEST_TITLE, one_line, read_address, read_name

DEFAULT_TIMEZONE = "Europe/Brussels"
DEFAULT_TURN_LIMIT = timedelta(hours=48)


@dataclass(frozen=True)
class Guest:
    name: str
    email: str
    language: Language | None = None


@dataclass(frozen=True)
class Wish:
    game: str
    players: Sequence[Guest]
    title: str = ""
    language: Language = "en"
    timezone: str = DEFAULT_TIMEZONE
    deadline: str = ""
    turn_limit: timedelta = DEFAULT_TURN_LIMIT
    options: Mapping[str, Any] = field(default_factory=dict)
    by_lot: bool = False


@dataclass(frozen=True)
class Plan:
    rules: AnyRules
    players: Sequence[Guest]
    title: str
    language: Language
    zone: ZoneInfo
    deadline: datetime | None
    turn_limit: timedelta
    options: Mapping[str, Any]
    by_lot: bool


def check(wish: Wish, now: datetime, problems: FieldProblems | None = None) -> Plan:
    """Raises `BadFields` with every mistake, after those that the caller has found."""
    problems = problems or FieldProblems()
    rules, zone, deadline = None, ZoneInfo(DEFAULT_TIMEZONE), None
    with problems.checking("game"):
        rules = find_rules(wish.game.strip().lower())
    with problems.checking("title"):
        title = one_line(wish.title, LONGEST_TITLE)
    players = _check_players(wish.players, problems)
    if rules:
        with problems.checking("players"):
            check_player_count(rules, len(wish.players))
        with problems.checking("options"):
            options = read_options(rules.options, wish.options)
    with problems.checking("timezone"):
        zone = read_zone(wish.timezone)
    if wish.deadline.strip():
        with problems.checking("deadline"):
            deadline = read_deadline(wish.deadline, zone, now)
    problems.raise_any()
    assert rules is not None
    return Plan(
        rules=rules,
        players=players,
        title=title or Voice(wish.language).say(rules.title),
        language=wish.language,
        zone=zone,
        deadline=deadline,
        turn_limit=wish.turn_limit,
        options=options,
        by_lot=wish.by_lot,
    )


def _check_players(typed: Sequence[Guest], problems: FieldProblems) -> list[Guest]:
    players: list[Guest] = []
    for index, guest in enumerate(typed):
        name = email = ""
        with problems.checking(f"players.{index}.name"):
            name = read_name(guest.name)
            if any(other.name.casefold() == name.casefold() for other in players):
                raise Refusal(_("Two players are called {name}.", name=name))
        with problems.checking(f"players.{index}.email"):
            email = read_address(guest.email)
            if any(other.email == email for other in players):
                raise Refusal(
                    _("{address} has a seat already, and would see two hands.", address=email)
                )
        players.append(Guest(name, email, guest.language))
    return players
