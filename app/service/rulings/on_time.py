"""Rulings on one player's time. Neither moves the deadline."""

from datetime import timedelta
from typing import Annotated, Literal

from app.engine.events import Facts
from app.engine.phrase import Phrase, _
from app.fields import Choice, Moment, Seconds
from app.service import log_events
from app.service.refusals import BadFields, has_resigned, is_out
from app.service.rulings.on_player import ForAPerson, not_awaited
from app.service.rulings.ruling import RulingContext, Situation, read_when, ruling, ruling_event
from app.service.writer import absences, lost_time, turn_clocks

_MOST_ADDED = timedelta(days=365)


def _time_added(facts: Facts) -> Phrase:
    time = timedelta(seconds=facts["seconds"])
    return _("{name} was given {time} more for this turn by {master}.", time=time)


def _marked_away(facts: Facts) -> Phrase:
    if facts.get("waits"):
        return _(
            "{name} was marked away until {moment} by {master}; the table waits while their time "
            "lasts."
        )
    return _("{name} was marked away until {moment} by {master}; the computer stands in.")


TIME_ADDED = ruling_event("time_added", _time_added)
MARKED_AWAY = ruling_event(log_events.AWAY, _marked_away)


@ruling("more-time")
class AddTime(ForAPerson):
    title = _("Give more time")
    explanation = _("The player gets longer for this turn. The deadline stays where it is.")
    statuses = ("playing", "paused")
    seconds: Annotated[
        float, Seconds(_("How much more"), _("Like 12 hours or 2 days."), name="time")
    ]

    @classmethod
    def require(cls, now: Situation) -> None:
        super().require(now)
        if now.seat not in now.turns.awaited or now.player.level:
            raise not_awaited(now)

    def carry_out(self, context: RulingContext) -> None:
        changes, player = context.changes, context.changes.players[self.seat]
        if self.seconds + player.seconds_added > _MOST_ADDED.total_seconds():
            raise BadFields({"time": _("A turn can get at most a year more.")})
        lost_time.give_back(changes)  # Also marks the moment from which the added time counts.
        turn_clocks.add_time(changes.game, player, timedelta(seconds=self.seconds), changes.now)
        context.tell(context.record(TIME_ADDED, self.seat, seconds=self.seconds), self.seat)


@ruling("away")
class MarkAway(ForAPerson):
    title = _("Mark as away")
    explanation = _(
        "The others see until when, and the player misses no turns. The player can return sooner."
    )
    statuses = ("playing", "paused")
    when: Annotated[
        str,
        Moment(_("Away until"), question=_("The absence will last until {moment}. Is that right?")),
    ]
    meanwhile: Annotated[
        Literal["wait", "computer"],
        Choice(
            _("Meanwhile"),
            choices={
                "wait": _("The table waits while their time lasts, and then the computer plays"),
                "computer": _("The computer plays at once"),
            },
        ),
    ] = "wait"

    @classmethod
    def require(cls, now: Situation) -> None:
        super().require(now)
        if now.seat in now.turns.resigned:
            raise has_resigned()
        if now.seat in now.turns.out:
            raise is_out()

    def carry_out(self, context: RulingContext) -> None:
        changes = context.changes
        until, player = read_when(self.when, changes.game, changes.now), changes.players[self.seat]
        facts = absences.begin(changes, player, until, waits=self.meanwhile == "wait")
        context.tell(context.record(MARKED_AWAY, self.seat, **facts), self.seat)
