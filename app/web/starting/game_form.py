"""The fields of the form for a new game, and reading them."""

import secrets
from contextlib import suppress
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from app.deadlines import read_deadline
from app.engine.options import Counts, Number, Option, Preset, by_number, preset_of
from app.engine.phrase import Phrase, _
from app.engine.refusals import Refusal
from app.engine.rules import AnyRules
from app.engine.scores import MOST_PLAYERS
from app.fields import declared_in, read_number
from app.game_settings import DEFAULT_TIMEZONE, GameSettings
from app.games import GAMES, find_rules
from app.language import FULL_DATE, Voice, preferred_language
from app.rendering.pace import few_rounds
from app.service.leagues.typed_members import read_members
from app.service.refusals import BadFields, FieldProblems
from app.service.starting import new_games
from app.service.starting.new_games import NewGame
from app.store.people import Person
from app.web.common.forms import Fields, read_declared
from app.web.common.timezones import timezones

# What a seat can be besides a person. The rest of its row is then hidden, and not read.
_KINDS = {
    "easy": new_games.Guest(computer="easy"),
    "strong": new_games.Guest(computer="strong"),
    "open": new_games.Guest(is_open=True),
}


def blank_fields(master: Person, voice: Voice) -> dict[str, str]:
    usual = NewGame(language=voice.language, timezone=master.timezone or DEFAULT_TIMEZONE)
    return as_fields(usual, voice) | {"form_id": secrets.token_hex(8)}


def form_values() -> dict[str, Any]:
    """What `templates/starting/game_setup.html` needs to ask for the settings."""
    settings = {each.name: each for each in declared_in(GameSettings)}
    return {"all_rules": GAMES.values(), "settings": settings, "timezones": timezones()}


def usual_options() -> dict[str, str]:
    """What the form shows for each game's options, if it is given no value for them."""
    return {f"{name}-preset": "-" for name in GAMES} | {
        f"{name}.{path}": str(value)
        for name, rules in GAMES.items()
        for path, _number, value in by_number(rules.options, {})
    }


def with_list_in_rows(fields: Fields) -> Fields:
    """Move a pasted list of players into the rows after the last filled one. Raises `BadFields`."""
    problems = FieldProblems()
    first = max((row + 1 for row in range(MOST_PLAYERS) if _guest(fields, row)), default=0)
    with problems.checking("list"):
        guests = read_members(fields["list"])
        if first + len(guests) > MOST_PLAYERS:
            raise Refusal(_("A game has at most {most} players.", most=MOST_PLAYERS))
    problems.raise_any()
    filled = {**fields, "list": ""}
    for row, guest in enumerate(guests, start=first):
        filled[f"players.{row}.name"], filled[f"players.{row}.email"] = guest.name, guest.email
    return filled


def seat_rows(fields: Fields) -> dict[str, Any]:
    """The rows that the form needs for the installed games, and which of them are filled."""
    most = max(rules.player_counts[-1] for rules in GAMES.values())
    filled = [row for row in range(MOST_PLAYERS) if _guest(fields, row)]
    return {"rows": range(max([most, *(row + 1 for row in filled)])), "filled_rows": filled}


def read_form(fields: Fields, now: datetime) -> NewGame:
    """Read and check the form. Raises `BadFields`, named as the form names them."""
    problems = FieldProblems()
    guests = {row: guest for row in range(MOST_PLAYERS) if (guest := _guest(fields, row))}
    new = NewGame(
        **read_settings(fields, problems).settings(),
        players=list(guests.values()),
        title=fields.get("title", ""),
        typed_deadline=fields.get("echoed_at" if was_echoed(fields) else "deadline", ""),
        by_lot="by_lot" in fields,
        wait_for_all="wait_for_all" in fields,
        league_id=fields.get("league") or None,
        rules_text=rules_text_in(fields),
    )
    try:
        return new_games.check(new, now, problems)
    except BadFields as bad:
        # Empty rows were skipped, so a player's place in the list may not be their row.
        rows = {
            f"players.{place}.{part}": f"players.{row}.{part}"
            for place, row in enumerate(guests)
            for part in ("name", "email")
        }
        raise BadFields({rows.get(name, name): why for name, why in bad.problems.items()}) from None


def rules_text_in(fields: Fields) -> str:
    """Read the rules text, whose field is hidden unless the refereed game is chosen."""
    rules = GAMES.get(fields.get("game", ""))
    return fields.get("rules_text", "") if rules and rules.is_refereed else ""


def read_settings(fields: Fields, problems: FieldProblems) -> GameSettings:
    game = fields.get("game", "")
    declared = GAMES[game].options if game in GAMES else ()
    fields = _with_preset(fields, GAMES[game]) if game in GAMES else fields
    options = {option.name: _option(fields, game, option) for option in declared}
    return GameSettings(game=game, options=options, **read_declared(GameSettings, fields, problems))


def as_fields(new: NewGame, voice: Voice) -> dict[str, str]:
    """Fill in the form. An option without a value is left to show its default."""
    fields = {"game": new.game, "title": new.title, "league": new.league_id or ""}
    fields["rules_text"] = new.rules_text
    for each in declared_in(GameSettings):
        fields[each.name] = each.field.write(getattr(new, each.attribute), voice)
    for row, guest in enumerate(new.players):
        if kind := "open" if guest.is_open else guest.computer:
            fields[f"players.{row}.kind"] = kind
            continue
        fields[f"players.{row}.name"], fields[f"players.{row}.email"] = guest.name, guest.email
        fields[f"players.{row}.language"] = guest.language or ""
    if preset := _preset_of(new):
        return fields | {f"{new.game}-preset": preset.name}
    fields[f"{new.game}-preset"] = "-"  # The usual game.
    for option in GAMES[new.game].options if new.game in GAMES else ():
        name, value = f"{new.game}.{option.name}", new.options.get(option.name)
        parts = {name: value}
        if not isinstance(option, Number) and isinstance(value, dict | list):
            values = value.values() if isinstance(value, dict) else value
            parts = {f"{name}.{n.name}": v for n, v in zip(option.numbers, values, strict=False)}
        fields |= {name: str(value) for name, value in parts.items() if value is not None}
    return fields


def rounds_warning(fields: Fields, now: datetime) -> Phrase | None:
    """Warn of few rounds before the deadline that was shown. A league's form gives `people`."""
    if not was_echoed(fields):
        return None
    problems = FieldProblems()
    settings = read_settings(fields, problems)
    new_games.check_settings(settings, problems)
    guests = filter(None, (_guest(fields, row) for row in range(MOST_PLAYERS)))
    people = read_number(fields.get("people", ""))
    if not isinstance(people, int):
        people = sum(not guest.computer for guest in guests)
    if any(each in problems for each in ("turn_limit", "reserve", "rounds")):
        return None
    with suppress(Refusal):
        deadline = read_deadline(fields["echoed_at"], ZoneInfo("UTC"), now)
        return few_rounds(settings, min(people, MOST_PLAYERS), deadline - now)
    return None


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


def _with_preset(fields: Fields, rules: AnyRules) -> Fields:
    """Fill in the chosen preset's numbers, but for those that were changed by hand."""
    chosen = (each for each in rules.presets if each.name == fields.get(f"{rules.name}-preset"))
    if (preset := next(chosen, None)) is None:
        return fields
    filled = dict(fields)
    for path, number, value in by_number(rules.options, preset.options):
        if read_number(fields.get(f"{rules.name}.{path}", "")) in (None, number.default):
            filled[f"{rules.name}.{path}"] = str(value)
    return filled


def _preset_of(settings: GameSettings) -> Preset | None:
    with suppress(Refusal):
        rules = find_rules(settings.game)
        return preset_of(rules.options, rules.presets, settings.options)
    return None


def _option(fields: Fields, prefix: str, option: Option) -> Any:
    name = f"{prefix}.{option.name}"
    if isinstance(option, Number):
        return read_number(fields.get(name, ""))
    values = {number.name: _option(fields, name, number) for number in option.numbers}
    return values if isinstance(option, Counts) else list(values.values())
