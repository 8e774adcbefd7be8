"""A waiting page that hears of news by a stream. Its clock stands still, so it cannot poll."""

import pytest
from playwright.sync_api import expect

from tests.web.seated import by_link, seat_link
from tests.world import World


@pytest.fixture
def live(tmp_path):
    with World(tmp_path, None, streams=2) as world, world.listening():
        yield world


def opened(phone, game, seat, status=200):
    page = phone()
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    with page.expect_response("**/news?*") as stream:
        page.goto(seat_link(game, seat))
    assert stream.value.status == status
    return page


def test_the_turn_appears_by_itself(live, phone):
    game = live.new_game(seats="AB")
    page = opened(phone, game, "B")
    game.pass_turns(1)
    expect(page.locator("#status")).to_contain_text("It is your turn")


def test_talk_appears_by_itself(live, phone):
    game = live.new_game(seats="AB")
    page = opened(phone, game, "B")
    by_link(game, "A").post(f"/games/{game.id}/talk", data={"text": "Hoi"})
    expect(page.get_by_role("link", name="1 new remark")).to_be_attached()


def test_a_page_with_a_stream_does_not_poll(live, phone):
    game = live.new_game(seats="ABC")
    page = opened(phone, game, "C")
    game.pass_turns(1)
    expect(page.locator("#status")).to_contain_text("Bert")
    page.evaluate("() => { window.asked = 0; window.fetch = () => new Promise(() => asked++); }")
    page.clock.run_for(30_000)
    assert page.evaluate("asked") == 0


def test_a_page_that_finds_no_room_polls(live, phone):
    game = live.new_game(seats="ABC")
    opened(phone, game, "C")
    page = opened(phone, game, "B", status=503)
    game.pass_turns(1)
    page.clock.fast_forward("00:15")
    expect(page.locator("#status")).to_contain_text("It is your turn")


def test_a_page_out_of_sight_hangs_up_and_catches_up_later(live, phone):
    game = live.new_game(seats="AB")
    page = opened(phone, game, "B")
    set_hidden = """(hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    with page.expect_event("requestfailed", lambda request: "/news" in request.url):
        page.evaluate(set_hidden, True)
    game.pass_turns(1)
    page.evaluate(set_hidden, False)
    expect(page.locator("#status")).to_contain_text("It is your turn")
