import threading
from datetime import timedelta

import anyio
import httpx2
import pytest
from anyio.from_thread import start_blocking_portal

from app.api import health
from app.service.upkeep.sweep import sweep


def health_without_a_free_thread(world):
    async def ask():
        threads = anyio.to_thread.current_default_thread_limiter()
        threads.total_tokens = 1
        await threads.acquire_on_behalf_of("another request")
        async with httpx2.AsyncClient(transport=httpx2.ASGITransport(world.app)) as client:
            with anyio.fail_after(30):
                return await client.get(f"{world.settings.base_url}/healthz")

    with start_blocking_portal() as portal:  # The browser may have a loop in this thread.
        return portal.call(ask)


@pytest.mark.parametrize(("minutes", "status"), [(0, 200), (2, 503)])
def test_health_needs_no_request_thread(small_world, minutes, status):
    small_world.pass_time(minutes=minutes)
    assert health_without_a_free_thread(small_world).status_code == status


def test_health_does_not_wait_for_a_database_that_hangs(small_world, monkeypatch):
    answered = threading.Event()
    monkeypatch.setattr(health, "_LONGEST_WAIT_SECONDS", 0.01)
    monkeypatch.setattr(health, "report", lambda _site: answered.wait(30))
    with small_world.listening() as url:
        response = httpx2.get(f"{url}/healthz", trust_env=False, timeout=30)
        answered.set()
    assert (response.status_code, "its database" in response.text) == (503, True)


def test_sweeps_without_a_heartbeat_are_not_healthy(small_world):
    small_world.sweep()
    small_world.clock.now += timedelta(minutes=2)
    sweep(small_world.site)
    response = small_world.api.get("/healthz")
    assert (response.status_code, "stood still" in response.text) == (503, True)
