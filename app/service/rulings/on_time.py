"""Rulings on a game's clock and its end."""

from datetime import datetime

from app.engine.entries import NoteKind
from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.service.refusals import Conflict
from app.service.rulings.bench import Bench, Order, ruling
from app.service.site import Site
from app.service.timing import clocks, lost_time
from app.store.outbox import Kind


def move_deadline(site: Site, order: Order, to: datetime | None) -> None:
    with ruling(site, order, "waiting", "playing", "paused") as bench:
        _require_rounds_to_come(bench)
        facts = {"to": _in_future(bench, to)} if to else {}
        bench.ledger.change(deadline=to)
        bench.ledger.tell_all(
            Kind.NEWS, entry=bench.record(NoteKind.DEADLINE_MOVED, None, None, **facts)
        )


def call_last_round(site: Site, order: Order) -> None:
    with ruling(site, order, "playing", "paused") as bench:
        _require_rounds_to_come(bench)
        bench.record(NoteKind.LAST_ROUND_CALLED)


def pause(site: Site, order: Order, until: datetime) -> None:
    """Nobody can move and the turn's clock stands still. The deadline stays where it is."""
    with ruling(site, order, "playing", "paused") as bench:
        ledger, end = bench.ledger, _in_future(bench, until)
        lost_time.give_back(ledger)
        if ledger.game.status == "playing":
            ledger.change(settled_at=ledger.now)
        ledger.change(status="paused", paused_until=until)
        ledger.tell_all(Kind.NEWS, entry=bench.record(NoteKind.PAUSED, until=end))


def resume(site: Site, order: Order) -> None:
    with ruling(site, order, "paused") as bench:
        bench.ledger.tell_all(Kind.NEWS, entry=bench.record(NoteKind.RESUMED))
        clocks.resume(bench.ledger)


def cancel(site: Site, order: Order) -> None:
    """There is no result, and the cards stay hidden."""
    with ruling(site, order, "waiting", "playing", "paused") as bench:
        bench.ledger.tell_all(Kind.NEWS, entry=bench.record(NoteKind.CANCELLED))
        bench.ledger.end("cancelled")


def _require_rounds_to_come(bench: Bench) -> None:
    if bench.ledger.match.turns.last_round:
        raise Conflict(_("The last round has begun already."))


def _in_future(bench: Bench, moment: datetime) -> str:
    if moment <= bench.ledger.now:
        raise Refusal(_("That moment has passed."))
    return moment.isoformat()
