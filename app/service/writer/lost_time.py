"""Giving a turn the time back in which it could not have been played."""

from datetime import timedelta
from typing import Literal

from app.engine.entries import LogEvent, NoteKind
from app.service.writer.changes import GameChanges
from app.store import outages, outbox
from app.store.entries import Author
from app.store.outages import Span
from app.store.outbox import Kind

_NOTHING = timedelta()


def give_back(changes: GameChanges) -> None:
    """For outages and held-up mail since this was last done. The game's deadline stays."""
    game = changes.game
    if game.status != "playing" or game.settled_at is None:
        return
    down = outages.between(
        changes.tx, game.settled_at, changes.now, changes.settings.longest_silence
    )
    changes.change(settled_at=changes.now)
    if held := _mail_held_up(changes, Span(game.settled_at, changes.now)):
        lost = _counted(changes, held) - sum(
            (_counted(changes, held, each) for each in down), _NOTHING
        )
        lost = min(lost, game.turn_limit - timedelta(seconds=game.mail_seconds_given))
        extend(changes, lost)
        changes.change(mail_seconds_given=game.mail_seconds_given + lost.total_seconds())
        _note(changes, lost, "mail")
    total = _NOTHING
    for outage in down:
        if changes.game.turn_due and outage.start < changes.game.turn_due:
            total += (lost := _counted(changes, outage))
            extend(changes, lost)
    _note(changes, total, "outage")


def extend(changes: GameChanges, length: timedelta) -> None:
    game, quiet = changes.game, changes.quiet_hours
    if length > _NOTHING:
        changes.change(
            turn_due=game.turn_due and quiet.after(game.turn_due, length),
            remind_at=game.remind_at and quiet.after(game.remind_at, length),
        )


def _mail_held_up(changes: GameChanges, within: Span) -> Span | None:
    mail = outbox.latest(changes.tx, changes.game.id, changes.on_turn.person_id, Kind.TURN)
    if mail is None or mail.problem is None or mail.state == outbox.NoticeState.FAILED:
        return None
    return Span(max(mail.created_at, within.start), min(mail.settled_at or within.end, within.end))


def _counted(changes: GameChanges, *spans: Span) -> timedelta:
    """The time that the spans have in common, outside the quiet hours."""
    start, end = max(span.start for span in spans), min(span.end for span in spans)
    return changes.quiet_hours.between(start, end)


def _note(changes: GameChanges, length: timedelta, why: Literal["mail", "outage"]) -> None:
    if (seconds := round(length.total_seconds())) and changes.on_turn.level is None:
        facts = {"seconds": seconds, "why": why}
        changes.add_event(LogEvent(NoteKind.TIME_GIVEN, changes.on_turn.seat, facts), Author.CLOCK)
