"""The work that no request starts: deadlines, time-outs and mail.

APScheduler only keeps the beat. What is due is in the database, so every process may run this.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from apscheduler.schedulers.background import BackgroundScheduler

from app.mail.courier import deliver
from app.service.site import Site
from app.service.sweep import forget_expired, sweep, thaw
from app.store.database import DatabaseAway

logger = logging.getLogger(__name__)


@contextmanager
def running(site: Site) -> Iterator[None]:
    """Run the background work. On leaving, the work in hand is finished."""
    stopping = threading.Event()
    courier = threading.Thread(
        target=_carry_mail, args=(site, stopping), name="courier", daemon=True
    )
    scheduler = BackgroundScheduler(
        timezone=UTC, job_defaults={"coalesce": True, "misfire_grace_time": None}
    )

    def every(seconds: float, job: Callable[[], None]) -> None:
        scheduler.add_job(
            _surviving, "interval", [job], seconds=seconds, next_run_time=datetime.now(UTC)
        )

    every(site.settings.sweep_seconds, lambda: sweep(site))
    every(site.settings.sweep_seconds, site.mail_waiting.set)
    every(3600, lambda: forget_expired(site))
    every(3600, lambda: thaw(site))
    courier.start()
    scheduler.start()
    try:
        yield
    finally:
        scheduler.shutdown()
        stopping.set()
        site.mail_waiting.set()
        courier.join()


def _carry_mail(site: Site, stopping: threading.Event) -> None:
    # A thread of its own, so that a commit can wake it and a slow mail server delays no clock.
    while not stopping.is_set():
        site.mail_waiting.wait()
        site.mail_waiting.clear()
        _surviving(lambda: deliver(site, stopping.is_set))


def _surviving(job: Callable[[], None]) -> None:
    try:
        job()
    except DatabaseAway as away:
        logger.warning("The database is away: %s", away)
    except Exception:
        logger.exception("Background work failed, and will be tried again")
