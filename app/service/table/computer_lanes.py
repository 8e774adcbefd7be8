"""Playing computer turns side by side, so that no kind of turn waits for another.

Each lane plays its turns one by one, the oldest first. `Lane` lists them.
"""

import logging
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from app.service.site import Site
from app.service.table.computer_turns import Thinker, lease_turn, play_turn
from app.store.computer_queue import Lane
from app.store.database import DatabaseAway

logger = logging.getLogger(__name__)

# A turn that takes this long is overtaken by the next in its lane, if the lane has room.
_OVERTAKEN_SECONDS = 1.0
_MOST_IN_A_LANE = 3
# After a turn of this length, a game keeps to the slow lane until it has had a shorter one.
_SLOW_SECONDS = 10.0


class _Turn(NamedTuple):
    lane: Lane
    began: float


class ComputerLanes:
    def __init__(self, site: Site, thinker: Thinker) -> None:
        self._site = site
        self._thinker = thinker
        self._in_hand: dict[str, _Turn] = {}
        self._slow_games: set[str] = set()

    def play(self, should_stop: Callable[[], bool] = lambda: False) -> None:
        """Play until no game awaits the computer. Any number of processes may do so."""
        wake = self._site.computer_waiting
        while True:
            wake.clear()
            # Read first: a turn that ends after the last look may have made another one due.
            was_idle = not self._in_hand
            if not should_stop() and self._start_one():
                continue
            if was_idle:
                return
            wake.wait(_OVERTAKEN_SECONDS / 4)

    def _start_one(self) -> bool:
        in_hand = self._in_hand.copy()
        free = [lane for lane in Lane if _has_room(lane, list(in_hand.values()))]
        leased = lease_turn(self._site, free, busy=list(in_hand), slow=list(self._slow_games))
        if leased is None:
            return False
        game_id, lane = leased
        self._in_hand[game_id] = _Turn(lane, time.monotonic())
        threading.Thread(target=self._play_one, args=(game_id,), daemon=True).start()
        return True

    def _play_one(self, game_id: str) -> None:
        try:
            play_turn(self._site, game_id, self._thinker)
        except DatabaseAway as away:
            logger.warning("The computer's turn in game %s has to wait: %s", game_id, away)
        except Exception:
            logger.exception("The computer's turn in game %s will be tried again", game_id)
        finally:
            if time.monotonic() - self._in_hand[game_id].began >= _SLOW_SECONDS:
                self._slow_games.add(game_id)
            else:
                self._slow_games.discard(game_id)
            del self._in_hand[game_id]
            self._site.computer_waiting.set()


def _has_room(lane: Lane, in_hand: list[_Turn]) -> bool:
    ages = [time.monotonic() - turn.began for turn in in_hand if turn.lane == lane]
    most = 1 if lane == Lane.SLOW else _MOST_IN_A_LANE
    return len(ages) < most and all(age >= _OVERTAKEN_SECONDS for age in ages)
