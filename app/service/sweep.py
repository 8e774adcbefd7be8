"""What the scheduler does at every tick."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import timedelta
from itertools import takewhile

from app.service import deliveries
from app.service.log import writing
from app.service.refusals import Frozen
from app.service.site import Site
from app.store import credentials, games, outages, rate_counts, received
from app.store.database import DatabaseAway

logger = logging.getLogger(__name__)

# A shorter outage is given back only to a turn that comes near its end.
_WORTH_TELLING_AT_ONCE = timedelta(minutes=10)
# Longer than any mail server keeps trying.
_REMEMBER_REPLIES = timedelta(days=30)


def beat(site: Site) -> None:
    """Show that the service is up, and note it if it was not."""
    with site.database.write() as tx:
        now = site.clock()
        silence = outages.beat(tx, now, site.settings.longest_silence)
        if silence > _WORTH_TELLING_AT_ONCE:
            games.wake(tx, now)
    deliveries.renew_leases(site)


def sweep(site: Site, should_stop: Callable[[], bool] = lambda: False) -> None:
    """Bring every game with something overdue up to date. Any number of processes may do so."""
    with site.database.read() as tx:
        due = games.due(tx, site.clock())
    _visit(site, takewhile(lambda _game_id: not should_stop(), due))


def thaw(site: Site) -> None:
    """Let each frozen game go on if this release replays it."""
    with site.database.read() as tx:
        frozen = games.frozen(tx)
    _visit(site, frozen)


def _visit(site: Site, game_ids: Iterable[str]) -> None:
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
        received.forget_before(tx, site.clock() - _REMEMBER_REPLIES)
        rate_counts.forget_expired(tx, site.clock())
