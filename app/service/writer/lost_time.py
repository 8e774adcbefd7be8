"""Giving a turn the time back in which it could not have been played."""

from datetime import timedelta
from typing import Literal

from app.engine.entries import LogEvent
from app.service import log_events
from app.service.notices import game_mails
from app.service.writer import turn_clocks
from app.service.writer.changes import GameChanges
from app.store import outages, outbox
from app.store.entries import Author
from app.store.outages import Span
from app.store.seats import Player

_NOTHING = timedelta()


def give_back(changes: GameChanges) -> None:
    """Extend each running clock by the outages and held-up mail since this was last done."""
    for player in changes.on_the_clock if changes.game.status == "playing" else ():
        _give_to(changes, player, Span(player.settled_at or changes.now, changes.now))
        player.settled_at = changes.now


def _give_to(changes: GameChanges, player: Player, since: Span) -> None:
    game, quiet = changes.game, turn_clocks.quiet_hours(changes.game, player)
    down = outages.between(changes.tx, *since, changes.settings.longest_silence)

    def counted(*spans: Span) -> timedelta:
        """The time that the spans have in common, outside the quiet hours."""
        return quiet.between(max(span.start for span in spans), min(span.end for span in spans))

    if held := _mail_held_up(changes, player, since):
        lost = counted(held) - sum((counted(held, each) for each in down), _NOTHING)
        lost = min(lost, game.turn_limit - timedelta(seconds=player.mail_seconds_given))
        turn_clocks.extend(game, player, lost)
        player.mail_seconds_given += lost.total_seconds()
        _log(changes, player, lost, "mail")
    total = _NOTHING
    for outage in down:
        if player.turn_due and outage.start < player.turn_due:
            total += (lost := counted(outage))
            turn_clocks.extend(game, player, lost)
    _log(changes, player, total, "outage")


def _mail_held_up(changes: GameChanges, player: Player, within: Span) -> Span | None:
    mail = outbox.latest(changes.tx, changes.game.id, player.person_id, game_mails.turn.name)
    if mail is None or mail.problem is None or mail.state == outbox.NoticeState.FAILED:
        return None
    return Span(max(mail.created_at, within.start), min(mail.settled_at or within.end, within.end))


def _log(
    changes: GameChanges, player: Player, length: timedelta, why: Literal["mail", "outage"]
) -> None:
    if (seconds := round(length.total_seconds())) and not (player.level or player.handed_in_at):
        facts = {"seconds": seconds, "why": why}
        changes.add_event(LogEvent(log_events.TIME_GIVEN, player.seat, facts), Author.CLOCK)
