"""Streams that stay open, on a server that listens."""

import threading
from contextlib import ExitStack

import pytest

from app.service.accounts import api_tokens, sign_in
from app.streams.watcher import MOST_FOR_ONE
from tests.api.streams import lines_of, listening_to, next_of, opened
from tests.parts.nginx import proxying
from tests.parts.ports import free_port
from tests.world import MASTER, World, address


@pytest.fixture
def live(tmp_path):
    with World(tmp_path, None, streams=30) as world, world.listening():
        yield world


def events_of(world, email):
    return listening_to(world.settings.base_url, world.auth(email))


def open_stream(world, stack, path="/api/v1/events", email=None):
    url, headers = world.settings.base_url + path, email and world.auth(email)
    return stack.enter_context(opened(url, headers))


def test_a_turn_comes_by_itself(live):
    game = live.new_game()
    with events_of(live, address("B")) as events:
        next(events)
        game.play("A", "auto")
        assert next_of(events, "turn").game == game.id


def test_a_turn_comes_through_nginx(live, tmp_path):
    game = live.new_game()
    location = f"location / {{ proxy_pass {live.settings.base_url}; }}"
    with (
        proxying(tmp_path, free_port(), location) as url,
        listening_to(url, live.auth(address("B"))) as events,
    ):
        next(events)
        game.play("A", "auto")
        assert next_of(events, "turn").game == game.id


def test_a_revoked_token_is_told_nothing_more(live):
    game = live.new_game()
    with events_of(live, address("B")) as events:
        next(events)
        sign_in.revoke_tokens(live.site, live.person(address("B")).id)
        game.play("A", "auto")
        assert list(events) == []


def test_a_quiet_stream_ends_with_its_token(live):
    secret, _token = api_tokens.make(live.site, live.person(MASTER), "Bot", "read", "morgen")
    with listening_to(live.settings.base_url, {"Authorization": f"Bearer {secret}"}) as events:
        next(events)
        live.pass_time(days=3)
        assert list(events) == []


def test_a_quiet_stream_has_a_heartbeat(live, monkeypatch):
    monkeypatch.setattr("app.streams.response.HEARTBEAT_SECONDS", 0.01)
    with ExitStack() as stack:
        lines = open_stream(live, stack, email=MASTER).iter_lines()
        assert [next(lines) for _ in range(6)] == ["id: 0", "", ":", "", ":", ""]


def test_a_head_request_ends(live):
    assert live.api.head("/api/v1/events", headers=live.auth(MASTER)).status_code == 200


def test_idle_streams_hold_no_thread_and_no_connection(live):
    """There are more of them than of either, and other requests still get their answer."""
    game, threads = live.new_game(), threading.active_count()
    with ExitStack() as stack:
        for seat in "ABC" * MOST_FOR_ONE:
            assert open_stream(live, stack, email=address(seat)).status_code == 200
        assert threading.active_count() - threads < 15
        assert open_stream(live, stack, game.path, MASTER).status_code == 200


def test_one_person_has_a_limit(live):
    with ExitStack() as stack:
        answers = [open_stream(live, stack, email=MASTER) for _ in range(MOST_FOR_ONE + 1)]
        assert [each.status_code for each in answers] == [200] * MOST_FOR_ONE + [429]
        assert b"10 streams" in answers[-1].read()


def test_a_closed_stream_frees_its_place(live):
    for _ in range(3 * MOST_FOR_ONE):
        with events_of(live, MASTER) as events:
            assert next(events).id == "0"


def test_pages_leave_half_the_room_for_programs(tmp_path):
    with World(tmp_path, None, streams=4) as world, world.listening(), ExitStack() as stack:
        page = f"/games/{world.new_game().id}/news"
        pages = [open_stream(world, stack, page) for _ in range(3)]
        programs = [open_stream(world, stack, email=MASTER) for _ in range(3)]
        assert [each.status_code for each in pages + programs] == [200, 200, 503] * 2
        assert programs[-1].headers["Retry-After"] == "30"


def test_a_spectators_page_hears_of_moves_and_not_of_talk(live):
    game = live.new_game()
    with ExitStack() as stack:
        stream = lines_of(open_stream(live, stack, f"/games/{game.id}/news"))
        pulses = (line for line in stream if line.startswith("data") and "alive" not in line)
        first = next(pulses)
        live.api.post(f"{game.path}/talk", json={"text": "Hoi"}, headers=live.auth(address("A")))
        game.play("A", "eat")
        assert first == f"data: {live.api.get(f'/games/{game.id}/pulse').text}"
        game.play("A", "auto")
        assert first != next(pulses) == f"data: {live.api.get(f'/games/{game.id}/pulse').text}"
