"""A game that a game master asks for, and checking it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count
from zoneinfo import ZoneInfo

from app.deadlines import read_deadline
from app.engine.options import read_options
from app.engine.phrase import _
from app.engine.position import check_player_count
from app.engine.refusals import Refusal
from app.engine.rules import AnyRules, Level
from app.fields import declared_in
from app.game_settings import DEFAULT_TIMEZONE, GameSettings
from app.games import find_rules
from app.language import Language, Voice
from app.service.refusals import FieldProblems
from app.service.typed import LONGEST_TITLE, name_key, one_line, passage, read_address, read_name

LONGEST_RULES = 10_000


@dataclass(frozen=True)
class Guest:
    """A person, a computer player, or a seat that anyone with the game's link can take."""

    name: str = ""
    email: str = ""
    language: Language | None = None
    computer: Level | None = None
    is_open: bool = False


@dataclass(kw_only=True)
class NewGame(GameSettings):
    """The settings, with what holds for this one game alone."""

    players: Sequence[Guest] = ()
    title: str = ""
    typed_deadline: str = ""
    deadline: datetime | None = None
    """What `check` has read in `typed_deadline`."""
    by_lot: bool = False
    wait_for_all: bool = False
    league_id: str | None = None
    rules_text: str = ""
    """For a refereed game."""


def check(new: NewGame, now: datetime, problems: FieldProblems | None = None) -> NewGame:
    """Return the game as it will be stored. Raises `BadFields` with every mistake in `problems`."""
    problems, new = problems or FieldProblems(), replace(new)
    with problems.checking("title"):
        new.title = one_line(new.title, LONGEST_TITLE)
    players: list[Guest] = []
    for index, guest in enumerate(new.players):
        players.append(check_guest(guest, players, problems, f"players.{index}."))
    if rules := check_settings(new, problems):
        new.title = new.title or Voice(new.language).say(rules.title)
        with problems.checking("players"):
            check_player_count(rules, len(players))
        with problems.checking("rules_text"):
            new.rules_text = passage(new.rules_text, LONGEST_RULES)
            if new.rules_text and not rules.is_refereed:
                raise Refusal(_("{game} has its own rules.", game=rules.title))
    if new.typed_deadline.strip():
        zone = ZoneInfo(DEFAULT_TIMEZONE if "timezone" in problems else new.timezone)
        with problems.checking("deadline"):
            new.deadline = read_deadline(new.typed_deadline, zone, now)
    problems.raise_any()
    waits = new.wait_for_all or any(guest.is_open for guest in players)
    return replace(new, players=players, wait_for_all=waits)


def check_settings(settings: GameSettings, problems: FieldProblems) -> AnyRules | None:
    """Bring each setting into its stored form, or note its problem. Returns the game's rules."""
    rules = None
    with problems.checking("game"):
        rules = find_rules(settings.game.strip().lower())
        with problems.checking("options"):
            settings.game, settings.options = (
                rules.name,
                read_options(rules.options, settings.options),
            )
    for each in declared_in(GameSettings):
        with problems.checking(each.name):
            setattr(settings, each.attribute, each.field.check(getattr(settings, each.attribute)))
    return rules


def check_guest(guest: Guest, others: Sequence[Guest], problems: FieldProblems, at: str) -> Guest:
    """Return the guest as they will be seated. Problems are noted as `{at}name` and `{at}email`."""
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


def _computer_name(others: Sequence[Guest]) -> str:
    taken = {name_key(other.name) for other in others}
    return next(name for n in count(1) if name_key(name := f"Computer {n}") not in taken)
