"""All that happens to a game because time passes."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from app.engine.batch import play_batch
from app.engine.entries import Note, NoteKind
from app.engine.moves import AUTO
from app.engine.turns import Seat
from app.service.logbook.ledger import Ledger
from app.service.timing import lost_time
from app.store import installation, outbox
from app.store.entries import Author
from app.store.outbox import Kind

_LONGEST_WAIT_FOR_POLL = timedelta(minutes=10)
_LONGEST_WAIT_FOR_PLAYERS = timedelta(days=30)


class Alarm(NamedTuple):
    at: datetime
    ring: Callable[[Ledger], None]


def next_alarm(ledger: Ledger, but: object = None) -> Alarm | None:
    """What will happen first if nobody moves."""
    alarms = [Alarm(at, ring) for at, ring in _alarms(ledger) if at and ring is not but]
    return min(alarms, key=lambda alarm: alarm.at, default=None)


def set_alarm(ledger: Ledger) -> None:
    """Tell the scheduler when to come back, and whether the computer is to move."""
    alarm, game = next_alarm(ledger), ledger.game
    computer_due_at = None
    if game.status == "playing" and ledger.on_turn.level:
        # Without a new entry, a process that is thinking keeps its lease.
        computer_due_at = (None if ledger.entries else game.computer_due_at) or ledger.now
    ledger.change(due_at=alarm.at if alarm else None, computer_due_at=computer_due_at)


def catch_up(ledger: Ledger) -> None:
    """Enter all that is overdue in the order that it fell due, so that lag changes no result."""
    game = ledger.game
    # The deadline is not moved by lost time, and may be that of thousands of games.
    woken_at = None if game.due_at == game.deadline else game.due_at
    if any(at and at <= ledger.now for at in (woken_at, game.remind_at, game.turn_due)):
        lost_time.give_back(ledger)
    while (alarm := _next_to_ring(ledger)) and alarm.at <= ledger.now:
        alarm.ring(ledger)


def resume(ledger: Ledger) -> None:
    """End a pause: the turn has as long to go as it had when the pause began."""
    paused_at = ledger.game.settled_at or ledger.now
    lost_time.extend(ledger, ledger.quiet_hours.between(paused_at, ledger.now))
    ledger.change(status="playing", paused_until=None, settled_at=ledger.now)
    ledger.mail_turn_again()


def _next_to_ring(ledger: Ledger) -> Alarm | None:
    """A time-out waits while a reply that came in time may still be lying in the mailbox."""
    alarm = next_alarm(ledger)
    if not (alarm and alarm.ring is _time_out and ledger.settings.imap_url):
        return alarm
    if alarm.at <= ledger.now < alarm.at + _LONGEST_WAIT_FOR_POLL:
        polled_at = installation.polled_at(ledger.tx)
        if polled_at is None or polled_at < alarm.at:
            return next_alarm(ledger, but=_time_out)
    return alarm


def _alarms(ledger: Ledger) -> Iterator[tuple[datetime | None, Callable[[Ledger], None]]]:
    game = ledger.game
    if game.status == "waiting":
        yield game.deadline or game.created_at + _LONGEST_WAIT_FOR_PLAYERS, _cancel
    if game.status not in ("playing", "paused"):
        return
    if not ledger.match.turns.last_round:
        yield game.deadline, _pass_deadline
    for player in ledger.players.values():
        yield player.away_until, partial(_end_absence, player.seat)
    if game.status == "paused":
        yield game.paused_until, _end_pause
    else:
        yield game.remind_at, _remind
        yield game.turn_due, _time_out


def _cancel(ledger: Ledger) -> None:
    entry = ledger.add_note(Note(NoteKind.CANCELLED), Author.CLOCK)
    ledger.end("cancelled")
    ledger.tell_all(Kind.NEWS, entry=entry)
    ledger.tell_master(Kind.NEWS, ledger.players, entry=entry)


def _pass_deadline(ledger: Ledger) -> None:
    ledger.add_note(Note(NoteKind.DEADLINE), Author.CLOCK)


def _end_absence(seat: Seat, ledger: Ledger) -> None:
    ledger.take_back_seat(seat, Author.CLOCK)
    if seat == ledger.on_turn.seat:
        ledger.restart_turn()


def _end_pause(ledger: Ledger) -> None:
    ledger.add_note(Note(NoteKind.RESUMED), Author.CLOCK)
    resume(ledger)


def _remind(ledger: Ledger) -> None:
    player = ledger.on_turn
    ledger.change(remind_at=None)
    turn_mail = outbox.latest(ledger.tx, ledger.game.id, player.person_id, Kind.TURN)
    if player.level is None and turn_mail and turn_mail.state == outbox.State.SENT:
        ledger.tell(player.seat, Kind.REMINDER, turn=ledger.match.turns.finished)


def _time_out(ledger: Ledger) -> None:
    player = ledger.on_turn
    seat = player.seat
    ledger.add_note(Note(NoteKind.TIMEOUT, seat), Author.CLOCK)
    batch = play_batch(ledger.match, seat, [AUTO])
    assert batch.refusal is None, "the cautious turn was refused"
    ledger.add_moves(batch, Author.CLOCK)
    if player.level is None and ledger.game.status == "playing":
        missed = ledger.change_seat(seat, missed=player.missed + 1).missed
        if missed >= ledger.game.missed_limit:
            ledger.change_seat(seat, stand_in=True)
            entry = ledger.add_note(Note(NoteKind.STAND_IN, seat, {"missed": missed}), Author.CLOCK)
            ledger.tell(seat, Kind.NEWS, entry=entry)
            ledger.tell_master(Kind.NEWS, [seat], entry=entry)
