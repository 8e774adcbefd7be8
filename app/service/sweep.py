"""What the scheduler does at every tick."""

import logging

from app.service.log import writing
from app.service.site import Site
from app.store import credentials, games, rate_counts
from app.store.database import DatabaseAway

logger = logging.getLogger(__name__)


def sweep(site: Site) -> None:
    """Bring every game with something overdue up to date. Any number of processes may do so."""
    with site.database.read() as tx:
        due = games.due(tx, site.clock())
    for game_id in due:
        try:
            with writing(site, game_id):
                pass
        except DatabaseAway:
            raise
        except Exception:
            logger.exception("Game %s could not be brought up to date", game_id)


def forget_expired(site: Site) -> None:
    with site.database.write() as tx:
        credentials.forget_expired(tx, site.clock())
        rate_counts.forget_expired(tx, site.clock())
