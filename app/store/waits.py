"""How long anyone waits for the database, and what keeps those waits from piling up.

They go by real time, as the database's own limits do, and not by the site's clock.
"""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

logger = logging.getLogger(__name__)

ANSWER_SECONDS = 5.0
STATEMENT_SECONDS = 4.0
"""Less than that, so that a server that still works says why it gives up."""
CONNECT_SECONDS = 4
POOL_SECONDS = 3.0
LOCK_SECONDS = 3.0
MOMENT_SECONDS = 0.01
IDLE_SECONDS = 8.0
"""After this much silence within a transaction, Postgres ends it and frees its locks."""
PATIENT_SECONDS = 3600.0
PAUSE_SECONDS = 1.0
"""Between two tries of a database that does not answer."""

_HURRIED_FOR_SECONDS = 10.0
_HURRIED_LOCK_SECONDS = 0.1
_MOST_LONG_WAITS = 3


class DatabaseAway(Exception):
    """The database cannot be reached, or cannot write, for now."""


class Silent(DatabaseAway):
    """The database has not answered in time."""


class Locked(DatabaseAway):
    """Another transaction holds what this one needs. Nothing was written."""


class Breaker:
    """Refuses its block at once while the database is silent, but for one try at a time.

    Requests would otherwise queue for a thread, and then each wait for the whole limit.
    """

    def __init__(self) -> None:
        self._answered_at = 0.0
        self._next_try_at: float | None = None
        self._lock = threading.Lock()

    def __enter__(self) -> None:
        with self._lock:
            if self._next_try_at is not None:
                if monotonic() < self._next_try_at:
                    raise DatabaseAway("it does not answer")
                self._next_try_at = monotonic() + ANSWER_SECONDS + PAUSE_SECONDS

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        with self._lock:
            now = monotonic()
            if not isinstance(error, Silent):
                if self._next_try_at is not None and error is None:
                    logger.info("The database answers again")
                self._answered_at, self._next_try_at = now, None
            # If others were answered meanwhile, only this one query was slow.
            elif now - self._answered_at > ANSWER_SECONDS / 2:
                self._next_try_at = now + PAUSE_SECONDS


class LockWaits:
    """Lets only a few transactions wait long for a lock, after one such wait has run out.

    Requests for one locked row would otherwise take every thread and connection.
    """

    def __init__(self) -> None:
        self._hurried_until = 0.0
        self._long_waits = threading.Semaphore(_MOST_LONG_WAITS)

    def hurry(self) -> None:
        self._hurried_until = monotonic() + _HURRIED_FOR_SECONDS

    @contextmanager
    def limit(self) -> Iterator[float]:
        """Give one transaction its limit, in seconds."""
        if monotonic() > self._hurried_until:
            yield LOCK_SECONDS
        elif self._long_waits.acquire(blocking=False):
            try:
                yield LOCK_SECONDS
            finally:
                self._long_waits.release()
        else:
            yield _HURRIED_LOCK_SECONDS
