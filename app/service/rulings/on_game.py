"""Rulings on a game's clock and its end."""

from datetime import datetime, timedelta
from typing import Annotated

from app.engine import entries as engine_entries
from app.engine.phrase import Phrase, _
from app.fields import Moment
from app.service import log_events
from app.service.notices import posts
from app.service.refusals import Conflict, Frozen
from app.service.rulings.on_frozen import cancel_frozen
from app.service.rulings.ruling import (
    Ruling,
    RulingContext,
    Situation,
    read_when,
    ruling,
    ruling_event,
)
from app.service.site import Site
from app.service.visitor_view import VisitorView
from app.service.writer import alarms, lost_time
from app.store import entries
from app.store.people import Person

RESUMED = ruling_event(log_events.RESUMED, _("The pause was ended by {master}."))
PAUSED = ruling_event(log_events.PAUSED, _("The game was paused until {moment} by {master}."))
LAST_ROUND_CALLED = ruling_event(
    engine_entries.LAST_ROUND_CALLED, _("The last round was called by {master}.")
)
CANCELLED = ruling_event(log_events.CANCELLED, _("The game was cancelled by {master}."))
DEADLINE_MOVED = ruling_event(
    "deadline_moved",
    lambda facts: (
        _("The deadline was moved to {moment} by {master}.")
        if "to" in facts
        else _("The deadline was lifted by {master}.")
    ),
)


@ruling("resume")
class Resume(Ruling):
    title = _("Resume the game")
    explanation = _("The turn goes on with the time that it had left.")
    statuses = ("paused",)

    def carry_out(self, context: RulingContext) -> None:
        context.tell(context.record(RESUMED))
        alarms.resume(context.changes)


@ruling("pause")
class Pause(Ruling):
    title = _("Pause the game")
    explanation = _(
        "Nobody can move, and the turn’s clock stands still. The deadline stays where it is."
    )
    statuses = ("playing", "paused")
    when: Annotated[
        str,
        Moment(_("Pause until"), question=_("The pause will last until {moment}. Is that right?")),
    ]

    @classmethod
    def wording(cls, now: Situation) -> tuple[Phrase, Phrase]:
        return _("Change the pause") if now.game.status == "paused" else cls.title, cls.explanation

    @classmethod
    def warning(cls, now: Situation, moment: datetime | None) -> Phrase | None:
        if moment and now.game.deadline and now.game.deadline <= moment:
            return _("That is past the deadline, so the round in progress will be the last.")
        return None

    def carry_out(self, context: RulingContext) -> None:
        game = context.changes.game
        until = read_when(self.when, game, context.changes.now)
        lost_time.give_back(context.changes)  # Also marks the moment from which the pause counts.
        game.status, game.paused_until = "paused", until
        context.tell(context.record(PAUSED, until=until.isoformat()))
        context.changes.tell_channels(posts.game_paused, until=until.isoformat())


class _BeforeLastRound(Ruling):
    @classmethod
    def require(cls, now: Situation) -> None:
        super().require(now)
        if now.turns.last_round:
            raise Conflict(_("The last round has begun already."))
        if now.turns.called_round:
            raise Conflict(_("Round {round} stays the last.", round=now.turns.called_round))


@ruling("deadline")
class SetDeadline(_BeforeLastRound):
    title = _("Move the deadline")
    explanation = _("The round in progress at the deadline is the last.")
    when: Annotated[
        str, Moment(_("New deadline"), question=_("The deadline will be {moment}. Is that right?"))
    ]

    @classmethod
    def wording(cls, now: Situation) -> tuple[Phrase, Phrase]:
        if_waiting = _("If the game has not started by its deadline, it is cancelled.")
        title = cls.title if now.game.deadline else _("Set a deadline")
        return title, cls.explanation if now.game.started_at else if_waiting

    def carry_out(self, context: RulingContext) -> None:
        game = context.changes.game
        game.deadline = read_when(self.when, game, context.changes.now)
        context.tell(context.record(DEADLINE_MOVED, to=game.deadline.isoformat()))
        context.changes.tell_channels(posts.game_deadline, to=game.deadline.isoformat())


@ruling("no-deadline")
class LiftDeadline(_BeforeLastRound):
    title = _("Lift the deadline")
    explanation = _("The game goes on to its own end. You can set a new deadline later.")

    @classmethod
    def require(cls, now: Situation) -> None:
        super().require(now)
        if now.game.deadline is None:
            raise Conflict(_("There is no deadline."))

    def carry_out(self, context: RulingContext) -> None:
        game = context.changes.game
        # A game that waits for its players does so for the whole stated time from now.
        game.deadline, game.idle_since = None, game.idle_since and context.changes.now
        context.tell(context.record(DEADLINE_MOVED))
        context.changes.tell_channels(posts.game_deadline, to=None)


@ruling("last-round")
class CallLastRound(_BeforeLastRound):
    title = _("Call the last round")
    explanation = _("The round in progress becomes the last, and then the game is scored.")
    statuses = ("playing", "paused")
    is_final = True

    def carry_out(self, context: RulingContext) -> None:
        context.record(LAST_ROUND_CALLED)  # The last round has a mail of its own.


@ruling("cancel")
class Cancel(Ruling):
    title = _("Cancel the game")
    explanation = _("The game ends now, without a result. What is hidden stays hidden.")
    is_final = True

    def carry_out(self, context: RulingContext) -> None:
        context.tell(context.record(CANCELLED))
        context.changes.end("cancelled")

    def carry_out_frozen(self, site: Site, master: Person, game_id: str, why: Frozen) -> None:
        cancel_frozen(site, master, game_id, self.reason)


def time_paused(site: Site, seen: VisitorView) -> timedelta:
    """The total length of the game's pauses that have ended."""
    ends = [event.entry for event in seen.seat_view.events if event.kind == RESUMED]
    if not ends:
        return timedelta()
    with site.database.read() as tx:
        log = entries.between(tx, seen.game.id, 0, ends[-1])
    total, since = timedelta(), None
    for entry in log:
        if entry.event == PAUSED:
            since = since or entry.at
        elif entry.event == RESUMED and since:
            total, since = total + (entry.at - since), None
    return total
