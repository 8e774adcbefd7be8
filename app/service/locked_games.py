"""Remembering since when games have been found locked by someone else."""

import threading
import time

from cachetools import TTLCache

_MOST_GAMES = 1000
_REMEMBERED_SECONDS = 2


class LockedGames:
    def __init__(self) -> None:
        self._since = TTLCache[str, float](_MOST_GAMES, _REMEMBERED_SECONDS)
        self._lock = threading.Lock()

    def seconds(self, game_id: str) -> float:
        """Note that a game is locked, and return for how long it has been at every try."""
        with self._lock:
            now = time.monotonic()
            since = self._since[game_id] = self._since.get(game_id, now)
        return now - since

    def forget(self, game_id: str) -> None:
        with self._lock:
            self._since.pop(game_id, None)
