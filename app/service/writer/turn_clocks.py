"""The clock of one seat's turn. It does not count the player's quiet hours."""

from datetime import datetime, timedelta

from app.service.quiet_hours import QuietHours
from app.store.games import Game
from app.store.seats import Player

_LONGEST_WARNING = timedelta(hours=12)


def quiet_hours(game: Game, player: Player) -> QuietHours:
    return QuietHours.of(player.person, game.timezone)


def start(game: Game, player: Player, now: datetime) -> None:
    """Give the seat a whole turn from now."""
    quiet, limit = quiet_hours(game, player), game.turn_limit
    player.turn_started_at = player.settled_at = now
    player.turn_due = quiet.after(now, limit)
    player.remind_at = quiet.after(now, limit - min(limit / 4, _LONGEST_WARNING))
    player.mail_seconds_given = 0


def extend(game: Game, player: Player, length: timedelta) -> None:
    quiet = quiet_hours(game, player)
    if length > timedelta():
        player.turn_due = player.turn_due and quiet.after(player.turn_due, length)
        player.remind_at = player.remind_at and quiet.after(player.remind_at, length)


def stop(game: Game, player: Player, now: datetime) -> None:
    """End the seat's turn, and add the time that it took to the seat's total."""
    left = quiet_hours(game, player).between(player.handed_in_at or now, player.turn_due or now)
    player.seconds_used += round(max((game.turn_limit - left).total_seconds(), 0))
    clear(player)


def clear(player: Player) -> None:
    player.turn_started_at = player.turn_due = player.remind_at = None
    player.settled_at = player.handed_in_at = None
