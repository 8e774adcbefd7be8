"""Giving a turn the time back in which it could not have been played."""

from datetime import timedelta
from typing import Literal

from app.engine.entries import Note, NoteKind
from app.service.logbook.ledger import Ledger
from app.store import outages, outbox
from app.store.entries import Author
from app.store.outages import Span
from app.store.outbox import Kind

_NOTHING = timedelta()


def give_back(ledger: Ledger) -> None:
    """For outages and held-up mail since this was last done. The game's deadline stays."""
    game = ledger.game
    if game.status != "playing" or game.settled_at is None:
        return
    down = outages.between(ledger.tx, game.settled_at, ledger.now, ledger.settings.longest_silence)
    ledger.change(settled_at=ledger.now)
    if held := _mail_held_up(ledger, Span(game.settled_at, ledger.now)):
        lost = _counted(ledger, held) - sum(
            (_counted(ledger, held, each) for each in down), _NOTHING
        )
        lost = min(lost, game.turn_limit - timedelta(seconds=game.mail_seconds_given))
        extend(ledger, lost)
        ledger.change(mail_seconds_given=game.mail_seconds_given + lost.total_seconds())
        _note(ledger, lost, "mail")
    total = _NOTHING
    for outage in down:
        if ledger.game.turn_due and outage.start < ledger.game.turn_due:
            total += (lost := _counted(ledger, outage))
            extend(ledger, lost)
    _note(ledger, total, "outage")


def extend(ledger: Ledger, length: timedelta) -> None:
    game, quiet = ledger.game, ledger.quiet_hours
    if length > _NOTHING:
        ledger.change(
            turn_due=game.turn_due and quiet.after(game.turn_due, length),
            remind_at=game.remind_at and quiet.after(game.remind_at, length),
        )


def _mail_held_up(ledger: Ledger, within: Span) -> Span | None:
    mail = outbox.latest(ledger.tx, ledger.game.id, ledger.on_turn.person_id, Kind.TURN)
    if mail is None or mail.problem is None or mail.state == outbox.State.FAILED:
        return None
    return Span(max(mail.created_at, within.start), min(mail.settled_at or within.end, within.end))


def _counted(ledger: Ledger, *spans: Span) -> timedelta:
    """The time that the spans have in common, outside the quiet hours."""
    start, end = max(span.start for span in spans), min(span.end for span in spans)
    return ledger.quiet_hours.between(start, end)


def _note(ledger: Ledger, length: timedelta, why: Literal["mail", "outage"]) -> None:
    if (seconds := round(length.total_seconds())) and ledger.on_turn.level is None:
        facts = {"seconds": seconds, "why": why}
        ledger.add_note(Note(NoteKind.TIME_GIVEN, ledger.on_turn.seat, facts), Author.CLOCK)
