"""The courses of stored games, with a cache so that a look at the past needs no replay."""

import threading

from cachetools import LRUCache

from app.engine.history import Course
from app.engine.seat_view import SeatView
from app.service.matches import find_game, setup_of
from app.store import entries
from app.store.database import Database

_CACHED_ENTRIES = 6000
"""About 5 MB. Two games always fit, however long they are."""


class Courses:
    """The courses that this process has looked at lately.

    They hold positions and nobody's view or words, so a viewer gets nothing from here unfiltered.
    """

    def __init__(self) -> None:
        self._cache: LRUCache[str, Course] = LRUCache(
            _CACHED_ENTRIES, lambda course: min(course.size, _CACHED_ENTRIES // 2)
        )
        self._lock = threading.Lock()

    def load(self, database: Database, game_id: str, present: SeatView) -> Course:
        """The course that has led to a view of a stored game."""
        with self._lock:
            cached = self._cache.get(game_id)
        course = cached and cached.continued_to(present)
        if course is None:
            with database.read() as tx:
                setup = setup_of(find_game(tx, game_id), len(present.turns.seats))
                log = entries.to_replay(tx, game_id, 0, present.version)
            course = Course.replayed(setup, log, present)
        with self._lock:
            self._cache[game_id] = course
        return course
