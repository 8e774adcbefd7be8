"""What the page's script adds."""

import pytest
from playwright.sync_api import expect

from app.service.rulings import on_time
from app.service.rulings.bench import Order
from tests.world import MASTER, links


@pytest.fixture
def at_table(small_world, phone):
    game = small_world.new_game("dam", "AB")
    page = phone(viewport={"width": 390, "height": 500})
    page.clock.install()
    with small_world.listening():
        page.goto(links(small_world.deliver()[0])[0])
        page.evaluate("window.neverReloaded = true")
        yield game, page
        assert page.evaluate("window.neverReloaded")


def test_a_move_keeps_the_board_where_it_is_and_what_was_being_typed(at_table):
    game, page = at_table
    page.fill("#remark", "Half a thought")
    draw = page.locator("button[value=draw]")
    draw.scroll_into_view_if_needed()
    before = page.locator("#board").bounding_box()["y"]
    draw.click()
    expect(page.locator("[name=version]")).to_have_value("1")
    assert game.log() == ["draw"]
    assert page.evaluate("scrollY") > 0
    assert page.locator("#board").bounding_box()["y"] == pytest.approx(before, abs=1)
    expect(page.locator("#remark")).to_have_value("Half a thought")


def test_a_remark_is_sent_and_its_field_emptied(at_table):
    _game, page = at_table
    page.fill("#remark", "<b>Hoi</b>")
    page.get_by_role("button", name="Send").click()
    expect(page.locator("#talk li")).to_contain_text("<b>Hoi</b>")
    expect(page.locator("#remark")).to_have_value("")


def test_a_waiting_page_notices_that_the_turn_has_come(at_table):
    game, page = at_table
    page.locator("button[value=end]").click()
    expect(page.locator("#status")).not_to_contain_text("your turn")
    game.pass_turns(1)
    page.clock.fast_forward("00:15")
    expect(page.locator("#status")).to_contain_text("It is your turn")


def test_a_stale_page_says_so_where_the_player_looks(at_table):
    game, page = at_table
    game.pass_turns(1)
    page.locator("button[value=end]").click()
    expect(page.get_by_role("alert")).to_contain_text("nothing was played")
    expect(page.get_by_role("alert")).to_be_in_viewport()


def test_a_double_tap_plays_one_move(at_table):
    game, page = at_table
    draw = page.locator("button[value=draw]")
    draw.scroll_into_view_if_needed()
    box = draw.bounding_box()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        expect(page.locator("[name=version]")).to_have_value("1")
    page.clock.resume()
    page.locator("button[value=end]").click()
    expect(page.locator("#status")).to_be_in_viewport()
    assert game.log() == ["draw", "end"]


def test_a_page_on_turn_learns_that_the_turn_is_the_last_and_keeps_the_caret(at_table):
    game, page = at_table
    page.fill("#remark", "bc")
    page.keyboard.press("Home")
    on_time.call_last_round(game.world.site, Order(game.id, game.world.person(MASTER), "Late"))
    page.clock.fast_forward("00:15")
    expect(page.locator("#outlook")).to_contain_text("This is your last turn")
    page.keyboard.type("a")
    expect(page.locator("#remark")).to_have_value("abc")


def test_a_tap_without_a_network_says_so_and_can_be_repeated(at_table):
    game, page = at_table
    page.context.set_offline(True)
    page.locator("button[value=draw]").click()
    expect(page.get_by_text("There is no connection")).to_be_in_viewport()
    page.context.set_offline(False)
    page.locator("button[value=draw]").click()
    expect(page.get_by_text("There is no connection")).to_be_hidden()
    assert game.log() == ["draw"]
