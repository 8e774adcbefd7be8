"""The wait for the game master of a refereed game: its reminders, and its end."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta

from app.engine.entries import LogEvent
from app.games.refereed.refereeing import ABANDONED
from app.service.notices import referee_mails
from app.service.terms import referee_due
from app.service.writer.changes import GameChanges
from app.store import mail_troubles, outages
from app.store.entries import Author
from app.store.outages import Span


def alarms(changes: GameChanges) -> Iterator[tuple[datetime | None, Callable[[GameChanges], None]]]:
    """What happens if the game master does nothing, and when."""
    if changes.game.referee_since:
        yield changes.game.referee_remind_at, _remind
        yield _end_of_wait(changes), _end_game


def _end_of_wait(changes: GameChanges) -> datetime | None:
    """When the game ends. Time in which the service or its mail was down does not count."""
    game, now = changes.game, changes.now
    if (due := referee_due(game)) is None or due > now:
        return due
    waited = Span(due - 2 * game.turn_limit, now)
    lost = outages.between(changes.tx, *waited, changes.settings.longest_silence)
    lost += [span for span, _lasts in mail_troubles.spans(changes.tx, "sender", waited)]
    return due + sum((end - max(start, waited.start) for start, end in lost), timedelta())


def _remind(changes: GameChanges) -> None:
    """Remind the game master, and again once the wait has doubled or the deadline has passed."""
    game, now = changes.game, changes.now
    again = now + max(now - (game.referee_since or now), game.turn_limit)
    if game.deadline:
        warnings = (game.deadline, game.deadline + game.turn_limit)
        again = min([again, *(at for at in warnings if at > now)])
    game.referee_remind_at = again
    changes.tell_person(game.master_id, referee_mails.referee_reminder, **changes.this_turn)


def _end_game(changes: GameChanges) -> None:
    changes.add_event(LogEvent(ABANDONED), Author.CLOCK)
    changes.tell_person(changes.game.master_id, referee_mails.referee_too_late)
