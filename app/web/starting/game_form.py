"""The fields of the form for a new game, and reading them."""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from math import ceil
from typing import Any

from app.deadlines import read_duration
from app.engine.options import Counts, Number, Option
from app.engine.phrase import ngettext
from app.engine.rules import AnyRules
from app.games import GAMES
from app.language import FULL_DATE, Voice, preferred_language
from app.service.refusals import BadFields, FieldProblems
from app.service.starting import new_games
from app.store.people import Person
from app.web.common.forms import Fields

MOST_PLAYERS = max(rules.player_counts[-1] for rules in GAMES.values())

# What a seat can be besides a person. The rest of its row is then hidden, and not read.
_KINDS = {
    "easy": new_games.Guest(computer="easy"),
    "strong": new_games.Guest(computer="strong"),
    "open": new_games.Guest(is_open=True),
}


def blank_fields(master: Person, voice: Voice) -> dict[str, str]:
    return {
        "game": next(iter(GAMES)),
        "language": voice.language,
        "timezone": master.timezone or new_games.DEFAULT_TIMEZONE,
        "turn_limit": voice.say(new_games.DEFAULT_TURN_LIMIT),
        "form_id": secrets.token_hex(8),
    }


def read_form(fields: Fields, now: datetime) -> new_games.Plan:
    """Raises `BadFields`, named as the form names them."""
    problems = FieldProblems()
    guests = {row: guest for row in range(MOST_PLAYERS) if (guest := _guest(fields, row))}
    wish = read_wish(fields, list(guests.values()), problems)
    try:
        return new_games.check(wish, now, problems)
    except BadFields as bad:
        # Empty rows were skipped, so a player's place in the list may not be their row.
        rows = {
            f"players.{place}.{part}": f"players.{row}.{part}"
            for place, row in enumerate(guests)
            for part in ("name", "email")
        }
        raise BadFields({rows.get(name, name): why for name, why in bad.problems.items()}) from None


def read_wish(
    fields: Fields, players: Sequence[new_games.Guest], problems: FieldProblems
) -> new_games.Wish:
    turn_limit = new_games.DEFAULT_TURN_LIMIT
    if fields.get("turn_limit", "").strip():
        with problems.checking("turn_limit"):
            turn_limit = read_duration(fields["turn_limit"])
    rules = GAMES.get(fields.get("game", ""))
    missed_limit = _number(fields, "missed_turns")
    return new_games.Wish(
        game=fields.get("game", ""),
        players=players,
        title=fields.get("title", ""),
        language=preferred_language(fields.get("language", "")) or "en",
        timezone=fields.get("timezone", ""),
        deadline=fields.get("echoed_at" if was_echoed(fields) else "deadline", ""),
        turn_limit=turn_limit,
        options=_options(fields, rules) if rules else {},
        by_lot="by_lot" in fields,
        wait_for_all="wait_for_all" in fields,
        round_limit=_number(fields, "rounds"),
        missed_limit=new_games.DEFAULT_MISSED_LIMIT if missed_limit is None else missed_limit,
        league_id=fields.get("league") or None,
    )


def as_fields(wish: new_games.Wish, voice: Voice) -> dict[str, str]:
    """The form, filled in."""
    fields = {
        "game": wish.game,
        "title": wish.title,
        "language": wish.language,
        "timezone": wish.timezone,
        "turn_limit": _typed_duration(wish.turn_limit, voice),
        "rounds": str(wish.round_limit or ""),
        "missed_turns": str(wish.missed_limit),
        "league": wish.league_id or "",
    }
    if wish.wait_for_all:
        fields["wait_for_all"] = "on"
    for row, guest in enumerate(wish.players):
        if kind := "open" if guest.is_open else guest.computer:
            fields[f"players.{row}.kind"] = kind
            continue
        fields[f"players.{row}.name"], fields[f"players.{row}.email"] = guest.name, guest.email
        fields[f"players.{row}.language"] = guest.language or ""
    for option in GAMES[wish.game].options:
        name, value = f"{wish.game}.{option.name}", wish.options[option.name]
        if isinstance(option, Number):
            fields[name] = str(value)
        else:
            values = value.values() if isinstance(value, dict) else value
            for number, each in zip(option.numbers, values, strict=True):
                fields[f"{name}.{number.name}"] = str(each)
    return fields


def _typed_duration(length: timedelta, voice: Voice) -> str:
    """In one unit, which is what `read_duration` reads."""
    hours, rest = divmod(length, timedelta(hours=1))
    if rest:
        return voice.say(ngettext("{n} minute", "{n} minutes", ceil(length.total_seconds() / 60)))
    return voice.say(ngettext("{n} hour", "{n} hours", hours))


def echo_key(fields: Fields) -> str:
    return f"{fields.get('deadline', '')}|{fields.get('timezone', '')}"


def with_echo(fields: Fields, deadline: datetime, voice: Voice) -> Fields:
    shown = {"echoed_at": deadline.isoformat(), "echo": voice.day_and_time(deadline, FULL_DATE)}
    return {**fields, **shown, "echoed_for": echo_key(fields)}


def was_echoed(fields: Fields) -> bool:
    """Whether the deadline as it is now typed has been shown in full. What was shown counts."""
    return bool(fields.get("echoed_at")) and fields.get("echoed_for") == echo_key(fields)


def _guest(fields: Fields, row: int) -> new_games.Guest | None:
    if other := _KINDS.get(fields.get(f"players.{row}.kind", "")):
        return other
    name, email = (fields.get(f"players.{row}.{part}", "") for part in ("name", "email"))
    language = preferred_language(fields.get(f"players.{row}.language", ""))
    return new_games.Guest(name, email, language) if name.strip() or email.strip() else None


def _options(fields: Fields, rules: AnyRules) -> dict[str, Any]:
    return {option.name: _option(fields, rules.name, option) for option in rules.options}


def _option(fields: Fields, prefix: str, option: Option) -> Any:
    name = f"{prefix}.{option.name}"
    if isinstance(option, Number):
        return _number(fields, name)
    values = {number.name: _option(fields, name, number) for number in option.numbers}
    return values if isinstance(option, Counts) else list(values.values())


def _number(fields: Fields, name: str) -> Any:
    """Anything but a number is passed on as text, for the plan's check to refuse."""
    typed = fields.get(name, "").strip()
    return int(typed) if typed.isdecimal() and len(typed) < 10 else typed or None
