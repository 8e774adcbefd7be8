"""A finished turn as spectators saw it then. The end of the game opens no card in it."""

from dataclasses import replace
from typing import NamedTuple

from app.engine.events import TURN, SeenEvent
from app.engine.phrase import _
from app.engine.seat_view import SeatView
from app.service.matches import find_game
from app.service.refusals import NotFound
from app.service.site import Site
from app.service.table import history
from app.service.table.looking import require_started
from app.service.visitor_view import VisitorView


class PublicTurn(NamedTuple):
    events: list[SeenEvent]
    after: SeatView


def public_turn(site: Site, seen: VisitorView, number: int) -> PublicTurn:
    """One finished turn, counted from 1, from a spectator's view."""
    require_started(seen)
    if not 1 <= number <= seen.turns.finished:
        raise NotFound(_("That turn has not been played."))
    after = replace(history.after_turn(site, seen, number), cards_open=False)
    events = _closed_events(site, seen)
    starts = [*(index for index, event in enumerate(events) if event.kind == TURN), len(events)]
    return PublicTurn(events[starts[number - 1] : starts[number]], after)


def _closed_events(site: Site, seen: VisitorView) -> list[SeenEvent]:
    with site.database.read() as tx:
        stored = find_game(tx, seen.game.id)
        match = site.matches.load(tx, stored, len(seen.names))
    return [
        event.seen_by(None, told.entry, cards_open=False)
        for told in sorted(match.history, key=lambda told: told.entry)
        for event in told.events
    ]
