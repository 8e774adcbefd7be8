"""A steady beat from APScheduler, whatever is done to the wall clock that it goes by."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.interval import IntervalTrigger


class _FromNow(IntervalTrigger):  # type: ignore[misc]
    """Counts from the present, or APScheduler would list every beat that a jump has skipped."""

    def get_next_fire_time(self, _previous: datetime | None, now: datetime) -> datetime:
        interval: timedelta = self.interval
        return now + interval


class SteadyBeat(BackgroundScheduler):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(timezone=UTC, job_defaults={"misfire_grace_time": None})

    def every(self, seconds: float, tick: Callable[[], None]) -> None:
        self.add_job(tick, _FromNow(seconds=seconds, timezone=UTC))

    def _process_jobs(self) -> float | None:
        """Run what is due, and say how long to sleep: never longer than the shortest interval."""
        jobs, now = self.get_jobs(), datetime.now(UTC)
        for job in jobs:
            if job.next_run_time > now + job.trigger.interval:  # The clock has been set back.
                job.modify(next_run_time=now)
        sleep: float | None = super()._process_jobs()
        return sleep and min([sleep, *(job.trigger.interval_length for job in jobs)])
