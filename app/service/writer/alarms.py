"""All that happens to a game because time passes."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial

from app.engine.entries import LogEvent
from app.service import log_events
from app.service.notices import game_mails, posts
from app.service.writer import (
    absences,
    lost_time,
    plans,
    referee_wait,
    take_backs,
    telling,
    turn_clocks,
)
from app.service.writer.changes import GameChanges
from app.service.writer.faults import cautious_turn
from app.store import installation, outbox
from app.store.entries import Author
from app.store.seats import Player

_LONGEST_WAIT_FOR_PLAYERS = timedelta(days=30)

# When something falls due, if at all, and what then happens.
Alarm = tuple[datetime | None, Callable[[GameChanges], None]]


def set_next(changes: GameChanges) -> None:
    """Tell the scheduler when to come back, and whether the computer is to move."""
    game = changes.game
    game.due_at = min((at for at, _ring in _alarms(changes) if at), default=None)
    if not (changes.game.is_running and any(player.level for player in changes.awaited)):
        game.computer_due_at = None
    elif changes.entries or not game.computer_due_at:
        # Without a new entry, a process that is thinking keeps its lease.
        game.computer_due_at = changes.now


def catch_up(changes: GameChanges) -> None:
    """Enter all that is overdue, in the order in which it fell due.

    A turn that starts here starts now, however late that is: nobody could have played it earlier.
    """
    game, now = changes.game, changes.now
    lost_time.settle_ended_waits(changes)
    # The deadline is not moved by lost time, and may be that of thousands of games.
    woken_at = None if game.due_at == game.deadline else game.due_at
    clocks = (at for player in changes.on_the_clock for at in (player.remind_at, player.turn_due))
    if any(at and at <= now for at in (woken_at, *clocks)):
        lost_time.give_back(changes)
    settle(changes)


def settle(changes: GameChanges) -> None:
    """Do all that follows by itself from the game as it is now, until nothing more does."""
    while True:
        take_backs.follow_request(changes)
        absences.wait_if_all_are_away(changes)
        if plans.play_one(changes):
            continue
        due = [
            (at, ring) for at, ring in _alarms(changes, patient=True) if at and at <= changes.now
        ]
        if not due:
            return
        min(due, key=lambda alarm: alarm[0])[1](changes)


def resume(changes: GameChanges) -> None:
    """End a pause: each turn has as long to go as it had when the pause began."""
    game, now = changes.game, changes.now
    for player in changes.on_the_clock:
        paused = turn_clocks.quiet_hours(game, player).between(player.settled_at or now, now)
        turn_clocks.extend(game, player, paused)
        player.settled_at = now
    game.status, game.paused_until = "playing", None
    changes.tell_channels(posts.game_resumed)
    changes.tell_turn_again(*changes.awaited)
    changes.wait_for_referee()


def _alarms(changes: GameChanges, *, patient: bool = False) -> Iterator[Alarm]:
    """What will happen if nobody moves. With `patient`, no time-out that awaits the mailbox."""
    game = changes.game
    if game.status == "waiting":
        yield game.deadline or game.created_at + _LONGEST_WAIT_FOR_PLAYERS, _cancel
    if game.status not in ("playing", "paused"):
        return
    if not changes.match.turns.is_ending:
        yield game.deadline, _pass_deadline
    yield game.idle_until, _pass_deadline if game.deadline else _stop_waiting
    for player in changes.players.values():
        yield player.away_until, partial(absences.end, player)
        yield absences.holiday_due(changes, player), partial(absences.follow_holiday, player)
    if game.status == "paused":
        yield game.paused_until, _end_pause
        return
    yield from referee_wait.alarms(changes)
    for player in () if game.idle_since else changes.awaited:
        yield lost_time.next_check_of_wait(player), lost_time.give_back
        yield player.remind_at, partial(_remind, player)
        if not (patient and player.gets_mail and _reply_may_be_unread(changes, player.turn_due)):
            yield player.turn_due, partial(_run_out, player)


def _reply_may_be_unread(changes: GameChanges, due: datetime | None) -> bool:
    """Whether a reply that came in time may still be lying in the mailbox."""
    if not (changes.settings.imap_url and due and due <= changes.now):
        return False
    polled_at = installation.polled_at(changes.tx)
    return polled_at is None or polled_at < due


def _cancel(changes: GameChanges) -> None:
    entry = changes.add_event(LogEvent(log_events.CANCELLED), Author.CLOCK)
    changes.end("cancelled")
    changes.tell_all(game_mails.news, entry=entry)
    changes.tell_master(entry, unless_among=changes.players)


def _pass_deadline(changes: GameChanges) -> None:
    changes.add_event(LogEvent(log_events.DEADLINE), Author.CLOCK)


def _stop_waiting(changes: GameChanges) -> None:
    changes.add_event(LogEvent(log_events.IDLE_TOO_LONG), Author.CLOCK)


def _end_pause(changes: GameChanges) -> None:
    changes.add_event(LogEvent(log_events.RESUMED), Author.CLOCK)
    resume(changes)


def _remind(player: Player, changes: GameChanges) -> None:
    player.remind_at = None
    turn_mail = outbox.latest(changes.tx, changes.game.id, player.person_id, game_mails.turn.name)
    if turn_mail and turn_mail.state == outbox.NoticeState.DROPPED:  # As a restore does.
        turn_mail = telling.awaited_mail(changes.tx, player)
    if player.level is None and turn_mail and turn_mail.state == outbox.NoticeState.SENT:
        changes.tell(player.seat, game_mails.reminder, **changes.this_turn)


def _run_out(player: Player, changes: GameChanges) -> None:
    if turn_clocks.start_reserve(changes.game, player, changes.now):
        return
    if player.away_until and not player.stand_in:
        absences.stop_waiting_for(player, changes)
    else:
        _time_out(player, changes)


def _time_out(player: Player, changes: GameChanges) -> None:
    seat, turn = player.seat, changes.this_turn
    facts = {"passes": True} if changes.match.rules.is_refereed else {}
    changes.add_event(LogEvent(log_events.TIMEOUT, seat, facts), Author.CLOCK)
    changes.add_moves(cautious_turn(changes.match, seat), Author.CLOCK)
    player.missed += player.level is None
    if player.level is None and changes.game.status == "playing":
        if player.missed >= changes.game.missed_limit:
            player.stand_in = True
            stand_in = LogEvent(log_events.STAND_IN, seat, {"missed": player.missed})
            entry = changes.add_event(stand_in, Author.CLOCK)
            changes.tell(seat, game_mails.news, entry=entry)
            changes.tell_master(entry, unless_among=[seat])
        else:
            changes.tell(seat, game_mails.played_for_you, cause="time", **turn)
