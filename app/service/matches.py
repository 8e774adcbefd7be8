"""Replaying stored logs, with a cache so that a move replays only what is new."""

import threading
from collections.abc import Iterable

from cachetools import LRUCache

from app.engine.entries import Entry
from app.engine.match import BadEntry, Match
from app.engine.position import Setup
from app.engine.refusals import BadSetup
from app.engine.stored_logs import replay_stored
from app.games import find_rules
from app.service.refusals import no_such_game
from app.store import entries, games
from app.store.database import Tx
from app.store.games import StoredGame

_CACHED_ENTRIES = 16_000
"""About 14 MB: up to 200 games, and at least 8 however long they are."""
_SHORT_LOG = 500


class Diverged(Exception):
    """A stored game does not replay as it was played. The message names no card."""


class Matches:
    """The matches that this process has replayed lately, each with its stored digest."""

    def __init__(self) -> None:
        self._cache: LRUCache[str, tuple[Match, str]] = LRUCache(_CACHED_ENTRIES, _weight)
        self._lock = threading.Lock()

    def load(self, tx: Tx, stored: StoredGame, players: int) -> Match:
        """The match after `stored.log_length` entries. Raises `Diverged`."""
        match = self.replayed(tx, stored, players)
        self.remember(stored, match)
        return match

    def replayed(
        self, tx: Tx, stored: StoredGame, players: int, log: list[Entry] | None = None
    ) -> Match:
        """Load a match without remembering it. `log` is its whole log, if that has been read."""
        if log is not None:
            return _replayed(stored, players, None, log)
        with self._lock:
            cached, digest = self._cache.get(stored.game.id, (None, ""))
        if cached and (cached.length, digest) == (stored.log_length, stored.digest):
            return cached
        start = cached if cached and cached.length < stored.log_length else None
        rest = entries.to_replay(
            tx, stored.game.id, start.length if start else 0, stored.log_length
        )
        return _replayed(stored, players, start, rest)

    def unread(self, tx: Tx, locked: Iterable[StoredGame]) -> dict[str, list[Entry]]:
        """Read in one query the short logs of the games that are not cached."""
        with self._lock:
            uncached = [each for each in locked if each.game.id not in self._cache]
        return entries.whole_logs(tx, [e.game.id for e in uncached if e.log_length <= _SHORT_LOG])

    def remember(self, stored: StoredGame, match: Match) -> None:
        """Cache a match whose entries are all committed."""
        with self._lock:
            self._cache[stored.game.id] = (match, stored.digest)


def _weight(cached: tuple[Match, str]) -> int:
    """The entries that stand, which are what a match's memory grows with."""
    return min(max(len(cached[0].history), _CACHED_ENTRIES // 200), _CACHED_ENTRIES // 8)


def setup_of(stored: StoredGame, players: int) -> Setup:
    game = stored.game
    rules = find_rules(game.game, game.rules_version)
    return Setup(rules, players, game.options, bytes.fromhex(stored.secret))


def _replayed(stored: StoredGame, players: int, start: Match | None, rest: list[Entry]) -> Match:
    try:
        match = replay_stored(start or Match.start(setup_of(stored, players)), rest)
    except BadEntry as bad:
        raise Diverged(f"entry {bad.number} is refused") from None
    except BadSetup:
        raise Diverged("its rules are not installed, or refuse its settings") from None
    except Exception as fault:
        # Rules that crash on an old game. The fault's text may name a card.
        raise Diverged(f"its replay fails with {type(fault).__name__}") from None
    if (match.length, match.digest()) != (stored.log_length, stored.digest):
        raise Diverged("its log leads to another position")
    return match


def find_game(tx: Tx, game_id: str, *, lock: bool = False) -> StoredGame:
    if stored := games.find(tx, game_id, lock=lock):
        return stored
    raise no_such_game()
