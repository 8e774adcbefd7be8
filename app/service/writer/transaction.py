"""The one way in which games are written: lock them, collect the changes, store them, commit."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from app.engine.refusals import Refusal
from app.service.batches import Later
from app.service.matches import Diverged
from app.service.refusals import Frozen, no_such_game
from app.service.site import Site
from app.service.writer import alarms, repairs
from app.service.writer.changes import GameChanges
from app.service.writer.faults import RulesFailed, blaming
from app.service.writer.freezing import freeze_for
from app.service.writer.news import outline_of
from app.service.writer.storing import Before, Finished, announce, finish, store
from app.store import games, seats
from app.store.database import Tx
from app.store.waits import Locked, Silent

_LONGEST_WORK_SECONDS = 0.25


@dataclass(eq=False)
class Job:
    """Something to do to one game."""

    game_id: str
    change: Callable[[GameChanges], object] = lambda _changes: None
    """Runs under the game's lock, once all that is overdue has been entered.

    It runs again if its transaction is given up, so it must touch nothing but its argument. If it
    raises a `Refusal`, what was collected by then stands.
    """
    answer: Callable[[GameChanges], object] | None = None
    """Runs after the commit. The job's result is what this returns, or else what `change` did."""
    is_worth_caching: bool = True
    asked_at: float = field(default_factory=time.monotonic)


def write_together(site: Site, jobs: Sequence[Job]) -> list[object]:
    """Do jobs with one commit, and wait for no lock. Return each one's result or exception.

    That is `Locked` if someone else holds what it needs, and `Later` if it found no room here.
    """
    is_safe_to_repeat = False
    try:
        with site.database.write(waits_for_locks=False) as tx:
            is_safe_to_repeat = True
            outcomes, finished = _collect_and_store(site, tx, jobs)
            is_safe_to_repeat = False  # A commit that seems to fail may have gone through.
    except Exception as error:
        if not is_safe_to_repeat or isinstance(error, Silent):
            return [error] * len(jobs)
        if len(jobs) == 1:
            return [_blamed(site, jobs[0], error)]
        # Nothing was stored. Halving finds the one job that is at fault, and spares the others.
        half = len(jobs) // 2
        return write_together(site, jobs[:half]) + write_together(site, jobs[half:])
    for job, each in finished.items():
        announce(site, each)
        if job.is_worth_caching:
            site.matches.remember(each.after, each.changes.match)
    for job, each in finished.items():
        if job.answer and not isinstance(outcomes[job], Refusal):
            try:
                outcomes[job] = job.answer(each.changes)
            except Exception as error:
                outcomes[job] = error
    return [outcomes[job] for job in jobs]


def _collect_and_store(
    site: Site, tx: Tx, jobs: Sequence[Job]
) -> tuple[dict[Job, object], dict[Job, Finished]]:
    wanted = {job.game_id for job in jobs}
    free = games.lock_if_free(tx, wanted)
    taken = games.existing(tx, wanted - free.keys())
    seated, unread = seats.of_games(tx, free), site.matches.unread(tx, free.values())
    # The time is read under the lock, so that the entries' times never run backwards.
    now, stop_at = site.clock(), time.monotonic() + _LONGEST_WORK_SECONDS
    outcomes: dict[Job, object] = {}
    finished: dict[Job, Finished] = {}
    for job in jobs:
        if job.game_id not in free:
            outcomes[job] = Locked("the game is locked") if job.game_id in taken else no_such_game()
        elif job.game_id not in seated or (finished and time.monotonic() > stop_at):
            outcomes[job] = Later()  # A commit has one job for each game, and does not last long.
        else:
            stored, players = free[job.game_id], seated.pop(job.game_id)
            match = site.matches.replayed(tx, stored, len(players), unread.get(job.game_id))
            changes = GameChanges(tx, site.settings, now, replace(stored.game), players, match)
            before = Before(stored, seats.rows_of(players), outline_of(changes))
            outcomes[job] = _change(site, changes, job)
            finished[job] = finish(before, changes)
    store(tx, list(finished.values()), now)
    return outcomes, finished


def _change(site: Site, changes: GameChanges, job: Job) -> object:
    with blaming(changes.match.rules):
        repairs.thaw(site, changes)
        repairs.fill_seats_of_the_erased(changes)
        alarms.catch_up(changes)
    try:
        return job.change(changes)
    except Refusal as refusal:
        return refusal


def _blamed(site: Site, job: Job, error: Exception) -> Exception:
    """Freeze the game of a failed job if it cannot go on, and return what to tell the caller."""
    if not isinstance(error, Diverged | RulesFailed | Frozen):
        return error
    try:
        return freeze_for(site, job.game_id, error)
    except Exception as second_error:
        return second_error
