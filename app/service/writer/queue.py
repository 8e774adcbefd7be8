"""Asking for a change to a game. All changes that are waiting share the next commit."""

import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, TypeVar

from app.service.batches import Later, result_of
from app.service.refusals import game_is_busy
from app.service.site import Site
from app.service.writer.changes import GameChanges
from app.service.writer.transaction import Job, write_together
from app.store.waits import Locked

logger = logging.getLogger(__name__)

Result = TypeVar("Result")

_LEAST_WAIT_SECONDS = 0.1
_SOONEST_RETRY_SECONDS, _LATEST_RETRY_SECONDS = 0.003, 0.2


def write(site: Site, game_id: str, change: Callable[[GameChanges], Result]) -> Result:
    """Have `change` made to a game, as `Job` describes, and return its result after the commit."""
    result: Result = result_of(start(site, Job(game_id, change)))
    return result


def bring_up_to_date(site: Site, game_id: str) -> None:
    """Enter what is overdue in a game, and all that follows from what has changed around it."""
    result_of(start(site, Job(game_id)))


def start(site: Site, job: Job) -> Future[Any]:
    """Queue a job without waiting for it."""
    return site.queue_for(_write_batch).submit(job)


def _write_batch(site: Site, jobs: Sequence[Job]) -> list[object]:
    outcomes = write_together(site, jobs)
    for index, (job, outcome) in enumerate(zip(jobs, outcomes, strict=True)):
        if isinstance(outcome, Locked):
            outcomes[index] = _wait_or_refuse(site, job)
        elif not isinstance(outcome, Later):
            site.locked_games.forget(job.game_id)
    return outcomes


def _wait_or_refuse(site: Site, job: Job) -> object:
    """Try a locked game again soon. If it has been locked for long, newcomers hardly wait."""
    waited = time.monotonic() - job.asked_at
    if (
        not site.locked_games.is_worth_waiting_for(job.game_id, job)
        and waited > _LEAST_WAIT_SECONDS
    ):
        logger.warning("Game %s is locked, so a change to it was refused", job.game_id)
        return game_is_busy()
    return Later(min(max(waited / 4, _SOONEST_RETRY_SECONDS), _LATEST_RETRY_SECONDS))
