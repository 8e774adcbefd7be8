"""Players who are away: in one game, on holiday from all, or all at once."""

from datetime import datetime, timedelta
from typing import Any

from app.engine.entries import LogEvent
from app.engine.rules import Level
from app.service import log_events
from app.service.notices import game_mails
from app.service.terms import LONGEST_IDLE
from app.service.writer import turn_clocks
from app.service.writer.changes import GameChanges
from app.store.entries import Author
from app.store.people import Holiday
from app.store.seats import Player

_FURTHEST_RETURN = timedelta(days=366)


def begin(
    changes: GameChanges,
    player: Player,
    until: datetime | None,
    *,
    waits: bool = False,
    level: Level | None = None,
) -> dict[str, Any]:
    """Mark a player as away, and return the facts for the log. With `waits`, the table does."""
    was_stood_in_for = player.stand_in
    player.stand_in, player.away_until = not waits, until
    player.stand_in_level, player.is_on_holiday = level, False
    if waits and was_stood_in_for:
        changes.tell_turn_again(player)
    return _facts(player)


def end(player: Player, changes: GameChanges) -> None:
    changes.take_back_seat(player, Author.CLOCK)
    changes.tell_turn_again(player)  # With a new clock, a short absence would wind it up.


def stop_waiting_for(player: Player, changes: GameChanges) -> None:
    """Let the computer stand in for a player who is away and has no time left."""
    player.stand_in = True
    _new_clock(changes, player)
    entry = changes.add_event(LogEvent(log_events.AWAY, player.seat, _facts(player)), Author.CLOCK)
    changes.tell(player.seat, game_mails.news, entry=entry)


def wait_for(player: Player, changes: GameChanges) -> None:
    """Turn an absence in which the computer stands in into one that the table waits for."""
    player.stand_in = False
    changes.add_event(LogEvent(log_events.AWAY, player.seat, _facts(player)), Author.PLAYER)


def holiday_due(changes: GameChanges, player: Player) -> datetime | None:
    """When the seat has to follow its person's holiday, which may have been changed."""
    holiday = _holiday_of(changes, player)
    if (holiday and holiday.key) == player.holiday_seen:
        return None
    if player.is_on_holiday:
        return changes.now
    if holiday is None or holiday.is_version_of(player.holiday_seen):
        return None
    lasts_longer = player.away_until and player.away_until >= holiday.end
    return None if lasts_longer else holiday.start


def follow_holiday(player: Player, changes: GameChanges) -> None:
    holiday = _holiday_of(changes, player)
    if holiday is None or holiday.start > changes.now:
        end(player, changes)
        return
    facts = begin(changes, player, holiday.end, waits=holiday.waits, level=holiday.level)
    player.holiday_seen, player.is_on_holiday, player.has_left_holiday = holiday.key, True, False
    changes.add_event(LogEvent(log_events.AWAY, player.seat, facts), Author.PLAYER)


def wait_if_all_are_away(changes: GameChanges) -> None:
    """Stop the game while no person plays but one may return, and let it go on afterwards."""
    game, expected = changes.game, _expected_back(changes)
    if game.idle_since and not expected:
        game.idle_since = game.idle_until = None
        changes.restart_turn(*changes.on_the_clock)
    elif expected and not game.idle_since and (not game.deadline or game.deadline > changes.now):
        game.idle_since = changes.now
        for player in changes.awaited:
            _new_clock(changes, player)
        entry = changes.add_event(LogEvent(log_events.IDLE), Author.CLOCK)
        for player in expected:
            changes.tell(player.seat, game_mails.news, entry=entry)
        changes.tell_master(entry, unless_among=[player.seat for player in expected])
    game.idle_until = game.idle_since and (game.deadline or _end_of_wait(changes, expected))


def _end_of_wait(changes: GameChanges, expected: list[Player]) -> datetime:
    """When a game without a deadline gives up: not just before someone has said they return."""
    since = changes.game.idle_since or changes.now
    # If that return is called off, the others still get the whole stated time.
    notice = min(changes.game.idle_until or since, changes.now + LONGEST_IDLE)
    returns = (player.away_until for player in expected if player.away_until)
    first = min((at for at in returns if at - since <= _FURTHEST_RETURN), default=since)
    return max(since + LONGEST_IDLE, first + timedelta(days=1), notice)


def _expected_back(changes: GameChanges) -> list[Player]:
    """The people for whom the game has to wait."""
    turns = changes.match.turns
    people = [p for p in changes.players.values() if p.person and p.seat not in turns.out]
    if changes.game.is_practice or turns.called_round or not changes.awaited:
        return []
    if not all(player.stand_in for player in people):
        return []
    playing = (player for player in people if player.seat not in turns.resigned)
    return [player for player in playing if turns.next_turn_of(player.seat) is not None]


def _holiday_of(changes: GameChanges, player: Player) -> Holiday | None:
    turns, seat = changes.match.turns, player.seat
    # A holiday that is under way runs on, or the log would say that its player is back.
    is_out = seat in turns.out and not player.is_on_holiday
    if player.person is None or changes.game.is_practice or is_out or seat in turns.resigned:
        return None
    return player.person.holiday(changes.now)


def _facts(player: Player) -> dict[str, Any]:
    facts = {
        "until": player.away_until and player.away_until.isoformat(),
        "waits": not player.stand_in,
        "level": player.stand_in and player.stand_in_level,
    }
    return {name: value for name, value in facts.items() if value}


def _new_clock(changes: GameChanges, player: Player) -> None:
    turn_clocks.stop(changes.game, player, changes.now)
    turn_clocks.start(changes.game, player, changes.now)
