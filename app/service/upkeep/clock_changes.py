"""Going on at once when the clock has been set back."""

import logging
import math
import time
from collections.abc import Callable
from datetime import timedelta

from app.service.notices.deliveries import SLOWEST_RETRY
from app.service.site import Site
from app.store import games, outages, stamps

logger = logging.getLogger(__name__)

# The clocks of two servers may differ a little.
_LEAST_CHANGE = timedelta(seconds=30)


class ClockWatch:
    """Acts at the start, and when this process's own clock goes back against a steady one.

    A heartbeat in the future is no proof by itself: another server's clock may be ahead.
    """

    def __init__(self, site: Site, steady: Callable[[], float] = time.monotonic) -> None:
        self._site, self._steady = site, steady
        self._greatest_lead = math.inf

    def look(self) -> None:
        lead = self._site.clock().timestamp() - self._steady()
        if self._greatest_lead - lead >= _LEAST_CHANGE.total_seconds():
            _follow_clock(self._site)
            self._greatest_lead = lead
        else:
            self._greatest_lead = max(self._greatest_lead, lead)


def _follow_clock(site: Site) -> None:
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
        # No lease or back-off ends later than this after a heartbeat.
        longest_wait = SLOWEST_RETRY + 2 * site.settings.longest_silence
        stamps.move_back(tx, now, change, longest_wait)
        outages.forget_after(tx, now)
        games.wake(tx, now)
    logger.warning(
        "The clock was set back by %d s, or another server's clock is ahead", change.total_seconds()
    )
    for waiting in (site.mail_waiting, site.posts_waiting, site.computer_waiting):
        waiting.set()
