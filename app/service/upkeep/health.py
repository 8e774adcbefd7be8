"""How the service is doing, for monitors."""

from datetime import datetime, timedelta
from typing import NamedTuple

from app.service.site import Site
from app.store import games, outbox

_SWEEP_IS_LATE = timedelta(minutes=1)
_MAIL_IS_LATE = timedelta(minutes=15)


class HealthReport(NamedTuple):
    last_sweep: datetime
    """When this process last swept."""
    oldest_waiting_mail: datetime | None
    """Since when the oldest mail has waited, leaving out mail held for quiet hours."""
    sweep_is_stuck: bool
    mail_is_late: bool


def report(site: Site) -> HealthReport:
    """Report on the sweep and the waiting mail. Raises `DatabaseAway`."""
    now, last_sweep = site.clock(), site.sweeps.last_at
    with site.database.read() as tx:
        oldest = outbox.oldest_waiting_mail(tx, now)
    return HealthReport(
        last_sweep,
        oldest,
        sweep_is_stuck=now - last_sweep > max(site.settings.longest_silence, _SWEEP_IS_LATE),
        mail_is_late=oldest is not None and now - oldest > _MAIL_IS_LATE,
    )


def counts(site: Site) -> tuple[dict[str, int], dict[str, int]]:
    """Count games by status, and waiting notices by channel."""
    with site.database.read() as tx:
        return games.count_by_status(tx), outbox.count_waiting(tx)
