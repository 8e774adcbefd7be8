"""Bodies that come slowly, or never end, sent straight to the application."""

import asyncio
from itertools import repeat

import pytest
from anyio.from_thread import start_blocking_portal

from app.server import bodies
from tests.world import MASTER

UPLOAD = "/api/v1/leagues/x/results"


class SkippingLoop(asyncio.SelectorEventLoop):
    """Its clock jumps to the next timer whenever nothing else is left to do."""

    now = 0.0

    def __init__(self):
        super().__init__()
        select = self._selector.select

        def skip(seconds):
            self.now += seconds or 0
            return select(0)

        self._selector.select = skip

    def time(self):
        return self.now


def run(*requests):
    """Each one's status, and the second at which it came."""

    async def together():
        return await asyncio.gather(*requests)

    # In a thread of its own, since the browser may have a loop in this one.
    with start_blocking_portal(backend_options={"loop_factory": SkippingLoop}) as portal:
        return portal.call(together)


async def post(world, pieces, path="/api/v1/nothing", headers=(), ends=False):
    """`pieces` has the seconds before each piece, and its size. A whole body gets 404."""
    pieces, sent = iter(pieces), []

    async def receive():
        seconds, size = next(pieces, (0 if ends else 9999, 0))
        await asyncio.sleep(seconds)
        return {"type": "http.request", "body": b"x" * size, "more_body": size > 0}

    async def send(message):
        sent.append((message.get("status"), round(asyncio.get_running_loop().time())))

    headers = [(name.lower().encode(), value.encode()) for name, value in dict(headers).items()]
    scope = {"type": "http", "method": "POST", "path": path, "query_string": b""}
    await world.app(scope | {"headers": headers}, receive, send)
    return sent[0]


@pytest.fixture(autouse=True)
def _no_threads(monkeypatch):
    """The clock would skip while a thread works."""

    async def at_once(function, *arguments, **_options):
        return function(*arguments)

    monkeypatch.setattr("anyio.to_thread.run_sync", at_once)
    monkeypatch.setattr("app.api.callers.awaited", lambda future: at_once(future.result))


def test_a_body_gets_time_only_while_it_keeps_coming(small_world):
    silent, stopped, dripping, slow, endless = run(
        post(small_world, []),
        post(small_world, [(0, 200_000)]),
        post(small_world, repeat((1, 1))),
        post(small_world, [(5, 3000)] * 80, ends=True),
        post(small_world, repeat((7, 4000)), UPLOAD, small_world.auth(MASTER)),
    )
    assert silent == stopped == dripping == (408, 8)
    assert (slow, endless) == ((404, 400), (408, 900))


@pytest.mark.parametrize(
    ("path", "headers"),
    [(UPLOAD, {}), (UPLOAD, {"Authorization": "Bearer made-up"}), ("/leagues/x/import", {})],
)
def test_a_strangers_upload_is_not_read(small_world, path, headers):
    assert run(post(small_world, [(5, 1)], path, headers)) == [(401, 0)]


def test_the_largest_unfinished_bodies_make_room(small_world):
    fitting = bodies.ROOM_FOR_BODIES // 250_000
    small, upload, *large = run(
        post(small_world, [(0, 2000), (3, 2000)], ends=True),
        post(small_world, [(0, 900_000), (3, 1)], UPLOAD, small_world.auth(MASTER), ends=True),
        *(post(small_world, [(1, 250_000)]) for _ in range(fitting + 5)),
    )
    assert (small, upload) == ((404, 3), (404, 3))
    assert sorted(large) == [(408, 9)] * (fitting - 1) + [(503, 1)] * 6
