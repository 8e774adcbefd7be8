"""Watching the others' turns, and trying a game from the front page."""

import pytest
from playwright.sync_api import expect

from app.games import GAMES
from tests.journeys.played_out import turn_mail_after
from tests.journeys.screen import PHONE, spare_room
from tests.parts.axe import violations
from tests.world import SELF_RUNNING, links


@pytest.fixture
def watching(small_world, phone):
    def open_table(name="evolution", **options):
        _game, mail = turn_mail_after(small_world, name, 16)
        page = phone(viewport=PHONE, **options)
        if options.get("javascript", True):
            page.clock.install(time=0)
            page.clock.pause_at(3600)
        page.goto(links(mail)[0])
        page.get_by_role("link", name="Watch").tap()
        expect(page.locator("progress")).to_have_attribute("value", "1")
        return page

    with small_world.listening():
        yield open_table


@pytest.mark.parametrize("name", SELF_RUNNING)
def test_one_tap_plays_every_step_with_its_player_in_view_and_comes_back(watching, name):
    page = watching(name)
    progress = page.locator("progress")
    for step in range(1, int(progress.get_attribute("max")) + 1):
        expect(progress).to_have_attribute("value", str(step))
        assert spare_room(page, "#acting") >= 0
        page.clock.fast_forward(5000)
    expect(page.locator("#status")).to_contain_text("It is your turn")


def test_it_plays_and_pauses_without_scripts(watching):
    page = watching(javascript=False)
    expect(page.locator("progress")).not_to_have_attribute("value", "1")
    page.get_by_role("link", name="Pause").tap()
    expect(page.get_by_role("link", name="Watch")).to_be_visible()


def test_a_pause_holds_the_step(watching):
    page = watching()
    page.get_by_role("link", name="Pause").tap()
    expect(page.get_by_role("link", name="Watch")).to_be_visible()
    sent = []
    page.on("request", lambda request: sent.append(request.url))
    page.clock.fast_forward(20_000)
    page.get_by_role("link", name="Rules").tap()
    assert [url for url in sent if "/recap" in url] == []


@pytest.mark.parametrize(("wish", "moves"), [("no-preference", True), ("reduce", False)])
def test_pieces_move_unless_the_reader_asks_for_no_motion(watching, wish, moves):
    page = watching(reduced_motion=wish)
    names = "all => all.map(each => getComputedStyle(each).animationName)"
    assert set(page.locator(".arrives").evaluate_all(names)) == {"arrive" if moves else "none"}


def test_it_goes_on_after_a_moment_without_a_network(watching):
    page = watching()
    page.context.set_offline(True)
    page.clock.fast_forward(5000)
    expect(page.get_by_text("There is no connection")).to_be_visible()
    step = page.locator("progress").get_attribute("value")
    page.context.set_offline(False)
    page.clock.fast_forward(5000)
    expect(page.locator("progress")).not_to_have_attribute("value", step)


@pytest.mark.parametrize("name", SELF_RUNNING)
def test_a_visitor_tries_a_game_with_hints_in_view(small_world, visitor, name):
    guest = visitor(viewport=PHONE)
    with small_world.listening() as url:
        guest.open(url)
        guest.page.get_by_role("link", name=f"Try {GAMES[name].title}").first.tap()
        guest.page.wait_for_url("**/try/*?at=*")  # Until its styles have loaded, all hints show.
        expect(guest.page.locator(".hint:visible")).to_be_in_viewport()
        assert violations(guest.page) == []
        guest.play(guest.moves()[-1])
        expect(guest.page.locator("#status")).to_contain_text("It is your turn")
        expect(guest.page.locator(".whereabouts")).to_contain_text("Round 2")
