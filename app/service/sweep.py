"""What the scheduler does at every tick."""

import logging
from contextlib import suppress

from app.service.log import writing
from app.service.refusals import Frozen
from app.service.site import Site
from app.store import credentials, games, rate_counts
from app.store.database import DatabaseAway

logger = logging.getLogger(__name__)


def sweep(site: Site) -> None:
    """Bring every game with something overdue up to date. Any number of processes may do so."""
    with site.database.read() as tx:
        due = games.due(tx, site.clock())
    _visit(site, due)


def thaw(site: Site) -> None:
    """Let each frozen game go on if this release replays it."""
    with site.database.read() as tx:
        frozen = games.frozen(tx)
    _visit(site, frozen)


def _visit(site: Site, game_ids: list[str]) -> None:
    for game_id in game_ids:
        try:
            with suppress(Frozen), writing(site, game_id):
                pass
        except DatabaseAway:
            raise
        except Exception:
            logger.exception("Game %s could not be brought up to date", game_id)


def forget_expired(site: Site) -> None:
    with site.database.write() as tx:
        credentials.forget_expired(tx, site.clock())
        rate_counts.forget_expired(tx, site.clock())
