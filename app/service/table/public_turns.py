"""A finished turn as spectators saw it then. The end of the game opens no card in it."""

from dataclasses import replace
from typing import NamedTuple

from app.engine.events import SeenEvent
from app.engine.phrase import _
from app.engine.seat_view import SeatView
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
    return PublicTurn(seen.seat_view.closed_events_of(number - 1), after)
