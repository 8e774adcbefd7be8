"""The clock of one seat's turn. It does not count the player's quiet hours."""

from datetime import datetime, timedelta

from app.service.quiet_hours import QuietHours
from app.service.reserves import reserve_left, time_left
from app.store.games import Game
from app.store.outages import Span
from app.store.seats import Player

_LONGEST_WARNING = timedelta(hours=12)
_LEAST_RESERVE = timedelta(milliseconds=1)
_LONGEST_UNCOUNTED_WAIT = timedelta(minutes=1)


def quiet_hours(game: Game, player: Player) -> QuietHours:
    return QuietHours.of_turn(player, game.timezone)


def start(game: Game, player: Player, now: datetime) -> None:
    """Give the seat a whole turn from now."""
    player.quiet_hours = QuietHours.of(player.person, game.timezone).as_text()
    player.turn_started_at = player.settled_at = now
    player.seconds_added = player.reserve_lent = 0
    _run_for(game, player, now, game.turn_limit)
    _forget_waits(player)


def start_reserve(game: Game, player: Player, now: datetime) -> bool:
    """Let a turn that has run out go on with all of the reserve. Returns False if there is none."""
    left = reserve_left(game, player, now)
    if player.level or player.reserve_lent or left < _LEAST_RESERVE or not player.turn_due:
        return False
    player.reserve_lent = left.total_seconds()
    _run_for(game, player, player.turn_due, left)
    return True


def add_time(game: Game, player: Player, length: timedelta, now: datetime) -> None:
    """Lengthen the turn, before any more reserve is spent. A reminder that was sent comes again."""
    player.seconds_added += length.total_seconds()
    if player.reserve_lent:
        spent = player.reserve_lent - reserve_left(game, player, now).total_seconds()
        player.reserve_spent += spent
        player.seconds_added, player.reserve_lent = player.seconds_added + spent, 0
        _run_for(game, player, player.settled_at or now, length)
    elif player.turn_due and not player.remind_at:
        _run_for(game, player, player.turn_due, length)
    else:
        extend(game, player, length)


def wait_for_mail(player: Player, now: datetime) -> None:
    """Stop the clock until the player is told. `lost_time` adds the wait to the turn."""
    if not player.is_untold:
        player.untold_since, player.told_at = now, None


def mail_wait(player: Player, now: datetime) -> Span | None:
    """The time in which the clock has stood still for a mail, unless all of that is made good."""
    if player.untold_since is None:
        return None
    return Span(player.untold_since, min(player.told_at or now, player.waits_until or now, now))


def is_noticeable(game: Game, length: timedelta) -> bool:
    """Whether a delay counts. The moment that every mail takes must not move a due time."""
    return length >= min(_LONGEST_UNCOUNTED_WAIT, game.turn_limit / 100)


def is_owed_time(game: Game, player: Player, now: datetime) -> bool:
    """Whether the wait for mail has to be added to the turn, or to be logged."""
    wait = mail_wait(player, now)
    return bool(wait and (player.mail_seconds_given or is_noticeable(game, wait.end - wait.start)))


def due_with_wait(game: Game, player: Player, now: datetime) -> datetime | None:
    """When the turn runs out, if its player is told no later than now."""
    wait = mail_wait(player, now)
    if not (wait and player.turn_due and is_owed_time(game, player, now)):
        return player.turn_due
    quiet = quiet_hours(game, player)
    lost = quiet.between(max(wait.start, player.settled_at or now), wait.end)
    return quiet.after(player.turn_due, lost) if lost else player.turn_due


def extend(game: Game, player: Player, length: timedelta) -> None:
    quiet = quiet_hours(game, player)
    if length > timedelta():
        player.turn_due = player.turn_due and quiet.after(player.turn_due, length)
        player.remind_at = player.remind_at and quiet.after(player.remind_at, length)


def stop(game: Game, player: Player, now: datetime) -> None:
    """End the seat's turn, and book the time and the reserve that it took."""
    left = time_left(game, player, now, due_with_wait(game, player, now) or now).total_seconds()
    had = game.turn_limit.total_seconds() + player.seconds_added + player.reserve_lent
    player.seconds_used += round(max(had - left, 0))
    player.reserve_spent += max(player.reserve_lent - left, 0)
    clear(player)


def clear(player: Player) -> None:
    player.turn_started_at = player.turn_due = player.remind_at = None
    player.settled_at = player.handed_in_at = player.quiet_hours = None
    player.seconds_added = player.reserve_lent = 0
    _forget_waits(player)


def until_reminder(length: timedelta) -> timedelta:
    return length - min(length / 4, _LONGEST_WARNING)


def _run_for(game: Game, player: Player, since: datetime, length: timedelta) -> None:
    quiet = quiet_hours(game, player)
    player.turn_due = quiet.after(since, length)
    player.remind_at = quiet.after(since, until_reminder(length))


def _forget_waits(player: Player) -> None:
    player.untold_since = player.told_at = player.waits_until = None
    player.mail_seconds_given = 0
