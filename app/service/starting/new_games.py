"""A game that a game master wants, as it was typed and once it is checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import count
from typing import Any
from zoneinfo import ZoneInfo

from app.deadlines import read_deadline, read_zone
from app.engine.options import Number, read_options
from app.engine.phrase import _
from app.engine.position import check_player_count
from app.engine.refusals import Refusal
from app.engine.rules import AnyRules, Level
from app.games import find_rules
from app.language import Language, Voice
from app.service.refusals import FieldProblems
from app.service.typed import LONGEST_TITLE, name_key, one_line, read_address, read_name

DEFAULT_TIMEZONE = "Europe/Brussels"
DEFAULT_TURN_LIMIT = timedelta(hours=48)
DEFAULT_MISSED_LIMIT = 2
_ROUNDS = Number("rounds", _("Number of rounds"), 1, 1, 100)
_MISSED = Number("missed_turns", _("Missed turns"), DEFAULT_MISSED_LIMIT, 1, 100)


@dataclass(frozen=True)
class Guest:
    """A person, a computer player, or a seat that anyone with the game's link can take."""

    name: str = ""
    email: str = ""
    language: Language | None = None
    computer: Level | None = None
    is_open: bool = False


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
    wait_for_all: bool = False
    round_limit: int | None = None
    missed_limit: int = DEFAULT_MISSED_LIMIT
    league_id: str | None = None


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
    waits: bool
    """For answers to its invitations, or for its open seats."""
    round_limit: int | None
    missed_limit: int
    league_id: str | None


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
    with problems.checking("rounds"):
        _ROUNDS.read(wish.round_limit)
    with problems.checking("missed_turns"):
        _MISSED.read(wish.missed_limit)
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
        waits=wish.wait_for_all or any(guest.is_open for guest in players),
        round_limit=wish.round_limit,
        missed_limit=wish.missed_limit,
        league_id=wish.league_id,
    )


def check_guest(guest: Guest, others: Sequence[Guest], problems: FieldProblems, at: str) -> Guest:
    """Problems are noted as `{at}name` and `{at}email`."""
    if guest.is_open:
        return Guest(is_open=True)
    name = email = ""
    with problems.checking(f"{at}name"):
        unnamed = guest.computer and not guest.name.strip()
        name = _computer_name(others) if unnamed else read_name(guest.name)
        if any(name_key(other.name) == name_key(name) for other in others):
            raise Refusal(_("Two players are called {name}.", name=name))
    if guest.computer:
        return Guest(name, computer=guest.computer)
    with problems.checking(f"{at}email"):
        email = read_address(guest.email)
        if any(other.email == email for other in others):
            raise Refusal(
                _("{address} has a seat already, and would see two hands.", address=email)
            )
    return Guest(name, email, guest.language)


def _check_players(typed: Sequence[Guest], problems: FieldProblems) -> list[Guest]:
    players: list[Guest] = []
    for index, guest in enumerate(typed):
        players.append(check_guest(guest, players, problems, f"players.{index}."))
    return players


def _computer_name(others: Sequence[Guest]) -> str:
    taken = {name_key(other.name) for other in others}
    return next(name for n in count(1) if name_key(name := f"Computer {n}") not in taken)
