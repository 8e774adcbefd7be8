import threading
from contextlib import contextmanager
from datetime import datetime, timedelta

import pytest
from apscheduler.schedulers import base

from app import scheduler
from app.scheduler import Job, steady_beat, working
from app.store.database import DatabaseAway

PATIENCE = 30


@contextmanager
def counting(*others):
    """Yields a function that waits for three more runs of a job."""
    runs = threading.Semaphore(0)

    def goes_on():
        while runs.acquire(blocking=False):
            pass
        return all(runs.acquire(timeout=PATIENCE) for _ in range(3))

    with working([*others, Job("count", runs.release, 0.01)], threading.Event()):
        yield goes_on


@pytest.mark.parametrize("jump", [timedelta(hours=1), timedelta(days=20_000)])
def test_the_beat_goes_on_when_the_clock_is_set_ahead_and_back(monkeypatch, jump):
    class WallClock(datetime):
        ahead = timedelta()

        @classmethod
        def now(cls, zone):
            return datetime.now(zone) + cls.ahead

    monkeypatch.setattr(base, "datetime", WallClock)
    monkeypatch.setattr(steady_beat, "datetime", WallClock)
    with counting() as goes_on:
        for WallClock.ahead in (jump, timedelta()):
            assert goes_on()


def test_stuck_jobs_delay_neither_another_nor_the_stop(monkeypatch, caplog):
    monkeypatch.setattr(scheduler, "_SECONDS_TO_FINISH", 0.05)
    freed = threading.Event()
    with counting(*(Job("mailbox", freed.wait, 0.01) for _ in range(12))) as goes_on:
        assert goes_on()
    freed.set()
    assert "without waiting for background work: mailbox" in caplog.text


def test_work_for_the_start_is_tried_until_it_succeeds():
    tries, done = [], threading.Event()

    def work():
        tries.append(1)
        if len(tries) == 1:
            raise DatabaseAway("not yet")
        done.set()

    with counting(Job("start", work, 0.01, is_once=True)) as goes_on:
        assert done.wait(PATIENCE)
        assert goes_on()
    assert len(tries) == 2
