"""Deciding how long a job waits for a game that someone else has locked."""

import threading
import time

from cachetools import TTLCache

from app.store import waits

_MOST_GAMES = 1000
_REMEMBERED_SECONDS = 2
_MOST_LONG_WAITS = 3
_SHORT_WAIT_SECONDS = 1.0


class LockedGames:
    """Lets only a few jobs wait long, since each may keep a request's thread from others."""

    def __init__(self) -> None:
        self._since = TTLCache[str, float](_MOST_GAMES, _REMEMBERED_SECONDS)
        self._waiting_long = TTLCache[object, None](_MOST_LONG_WAITS, waits.LOCK_SECONDS)
        self._lock = threading.Lock()

    def is_worth_waiting_for(self, game_id: str, job: object) -> bool:
        """Note that a job has found the game locked, and say whether it should try again."""
        with self._lock:
            now = time.monotonic()
            since = self._since[game_id] = self._since.get(game_id, now)
            if now - since > waits.LOCK_SECONDS:
                return False
            if now - since > _SHORT_WAIT_SECONDS and job not in self._waiting_long:
                if len(self._waiting_long) == _MOST_LONG_WAITS:
                    return False
                self._waiting_long[job] = None
        return True

    def forget(self, game_id: str) -> None:
        with self._lock:
            self._since.pop(game_id, None)
