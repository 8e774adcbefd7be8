"""What the page's scripts add."""

import pytest
from playwright.sync_api import expect

from tests.web.seated import by_link, seat_link


@pytest.fixture
def open_page(small_world, phone):
    """Opens a page of a game of Dam for the seat on turn."""

    def open_at(path="", zone=None, **wishes):
        game = small_world.new_game("dam", "AB", **wishes)
        seat = game.state()["to_move"] or "A"
        page = phone(viewport={"width": 390, "height": 420}, timezone_id=zone)
        page.clock.install()
        page.goto(seat_link(game, seat))
        if path:
            page.goto(page.url.replace("?", f"{path}?"))
        page.evaluate("window.neverReloaded = true")
        return game, page

    with small_world.listening():
        yield open_at


def others_talk(game, text):
    by_link(game, "B").post(f"/games/{game.id}/talk", data={"text": text})


def end_turn(page):
    page.get_by_role("button", name="End the turn").click()
    page.get_by_role("button", name="Yes, end my turn").click()


def test_a_move_keeps_the_board_where_it_is(open_page):
    game, page = open_page()
    page.evaluate("scrollTo(0, 100)")
    before = page.locator("#board").bounding_box()["y"]
    page.locator("button[value=draw]").dispatch_event("click")
    expect(page.locator("[name=version]")).to_have_value("1")
    assert (game.log(), page.evaluate("window.neverReloaded")) == (["draw"], True)
    assert page.locator("#board").bounding_box()["y"] == pytest.approx(before, abs=1)


def test_a_remark_is_sent_and_its_field_emptied(open_page):
    _game, page = open_page("/talk")
    page.fill("textarea", "<b>Hoi</b>")
    page.get_by_role("button", name="Send").click()
    expect(page.locator("#talk li")).to_contain_text("<b>Hoi</b>")
    page.reload()
    expect(page.locator("textarea")).to_have_value("")


def test_a_waiting_page_notices_that_the_turn_has_come(open_page):
    game, page = open_page()
    end_turn(page)
    expect(page.locator("#status")).not_to_contain_text("your turn")
    game.pass_turns(1)
    page.clock.fast_forward("00:15")
    expect(page.locator("#status")).to_contain_text("It is your turn")


def test_the_table_shows_new_talk_and_keeps_the_picked_card(open_page):
    game, page = open_page()
    page.locator("[data-pick]").first.check()
    others_talk(game, "Hoi")
    page.clock.fast_forward("00:15")
    expect(page.get_by_role("link", name="1 new remark")).to_be_attached()
    expect(page.locator("[data-pick]").first).to_be_checked()


def test_a_stale_page_says_so_where_the_player_looks(open_page):
    game, page = open_page()
    game.pass_turns(1)
    end_turn(page)
    expect(page.get_by_role("alert")).to_contain_text("nothing was played")
    expect(page.get_by_role("alert")).to_be_in_viewport()


def test_a_page_on_turn_learns_that_the_turn_is_the_last(open_page):
    game, page = open_page()
    game.rule("last-round")
    page.clock.fast_forward("00:15")
    expect(page.locator(".status")).to_contain_text("This is your last turn")


def test_new_talk_leaves_what_is_being_typed_and_its_caret(open_page):
    game, page = open_page("/talk")
    page.fill("textarea", "bc")
    page.keyboard.press("Home")
    others_talk(game, "Hoi")
    page.clock.fast_forward("00:15")
    expect(page.locator("#talk li")).to_contain_text("Hoi")
    page.keyboard.type("a")
    expect(page.locator("textarea")).to_have_value("abc")


@pytest.mark.parametrize(("path", "button"), [("/talk", "Send"), ("/notes", "Save")])
def test_refused_text_outlasts_a_refresh_and_a_reload(open_page, path, button):
    game, page = open_page(path)
    page.fill("textarea", "x" * 5001)
    page.get_by_role("button", name=button).click()
    expect(page.get_by_text("This is too long")).to_be_visible()
    if path == "/talk":
        others_talk(game, "Hoi")
        page.clock.fast_forward("00:15")
        expect(page.locator("#talk li")).to_contain_text("Hoi")
    expect(page.locator("textarea")).to_have_value("x" * 5001)
    page.reload()
    expect(page.locator("textarea")).to_have_value("x" * 5001)


def test_unsaved_notes_outlast_what_another_device_saves(open_page):
    game, page = open_page("/notes")
    page.fill("textarea", "Here")
    by_link(game, "A").post(f"/games/{game.id}/notes", data={"text": "There"})
    page.reload()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("textarea")).to_have_value("There\nHere")


def test_send_during_a_refresh_is_sent(open_page):
    game, page = open_page("/talk")
    held = []
    page.route("**/talk?*", lambda route: route.continue_() if held else held.append(route))
    others_talk(game, "Hoi")
    with page.expect_request("**/talk?*"):
        page.clock.fast_forward("00:15")
    page.fill("textarea", "Mine")
    page.get_by_role("button", name="Send").click()
    expect(page.locator("#talk li").last).to_contain_text("Mine")


@pytest.mark.parametrize(
    ("path", "wishes", "role", "name"),
    [
        ("", {}, "button", "Draw an animal"),
        ("", {"wait_for_all": True}, "button", "Accept"),
        ("/replay", {}, "link", "Next move"),
    ],
    ids=["move", "accept", "replay"],
)
def test_a_tap_without_a_network_says_so_and_can_be_repeated(open_page, path, wishes, role, name):
    game, page = open_page(path, **wishes)
    if path:
        game.pass_turns(1)
        page.reload()
    page.context.set_offline(True)
    page.get_by_role(role, name=name).click()
    expect(page.get_by_text("There is no connection")).to_be_in_viewport()
    page.context.set_offline(False)
    with page.expect_response(lambda response: response.ok):
        page.get_by_role(role, name=name).click()
    expect(page.get_by_text("There is no connection")).to_be_hidden()


def test_a_move_that_hangs_says_so_and_can_be_repeated(open_page):
    game, page = open_page()
    page.route("**/moves?*", lambda _route: None, times=1)
    with page.expect_request("**/moves?*"):
        page.locator("button[value=draw]").click()
    page.clock.fast_forward(2000)
    expect(page.get_by_text("Waiting for an answer")).to_be_in_viewport()
    page.clock.fast_forward(8000)
    expect(page.get_by_text("No answer came")).to_be_in_viewport()
    page.locator("button[value=draw]").click()
    expect(page.locator("[name=version]")).to_have_value("1")
    assert game.log() == ["draw"]


@pytest.mark.parametrize(("status", "body"), [(502, ""), (503, "<main>Back in a moment</main>")])
def test_a_server_that_is_away_leaves_the_table_in_place(open_page, status, body):
    _game, page = open_page()
    page.route("**/moves?*", lambda route: route.fulfill(status=status, body=body))
    page.locator("button[value=draw]").click()
    expect(page.get_by_text("No answer came")).to_be_in_viewport()
    assert page.evaluate("window.neverReloaded")


@pytest.mark.parametrize(
    ("zone", "ending"),
    [("America/New_York", "(Brussels), Tue 08:00 your time"), ("Europe/Paris", "13:00 (Brussels)")],
)
def test_a_phone_in_another_zone_gets_its_own_time_too(open_page, zone, ending):
    _game, page = open_page(zone=zone)
    assert page.inner_text("#status").endswith(ending)
