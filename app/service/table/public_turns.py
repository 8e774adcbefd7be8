"""A finished turn as spectators saw it then. The end of the game opens no card in it."""

from dataclasses import replace
from typing import NamedTuple

from app.engine.events import TURN, SeenEvent
from app.engine.phrase import _
from app.engine.sight import Sight
from app.service.refusals import NotFound
from app.service.site import Site
from app.service.table import looking_back
from app.service.table.scenes import Scene, require_started
from app.store import games


class PublicTurn(NamedTuple):
    events: list[SeenEvent]
    after: Sight


def public_turn(site: Site, scene: Scene, number: int) -> PublicTurn:
    """For a spectator's scene. Turns count from 1."""
    require_started(scene)
    if not 1 <= number <= scene.sight.turns.finished:
        raise NotFound(_("That turn has not been played."))
    after = replace(looking_back.after_turn(site, scene, number), cards_open=False)
    events = _closed_events(site, scene)
    starts = [*(index for index, event in enumerate(events) if event.kind == TURN), len(events)]
    return PublicTurn(events[starts[number - 1] : starts[number]], after)


def _closed_events(site: Site, scene: Scene) -> list[SeenEvent]:
    with site.database.read() as tx:
        stored = games.find(tx, scene.game.id)
        assert stored is not None
        match = site.matches.load(tx, stored, len(scene.names))
    return [
        event.seen_by(None, told.entry, cards_open=False)
        for told in sorted(match.history, key=lambda told: told.entry)
        for event in told.events
    ]
