"""All that happens to a game because time passes."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from app.engine.batch import play_batch
from app.engine.entries import LogEvent, NoteKind
from app.engine.moves import AUTO
from app.engine.turns import Seat
from app.service.writer import lost_time
from app.service.writer.changes import GameChanges
from app.store import installation, outbox
from app.store.entries import Author
from app.store.outbox import Kind

_LONGEST_WAIT_FOR_POLL = timedelta(minutes=10)
_LONGEST_WAIT_FOR_PLAYERS = timedelta(days=30)


class Alarm(NamedTuple):
    at: datetime
    ring: Callable[[GameChanges], None]


def next_alarm(changes: GameChanges, but: object = None) -> Alarm | None:
    """What will happen first if nobody moves."""
    alarms = [Alarm(at, ring) for at, ring in _alarms(changes) if at and ring is not but]
    return min(alarms, key=lambda alarm: alarm.at, default=None)


def set_alarm(changes: GameChanges) -> None:
    """Tell the scheduler when to come back, and whether the computer is to move."""
    alarm, game = next_alarm(changes), changes.game
    computer_due_at = None
    if game.status == "playing" and changes.on_turn.level:
        # Without a new entry, a process that is thinking keeps its lease.
        computer_due_at = (None if changes.entries else game.computer_due_at) or changes.now
    changes.change(due_at=alarm.at if alarm else None, computer_due_at=computer_due_at)


def catch_up(changes: GameChanges) -> None:
    """Enter all that is overdue in the order that it fell due, so that lag changes no result."""
    game = changes.game
    # The deadline is not moved by lost time, and may be that of thousands of games.
    woken_at = None if game.due_at == game.deadline else game.due_at
    if any(at and at <= changes.now for at in (woken_at, game.remind_at, game.turn_due)):
        lost_time.give_back(changes)
    while (alarm := _next_to_ring(changes)) and alarm.at <= changes.now:
        alarm.ring(changes)


def resume(changes: GameChanges) -> None:
    """End a pause: the turn has as long to go as it had when the pause began."""
    paused_at = changes.game.settled_at or changes.now
    lost_time.extend(changes, changes.quiet_hours.between(paused_at, changes.now))
    changes.change(status="playing", paused_until=None, settled_at=changes.now)
    changes.mail_turn_again()


def _next_to_ring(changes: GameChanges) -> Alarm | None:
    """A time-out waits while a reply that came in time may still be lying in the mailbox."""
    alarm = next_alarm(changes)
    if not (alarm and alarm.ring is _time_out and changes.settings.imap_url):
        return alarm
    if alarm.at <= changes.now < alarm.at + _LONGEST_WAIT_FOR_POLL:
        polled_at = installation.polled_at(changes.tx)
        if polled_at is None or polled_at < alarm.at:
            return next_alarm(changes, but=_time_out)
    return alarm


def _alarms(
    changes: GameChanges,
) -> Iterator[tuple[datetime | None, Callable[[GameChanges], None]]]:
    game = changes.game
    if game.status == "waiting":
        yield game.deadline or game.created_at + _LONGEST_WAIT_FOR_PLAYERS, _cancel
    if game.status not in ("playing", "paused"):
        return
    if not changes.match.turns.last_round:
        yield game.deadline, _pass_deadline
    for player in changes.players.values():
        yield player.away_until, partial(_end_absence, player.seat)
    if game.status == "paused":
        yield game.paused_until, _end_pause
    else:
        yield game.remind_at, _remind
        yield game.turn_due, _time_out


def _cancel(changes: GameChanges) -> None:
    entry = changes.add_event(LogEvent(NoteKind.CANCELLED), Author.CLOCK)
    changes.end("cancelled")
    changes.tell_all(Kind.NEWS, entry=entry)
    changes.tell_master(Kind.NEWS, changes.players, entry=entry)


def _pass_deadline(changes: GameChanges) -> None:
    changes.add_event(LogEvent(NoteKind.DEADLINE), Author.CLOCK)


def _end_absence(seat: Seat, changes: GameChanges) -> None:
    changes.take_back_seat(seat, Author.CLOCK)
    if seat == changes.on_turn.seat:
        changes.restart_turn()


def _end_pause(changes: GameChanges) -> None:
    changes.add_event(LogEvent(NoteKind.RESUMED), Author.CLOCK)
    resume(changes)


def _remind(changes: GameChanges) -> None:
    player = changes.on_turn
    changes.change(remind_at=None)
    turn_mail = outbox.latest(changes.tx, changes.game.id, player.person_id, Kind.TURN)
    if player.level is None and turn_mail and turn_mail.state == outbox.NoticeState.SENT:
        changes.tell(player.seat, Kind.REMINDER, turn=changes.match.turns.finished)


def _time_out(changes: GameChanges) -> None:
    player = changes.on_turn
    seat = player.seat
    changes.add_event(LogEvent(NoteKind.TIMEOUT, seat), Author.CLOCK)
    batch = play_batch(changes.match, seat, [AUTO])
    assert batch.refusal is None, "the cautious turn was refused"
    changes.add_moves(batch, Author.CLOCK)
    if player.level is None and changes.game.status == "playing":
        missed = changes.change_seat(seat, missed=player.missed + 1).missed
        if missed >= changes.game.missed_limit:
            changes.change_seat(seat, stand_in=True)
            entry = changes.add_event(
                LogEvent(NoteKind.STAND_IN, seat, {"missed": missed}), Author.CLOCK
            )
            changes.tell(seat, Kind.NEWS, entry=entry)
            changes.tell_master(Kind.NEWS, [seat], entry=entry)
