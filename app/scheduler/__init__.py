"""The work that no request starts: deadlines, time-outs, mail, posts and computer players.

Each job has a thread of its own, so one that is stuck delays no other. APScheduler only keeps the
beat that wakes them. What is due is in the database, so every process may run this.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field

from app.channels.courier import deliver_posts
from app.computer.process import ComputerProcesses
from app.mail.courier import deliver
from app.mail.login import keep_grants_alive
from app.scheduler.steady_beat import SteadyBeat
from app.service import news
from app.service.mailing import troubles
from app.service.site import Site
from app.service.table.computer_lanes import ComputerLanes
from app.service.upkeep.clock_changes import ClockWatch
from app.service.upkeep.housekeeping import forget_expired
from app.service.upkeep.installed_games import hold_games_without_rules
from app.service.upkeep.sweep import beat, retry_frozen, sweep
from app.store.database import DatabaseAway

logger = logging.getLogger(__name__)

_SWEEPS_A_POLL = 4
_SECONDS_TO_FINISH = 20


@dataclass
class Job:
    name: str
    work: Callable[[], object]
    seconds: float
    """It runs at the start, and then this often."""
    wake: threading.Event = field(default_factory=threading.Event)
    """Set to have it run sooner."""
    is_once: bool = False
    """It runs only until it has succeeded."""


@contextmanager
def running(site: Site) -> Iterator[None]:
    """Run the background work. On leaving, the work in hand is finished."""
    stopping = threading.Event()
    with (
        closing(ComputerProcesses()) as processes,
        working(_jobs(site, processes, stopping.is_set), stopping),
    ):
        yield


def _jobs(site: Site, processes: ComputerProcesses, should_stop: Callable[[], bool]) -> list[Job]:
    often, lanes = site.settings.sweep_seconds, ComputerLanes(site, processes.think)
    jobs = [
        Job("heartbeat", lambda: beat(site), often),
        Job("clock", ClockWatch(site).look, often),
        Job("sweep", lambda: sweep(site, should_stop), often),
        Job("mail", lambda: deliver(site, should_stop, linger=2), often, site.mail_waiting),
        Job("posts", lambda: deliver_posts(site, should_stop), often, site.posts_waiting),
        Job("computer", lambda: lanes.play(should_stop), often, site.computer_waiting),
        Job("idle computers", processes.end_idle, 60),
        # A restart is how new settings and packages arrive.
        Job("mail settings", lambda: troubles.try_now(site), often, is_once=True),
        Job("packages", lambda: hold_games_without_rules(site), often, is_once=True),
        # Or the first stream in days would have to number all that news.
        Job("news", lambda: news.latest(site), 60),
        Job("housekeeping", lambda: forget_expired(site), 3600),
        Job("frozen games", lambda: retry_frozen(site), 3600),
        Job("mail grants", lambda: keep_grants_alive(site), 3600),
    ]
    if site.settings.imap_url:
        from app.mail.inbox import poll  # With its mail parsers, which others need not load.

        jobs.append(Job("mailbox", lambda: poll(site, should_stop), _SWEEPS_A_POLL * often))
    return jobs


@contextmanager
def working(jobs: list[Job], stopping: threading.Event) -> Iterator[None]:
    """Run each job in its own thread. On leaving, wait for them, but not for one that is stuck."""
    pace = SteadyBeat()
    threads = [
        threading.Thread(None, _work, job.name, (job, stopping), daemon=True) for job in jobs
    ]
    for job, thread in zip(jobs, threads, strict=True):
        pace.every(job.seconds, job.wake.set)
        job.wake.set()
        thread.start()
    pace.start()
    try:
        yield
    finally:
        stopping.set()
        pace.shutdown()
        give_up_at = time.monotonic() + _SECONDS_TO_FINISH
        for job, thread in zip(jobs, threads, strict=True):
            while thread.is_alive() and time.monotonic() < give_up_at:
                for each in jobs:
                    each.wake.set()
                thread.join(0.1)
            if thread.is_alive():
                logger.warning("Stopping without waiting for background work: %s", job.name)


def _work(job: Job, stopping: threading.Event) -> None:
    while job.wake.wait() and not stopping.is_set():
        job.wake.clear()
        try:
            job.work()
        except DatabaseAway as away:
            logger.warning("The database is away: %s", away)
        except Exception:
            logger.exception("Background work failed, and will be tried again: %s", job.name)
        else:
            if job.is_once:
                return
