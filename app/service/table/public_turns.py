"""A finished turn as spectators saw it then. The end of the game opens no card in it."""

from dataclasses import replace
from typing import NamedTuple

from app.engine.events import TURN, SeenEvent
from app.engine.phrase import _
from app.engine.seat_view import SeatView
from app.service.refusals import NotFound
from app.service.site import Site
from app.service.table import history
from app.service.table.looking import require_started
from app.service.visitor_view import VisitorView
from app.store import games


class PublicTurn(NamedTuple):
    events: list[SeenEvent]
    after: SeatView


def public_turn(site: Site, seen: VisitorView, number: int) -> PublicTurn:
    """For a spectator's view. Turns count from 1."""
    require_started(seen)
    if not 1 <= number <= seen.turns.finished:
        raise NotFound(_("That turn has not been played."))
    after = replace(history.after_turn(site, seen, number), cards_open=False)
    events = _closed_events(site, seen)
    starts = [*(index for index, event in enumerate(events) if event.kind == TURN), len(events)]
    return PublicTurn(events[starts[number - 1] : starts[number]], after)


def _closed_events(site: Site, seen: VisitorView) -> list[SeenEvent]:
    with site.database.read() as tx:
        stored = games.find(tx, seen.game.id)
        assert stored is not None
        match = site.matches.load(tx, stored, len(seen.names))
    return [
        event.seen_by(None, told.entry, cards_open=False)
        for told in sorted(match.history, key=lambda told: told.entry)
        for event in told.events
    ]
