"""Rulings on a game's clock and its end."""

from datetime import datetime

from app.engine.entries import NoteKind
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.service.refusals import Conflict
from app.service.rulings.context import RulingContext, RulingRequest, ruling
from app.service.site import Site
from app.service.writer import alarms, lost_time
from app.store.outbox import Kind


def move_deadline(site: Site, order: RulingRequest, to: datetime | None) -> None:
    with ruling(site, order, "waiting", "playing", "paused") as context:
        _require_rounds_to_come(context)
        facts = {"to": _in_future(context, to)} if to else {}
        context.changes.change(deadline=to)
        context.changes.tell_all(
            Kind.NEWS, entry=context.record(NoteKind.DEADLINE_MOVED, None, None, **facts)
        )


def call_last_round(site: Site, order: RulingRequest) -> None:
    with ruling(site, order, "playing", "paused") as context:
        _require_rounds_to_come(context)
        context.record(NoteKind.LAST_ROUND_CALLED)


def pause(site: Site, order: RulingRequest, until: datetime) -> None:
    """Nobody can move and the turn's clock stands still. The deadline stays where it is."""
    with ruling(site, order, "playing", "paused") as context:
        changes, end = context.changes, _in_future(context, until)
        lost_time.give_back(changes)
        if changes.game.status == "playing":
            changes.change(settled_at=changes.now)
        changes.change(status="paused", paused_until=until)
        changes.tell_all(Kind.NEWS, entry=context.record(NoteKind.PAUSED, until=end))


def resume(site: Site, order: RulingRequest) -> None:
    with ruling(site, order, "paused") as context:
        context.changes.tell_all(Kind.NEWS, entry=context.record(NoteKind.RESUMED))
        alarms.resume(context.changes)


def cancel(site: Site, order: RulingRequest) -> None:
    """There is no result, and the cards stay hidden."""
    with ruling(site, order, "waiting", "playing", "paused") as context:
        context.changes.tell_all(Kind.NEWS, entry=context.record(NoteKind.CANCELLED))
        context.changes.end("cancelled")


def _require_rounds_to_come(context: RulingContext) -> None:
    if context.changes.match.turns.last_round:
        raise Conflict(_("The last round has begun already."))


def _in_future(context: RulingContext, moment: datetime) -> str:
    if moment <= context.changes.now:
        raise Refusal(_("That moment has passed."))
    return moment.isoformat()
