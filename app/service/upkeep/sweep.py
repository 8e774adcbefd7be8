"""What the scheduler does at every tick."""

import logging
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from app.service.notices import deliveries
from app.service.refusals import Frozen
from app.service.site import Site
from app.service.writer.changes import GameChanges
from app.service.writer.lost_time import WORTH_TELLING_AT_ONCE
from app.service.writer.transaction import Job, write_together
from app.store import games, outages
from app.store.waits import DatabaseAway, Locked

logger = logging.getLogger(__name__)

_MANY = 100
_A_COMMIT = 40


def beat(site: Site) -> None:
    """Record that the service is up, and any outage since the last heartbeat."""
    with site.database.write() as tx:
        now = site.clock()
        silence = outages.beat(tx, now, site.settings.longest_silence)
        if silence > WORTH_TELLING_AT_ONCE:
            games.wake(tx, now)
    deliveries.renew_leases(site)


def sweep(site: Site, should_stop: Callable[[], bool] = lambda: False) -> None:
    """Bring every game with something overdue up to date. Any number of processes may do so.

    A game that is locked is left to whoever has it, or to the next sweep.
    """
    passed_over: set[str] = set()
    try:
        while not should_stop() and (due := _next_due(site, passed_over)):
            site.sweeps.are_behind = len(due) >= _MANY
            with _giving_way():
                passed_over |= _update_games(site, due[:_A_COMMIT])
    finally:
        site.sweeps.are_behind = False


@contextmanager
def _giving_way() -> Iterator[None]:
    """Have Python change threads sooner. A request waits for that after each of its queries."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(min(usual, 0.001))
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


def _next_due(site: Site, passed_over: set[str]) -> list[str]:
    with site.database.read() as tx:
        due = games.due(tx, site.clock(), _MANY + len(passed_over))
    site.sweeps.last_at = site.clock()
    return [game_id for game_id in due if game_id not in passed_over]


def retry_frozen(site: Site) -> None:
    """Let each frozen game go on if this release replays it."""
    with site.database.read() as tx:
        frozen = games.frozen(tx)
    for game_id in frozen:
        _update_games(site, [game_id])


def _update_games(site: Site, game_ids: Sequence[str]) -> set[str]:
    """Bring games up to date. Return those that it is no use to try again at once."""
    # Thousands of games would only push those that are being played out of the cache.
    is_few = not site.sweeps.are_behind
    jobs = [Job(each, answer=_is_still_due, is_worth_caching=is_few) for each in game_ids]
    outcomes = dict(zip(game_ids, write_together(site, jobs), strict=True))
    failures = {
        game_id: outcome
        for game_id, outcome in outcomes.items()
        if isinstance(outcome, Exception) and not isinstance(outcome, Frozen | Locked)
    }
    for game_id, failure in failures.items():
        if isinstance(failure, DatabaseAway) and len(failures) == len(outcomes):
            raise failure
        logger.error("Game %s could not be brought up to date", game_id, exc_info=failure)
    return {
        game_id
        for game_id, outcome in outcomes.items()
        if outcome is True or isinstance(outcome, Exception)
    }


def _is_still_due(changes: GameChanges) -> bool:
    return changes.game.due_at is not None and changes.game.due_at <= changes.now
