"""A player's reserve of time, which is spent when a turn runs over."""

from datetime import datetime, timedelta

from app.service.quiet_hours import QuietHours
from app.store.games import Game
from app.store.seats import Player


def reserve_left(game: Game, player: Player, now: datetime) -> timedelta:
    """What is left of the reserve, also while it is being spent."""
    if player.reserve_lent and player.turn_due:
        if player.untold_since and player.is_untold:  # The clock stands still for a mail.
            now = max(player.untold_since, player.settled_at or player.untold_since)
        left = time_left(game, player, now, player.turn_due)
        return min(left, timedelta(seconds=player.reserve_lent))
    return max(game.reserve - timedelta(seconds=player.reserve_spent), timedelta())


def time_left(game: Game, player: Player, now: datetime, due: datetime) -> timedelta:
    """How long the seat's clock has to run until `due`."""
    paused_at = player.settled_at if game.status == "paused" else None
    quiet = QuietHours.of_turn(player, game.timezone)
    return quiet.between(player.handed_in_at or paused_at or game.idle_since or now, due)
