"""Going on at once when the clock has been set back."""

import logging
from datetime import timedelta

from app.service.site import Site
from app.store import games, outages, stamps

logger = logging.getLogger(__name__)

# The clocks of two servers may differ a little.
_LEAST_CHANGE = timedelta(seconds=30)


def follow_clock(site: Site) -> None:
    """If the last heartbeat lies in the future, move all that holds up work back with it."""
    with site.database.read() as tx:
        last = outages.last_beat(tx)
    if last is None or last - site.clock() < _LEAST_CHANGE:
        return
    with site.database.write() as tx:
        # Once more under the lock, since only one process may do this.
        last, now = outages.last_beat(tx, lock=True), site.clock()
        if last is None or (change := last - now) < _LEAST_CHANGE:
            return
        stamps.move_back(tx, now, change)
        outages.forget_after(tx, now)
        games.wake(tx, now)
    logger.warning(
        "The clock was set back by %d s, or another server's clock is ahead", change.total_seconds()
    )
    for waiting in (site.mail_waiting, site.posts_waiting, site.computer_waiting):
        waiting.set()
