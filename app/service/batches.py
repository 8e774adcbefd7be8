"""A queue in which everything that waits is dealt with at once, such as moves by one commit."""

import asyncio
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from app.service.refusals import too_busy, unconfirmed

Item = TypeVar("Item")
Result = TypeVar("Result")

LONGEST_WAIT_SECONDS = 9.0
_LATEST_START_SECONDS = 6.0
STALLED_SECONDS = 0.25
"""A batch that takes longer no longer holds up the next."""
_LARGEST_BATCH = 64
_MOST_THREADS = 6
_IDLE_SECONDS = 5.0


class Later(NamedTuple):
    """The outcome of an item that is to be in another batch."""

    seconds: float = 0


def result_of(future: Future[Result]) -> Result:
    """Wait for a queued item, but not for ever."""
    try:
        return future.result(LONGEST_WAIT_SECONDS)
    except TimeoutError:
        raise unconfirmed(future) from None


async def awaited(future: Future[Result]) -> Result:
    """Wait as `result_of` does, without taking up a thread."""
    try:
        async with asyncio.timeout(LONGEST_WAIT_SECONDS):
            return await asyncio.wrap_future(future)
    except TimeoutError:
        raise unconfirmed(future) from None


@dataclass
class _Waiting(Generic[Item]):
    item: Item
    future: Future[Any] = field(default_factory=Future)
    since: float = field(default_factory=time.monotonic)
    not_before: float = 0


class BatchQueue(Generic[Item]):
    """Hands what has gathered to `handle`, one batch after another. Nothing waits for company.

    `handle` returns an outcome for each item: its result, an exception for it, or `Later`.
    """

    def __init__(self, handle: Callable[[list[Item]], Sequence[object]]) -> None:
        self._handle = handle
        self._waiting: list[_Waiting[Item]] = []
        self._changed = threading.Condition()
        self._threads = self._idle_threads = 0
        self._begun_at: float | None = None
        """When the newest batch began, if it is still in hand."""

    def submit(self, item: Item) -> Future[Any]:
        waiting = _Waiting(item)
        waiting.future.set_running_or_notify_cancel()  # So that it cannot be cancelled.
        with self._changed:
            self._waiting.append(waiting)
            # Behind another item, a thread is on its way already.
            if len(self._waiting) == 1 or self._waiting[-2].not_before:
                self._call_a_thread()
        return waiting.future

    def _call_a_thread(self) -> None:
        if self._idle_threads:
            self._changed.notify()
        elif self._threads < _MOST_THREADS:
            self._threads += 1
            self._idle_threads += 1
            threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        while batch := self._next_batch():
            begun_at, taken = batch
            later = self._deal_with(taken)
            with self._changed:
                self._waiting += later
                self._idle_threads += 1
                if self._begun_at == begun_at:
                    self._begun_at = None

    def _next_batch(self) -> tuple[float, list[_Waiting[Item]]] | None:
        """Wait until a batch may begin. None if there has been nothing to do for a while."""
        with self._changed:
            while (seconds := self._seconds_to_wait()) is None or seconds > 0:
                if not (self._changed.wait(seconds or _IDLE_SECONDS) or self._waiting):
                    self._threads -= 1
                    self._idle_threads -= 1
                    return None
            self._idle_threads -= 1
            now = self._begun_at = time.monotonic()
            due = [each for each in self._waiting if each.not_before <= now]
            not_due = [each for each in self._waiting if each.not_before > now]
            self._waiting = due[_LARGEST_BATCH:] + not_due
            if self._waiting:
                self._call_a_thread()
            return now, due[:_LARGEST_BATCH]

    def _seconds_to_wait(self) -> float | None:
        if not self._waiting:
            return None
        start = min(each.not_before for each in self._waiting)
        if self._begun_at is not None:
            start = max(start, self._begun_at + STALLED_SECONDS)
        return start - time.monotonic()

    def _deal_with(self, batch: list[_Waiting[Item]]) -> list[_Waiting[Item]]:
        """Settle a batch's futures, and return the items that are for later."""
        oldest, fresh, later = time.monotonic() - _LATEST_START_SECONDS, [], []
        for each in batch:
            if each.since < oldest:
                each.future.set_exception(too_busy())
            else:
                fresh.append(each)
        try:
            outcomes = self._handle([each.item for each in fresh]) if fresh else []
        except Exception as error:
            outcomes = [error] * len(fresh)
        for each, outcome in zip(fresh, outcomes, strict=True):
            if isinstance(outcome, Later):
                each.not_before = time.monotonic() + outcome.seconds
                later.append(each)
            elif isinstance(outcome, Exception):
                each.future.set_exception(outcome)
            else:
                each.future.set_result(outcome)
        return later
