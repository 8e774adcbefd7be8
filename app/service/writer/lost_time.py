"""Giving a turn the time back in which it could not have been played."""

from datetime import datetime, timedelta
from typing import Literal

from app.engine.entries import LogEvent
from app.service import log_events
from app.service.writer import telling, turn_clocks
from app.service.writer.changes import GameChanges
from app.store import mail_troubles, outages
from app.store.entries import Author
from app.store.outages import Span
from app.store.outbox import NoticeState
from app.store.seats import Player

Why = Literal["mail", "address", "mailbox", "outage"]

# Shorter trouble is given back only to a turn that comes near its end.
WORTH_TELLING_AT_ONCE = timedelta(minutes=10)
_BETWEEN_CHECKS = timedelta(minutes=1)


def give_back(changes: GameChanges) -> None:
    """Extend each running clock by the time that it has stood still since this was last done."""
    for player in changes.on_the_clock if changes.game.is_running else ():
        _give_to(changes, player)


def next_check_of_wait(player: Player) -> datetime | None:
    """When to see whether the wait for an address that refuses mail has reached its limit."""
    if not (player.untold_since and player.waits_until and player.settled_at):
        return None
    return max(player.waits_until, player.settled_at + _BETWEEN_CHECKS)


def settle_ended_waits(changes: GameChanges) -> None:
    """Make good the wait of each player who has been told since the game was last written."""
    for player in changes.on_the_clock:
        if player.told_at:
            end_wait(changes, player)


def end_wait(changes: GameChanges, player: Player) -> None:
    """Let a clock that was waiting for mail run, since its player knows of the turn."""
    wait = turn_clocks.mail_wait(player, changes.now)
    if wait is None or changes.game.status != "playing":
        return
    player.told_at = wait.end
    if turn_clocks.is_owed_time(changes.game, player, changes.now):
        _give_to(changes, player)
    player.untold_since = player.told_at = None


def _give_to(changes: GameChanges, player: Player) -> None:
    since = Span(player.settled_at or changes.now, changes.now)
    if player.is_untold:
        player.told_at = _end_of_wait(changes, player)
    wait, unread = turn_clocks.mail_wait(player, changes.now), []
    if changes.settings.imap_url and player.gets_mail:
        unread = mail_troubles.spans(changes.tx, "mailbox", since)
    for_mail = [span for span, _lasts in unread] + ([wait] if wait else [])
    down = outages.between(changes.tx, *since, changes.settings.longest_silence)

    lost_to_outages, reached = timedelta(), since.start
    quiet = turn_clocks.quiet_hours(changes.game, player)
    for span in sorted(for_mail + down):
        start = max(span.start, reached)  # Time in which two things failed is given once.
        if player.turn_due and start < min(span.end, player.turn_due):
            turn_clocks.extend(changes.game, player, lost := quiet.between(start, span.end))
            reached = span.end
            if span in for_mail:
                player.mail_seconds_given += lost.total_seconds()
            else:
                lost_to_outages += lost
    player.settled_at = changes.now

    _log(changes, player, lost_to_outages, "outage")
    # Once, when the trouble is over: a short turn limit would fill the log.
    if not (player.is_untold or any(lasts for _span, lasts in unread)):
        given, player.mail_seconds_given = timedelta(seconds=player.mail_seconds_given), 0
        if turn_clocks.is_noticeable(changes.game, given):
            _log(changes, player, given, _why(changes, player, wait))
    if player.told_at:
        player.untold_since = player.told_at = None


def _end_of_wait(changes: GameChanges, player: Player) -> datetime | None:
    """When the wait for a player who was never told has ended, or None if it goes on."""
    mail = telling.awaited_mail(changes.tx, player)
    if mail is None or not player.gets_mail:
        return changes.now
    if mail.state == NoticeState.WAITING and mail_troubles.current(changes.tx, "sender"):
        player.waits_until = None  # The trouble is ours, whatever the address did before.
    if player.waits_until is None or mail.state == NoticeState.SENT:
        return mail.settled_at
    if player.waits_until > changes.now:
        return None
    waits_for_us = mail.due_at and (not mail.refusal or mail.due_at <= player.waits_until)
    if waits_for_us:
        # Moved, not cleared: a player could otherwise earn a new limit with each reply.
        player.waits_until = changes.now
        return None
    return player.waits_until


def _why(changes: GameChanges, player: Player, wait: Span | None) -> Why:
    if wait and turn_clocks.is_noticeable(changes.game, wait.end - wait.start):
        return "address" if wait.end == player.waits_until else "mail"
    return "mailbox" if changes.settings.imap_url else "mail"


def _log(changes: GameChanges, player: Player, length: timedelta, why: Why) -> None:
    if (seconds := round(length.total_seconds())) and not (player.level or player.handed_in_at):
        facts = {"seconds": seconds, "why": why}
        changes.add_event(LogEvent(log_events.TIME_GIVEN, player.seat, facts), Author.CLOCK)
