"""Limits on how often something may be done, shared by all processes."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from app.engine.phrase import _
from app.service.refusals import TooOften
from app.service.site import Site
from app.store import rate_counts
from app.store.database import Tx


class Rate(NamedTuple):
    name: str
    most: int
    per: timedelta


def require(site: Site, tx: Tx, rate: Rate, who: str) -> None:
    """Count one attempt at an hourly rate, and raise `TooOften` if it is one too many."""
    if not allows(site, tx, rate, who):
        raise TooOften(_("You have changed a lot in the last hour. Try again later."))


def allows(site: Site, tx: Tx, rate: Rate, who: str, attempts: int = 1) -> bool:
    """Count the attempts, and say whether they are within the rate."""
    if site.settings.rate_limits == "off":
        return True
    window = rate.per.total_seconds()
    window_end = datetime.fromtimestamp((site.clock().timestamp() // window + 1) * window, UTC)
    return rate_counts.count(tx, site.links.tag(rate.name, who), window_end, attempts) <= rate.most
