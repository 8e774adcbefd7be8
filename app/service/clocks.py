"""The deadline and the turn limit."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from app.engine.batch import play_batch
from app.engine.entries import Note, NoteKind
from app.engine.moves import AUTO
from app.service.ledger import Ledger
from app.store.entries import Author


class Alarm(NamedTuple):
    at: datetime
    ring: Callable[[Ledger], None]


def next_alarm(ledger: Ledger) -> Alarm | None:
    """What will happen first if nobody moves."""
    game, alarms = ledger.game, []
    if game.status != "playing":
        return None
    if game.deadline and not ledger.match.turns.last_round:
        alarms.append(Alarm(game.deadline, _pass_deadline))
    if game.turn_due:
        alarms.append(Alarm(game.turn_due, _time_out))
    return min(alarms, key=lambda alarm: alarm.at, default=None)


def set_alarm(ledger: Ledger) -> None:
    """Tell the scheduler when to come back."""
    alarm = next_alarm(ledger)
    ledger.change(due_at=alarm.at if alarm else None)


def catch_up(ledger: Ledger) -> None:
    """Enter all that is overdue in the order that it fell due, so that lag changes no result."""
    while (alarm := next_alarm(ledger)) and alarm.at <= ledger.now:
        alarm.ring(ledger)


def _pass_deadline(ledger: Ledger) -> None:
    ledger.add_note(Note(NoteKind.DEADLINE), Author.CLOCK)


def _time_out(ledger: Ledger) -> None:
    seat = ledger.match.turns.to_move
    assert seat is not None
    ledger.add_note(Note(NoteKind.TIMEOUT, seat), Author.CLOCK)
    batch = play_batch(ledger.match, seat, [AUTO])
    assert batch.refusal is None, "the cautious turn was refused"
    ledger.add_moves(batch, Author.CLOCK)
