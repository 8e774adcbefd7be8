"""A response that stays open, and says what is new each time that it is woken."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import nullcontext, suppress
from functools import partial

from anyio import move_on_after, to_thread
from fastapi.sse import EventSourceResponse
from starlette.types import Receive, Scope, Send

from app.engine.refusals import Refusal
from app.store.database import DatabaseAway
from app.streams.watcher import Listener, Watcher

LONGEST_SECONDS = 3600
# Proxies close a connection that has been silent for a minute.
HEARTBEAT_SECONDS = 15.0


class NewsStream(EventSourceResponse):
    """Sends what `read` returns until that is empty, and again whenever `subject` has news.

    `read` runs in a thread, and ends the stream with a `Refusal`. `subject`, `owner` and `token`
    are as in `Listener`.
    """

    def __init__(
        self,
        read: Callable[[], bytes],
        *,
        subject: str,
        owner: str,
        token: str | None = None,
        seconds: float = LONGEST_SECONDS,
        heartbeat: bytes = b":\n\n",
    ) -> None:
        # Without this header, nginx would hold the events back.
        super().__init__((), headers={"X-Accel-Buffering": "no"})
        self._read, self._seconds, self._heartbeat = read, seconds, heartbeat
        self._listener = partial(Listener, subject, owner, token=token)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        watcher: Watcher = scope["app"].state.watcher
        loop, woken = asyncio.get_running_loop(), asyncio.Event()
        seconds = 0 if scope.get("is_head") or watcher.is_closed else self._seconds

        def wake() -> None:
            loop.call_soon_threadsafe(woken.set)

        with watcher.waking(self._listener(wake)) if seconds else nullcontext():
            # Before the headers, so that a failure here is still answered with its status.
            first = await to_thread.run_sync(self._read)
            self.body_iterator = self._chunks(first, watcher, woken, loop.time() + seconds)
            # A reader who has stopped reading gives up their place too.
            with move_on_after(seconds + HEARTBEAT_SECONDS):
                await super().__call__(scope, receive, send)

    async def _chunks(
        self, first: bytes, watcher: Watcher, woken: asyncio.Event, until: float
    ) -> AsyncIterator[bytes]:
        yield first or self._heartbeat
        woken.set()
        with suppress(Refusal, DatabaseAway):
            while not watcher.is_closed:
                if woken.is_set():
                    woken.clear()
                    while chunk := await to_thread.run_sync(self._read):
                        yield chunk
                if (left := until - asyncio.get_running_loop().time()) <= 0:
                    return
                with move_on_after(min(left, HEARTBEAT_SECONDS)):
                    await woken.wait()
                if not woken.is_set():
                    yield self._heartbeat
