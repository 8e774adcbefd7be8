"""The work that no request starts: deadlines, time-outs, mail, posts and computer players.

APScheduler only keeps the beat. What is due is in the database, so every process may run this.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from datetime import UTC, datetime

from apscheduler.schedulers.background import BackgroundScheduler

from app.channels.courier import deliver_posts
from app.computer.process import ComputerProcess
from app.mail.courier import deliver
from app.mail.login import keep_grants_alive
from app.service import news
from app.service.mailing import troubles
from app.service.site import Site
from app.service.table.computer_turns import play_computer_turns
from app.service.upkeep.housekeeping import forget_expired
from app.service.upkeep.installed_games import hold_games_without_rules
from app.service.upkeep.sweep import beat, retry_frozen, sweep
from app.store.database import DatabaseAway

logger = logging.getLogger(__name__)

_SWEEPS_A_POLL = 4


@contextmanager
def running(site: Site) -> Iterator[None]:
    """Run the background work. On leaving, the work in hand is finished."""
    stopping = threading.Event()
    scheduler = BackgroundScheduler(
        timezone=UTC, job_defaults={"coalesce": True, "misfire_grace_time": None}
    )

    def every(seconds: float, job: Callable[[], object]) -> None:
        scheduler.add_job(
            _run_logging_errors, "interval", [job], seconds=seconds, next_run_time=datetime.now(UTC)
        )

    def when_woken(wake: threading.Event, job: Callable[[], None]) -> AbstractContextManager[None]:
        every(site.settings.sweep_seconds, wake.set)
        return _worker(wake, stopping, job)

    every(site.settings.sweep_seconds, lambda: beat(site))
    every(site.settings.sweep_seconds, lambda: sweep(site, stopping.is_set))
    # A restart is how new settings and packages arrive.
    scheduler.add_job(_run_logging_errors, args=[lambda: troubles.try_now(site)])
    scheduler.add_job(_run_logging_errors, args=[lambda: hold_games_without_rules(site)])
    # Or the first stream in days would have to number all that news.
    every(60, lambda: news.latest(site))
    every(3600, lambda: forget_expired(site))
    every(3600, lambda: retry_frozen(site))
    every(3600, lambda: keep_grants_alive(site))
    if site.settings.imap_url:
        from app.mail.inbox import poll  # With its mail parsers, which others need not load.

        every(_SWEEPS_A_POLL * site.settings.sweep_seconds, lambda: poll(site, stopping.is_set))
    with (
        closing(ComputerProcess()) as process,
        when_woken(site.mail_waiting, lambda: deliver(site, stopping.is_set, linger=2)),
        when_woken(site.posts_waiting, lambda: deliver_posts(site, stopping.is_set)),
        when_woken(
            site.computer_waiting, lambda: play_computer_turns(site, process.think, stopping.is_set)
        ),
    ):
        scheduler.start()
        try:
            yield
        finally:
            stopping.set()
            scheduler.shutdown()


@contextmanager
def _worker(
    wake: threading.Event, stopping: threading.Event, job: Callable[[], None]
) -> Iterator[None]:
    """Run a job in its own thread, so that a commit can wake it and it delays no clock."""

    def work() -> None:
        while wake.wait() and not stopping.is_set():
            wake.clear()
            _run_logging_errors(job)

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        while thread.is_alive():
            wake.set()
            thread.join(0.1)


def _run_logging_errors(job: Callable[[], object]) -> None:
    try:
        job()
    except DatabaseAway as away:
        logger.warning("The database is away: %s", away)
    except Exception:
        logger.exception("Background work failed, and will be tried again")
