"""One running Turnpost: all that the service needs from outside, handed to every function."""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from typing import Any, TypeVar

from app.service.batches import BatchQueue
from app.service.courses import Courses
from app.service.links import Links
from app.service.locked_games import LockedGames
from app.service.matches import Matches
from app.settings import Settings
from app.store import installation
from app.store.database import Database
from app.store.migrate import migrate

Clock = Callable[[], datetime]
Item = TypeVar("Item")


def wall_clock() -> datetime:
    return datetime.now(UTC)


@dataclass
class Sweeps:
    last_at: datetime
    are_behind: bool = False
    """While many clocks are overdue, notices that nobody waits for give way."""


@dataclass(frozen=True)
class Site:
    settings: Settings
    database: Database
    clock: Clock
    links: Links
    sweeps: Sweeps
    matches: Matches = field(default_factory=Matches)
    courses: Courses = field(default_factory=Courses)
    faults: Counter[str] = field(default_factory=Counter)
    """How often this process has frozen each game for a fault in its rules."""
    mail_waiting: threading.Event = field(default_factory=threading.Event)
    """Set after a commit that queued a notice, so that it need not wait for a sweep."""
    in_hand: set[int] = field(default_factory=set)
    """The notices that this process is sending."""
    posts_waiting: threading.Event = field(default_factory=threading.Event)
    """Set like `mail_waiting`, for a post."""
    computer_waiting: threading.Event = field(default_factory=threading.Event)
    """Set like `mail_waiting`, for a computer player's turn."""
    locked_games: LockedGames = field(default_factory=LockedGames)
    _queues: dict[object, BatchQueue[Any]] = field(default_factory=dict, init=False)

    def queue_for(
        self, handle: Callable[["Site", list[Item]], Sequence[object]]
    ) -> BatchQueue[Item]:
        """This site's one queue of items for that function."""
        if handle not in self._queues:
            self._queues.setdefault(handle, BatchQueue(partial(handle, self)))
        return self._queues[handle]


def open_site(settings: Settings, clock: Clock = wall_clock) -> Site:
    """Connect to the database and migrate it."""
    database = Database(settings)
    migrate(database)
    with database.write() as tx:
        key = installation.signing_key(tx)
    return Site(settings, database, clock, Links(settings.base_url, key), Sweeps(clock()))
