"""From an open seat to a resignation, on a narrow phone."""

import pytest
from playwright.sync_api import expect

from app.service.accounts import sign_in
from app.service.starting.new_games import Guest
from tests.parts.axe import scrolls_sideways, violations
from tests.web.seated import by_link, seat_link
from tests.world import MASTER, address, links

NARROW = {"width": 320, "height": 640}


@pytest.fixture
def world(small_world):
    with small_world.listening():
        yield small_world


def press(page, name):
    page.get_by_role("button", name=name).click()


def assert_usable(page):
    assert (violations(page), scrolls_sideways(page)) == ([], False)


def test_a_stranger_takes_an_open_seat_and_sees_the_game_begin(world, phone):
    game = world.new_game(players=[Guest(is_open=True), Guest("B" * 40, address("B"))])
    world.deliver()
    page = phone(viewport=NARROW)
    page.clock.install()
    page.goto(world.site.links.game(game.id))
    assert_usable(page)
    page.get_by_label("E-mail address").fill(address("E"))
    press(page, "Mail me a link")
    expect(page.get_by_role("heading")).to_have_text("Look in your mail")
    page.goto(links(world.deliver()[0])[0])
    press(page, "Sign in as")
    page.get_by_label("Your name at the table").fill("Els")
    press(page, "Take a seat")
    page.get_by_label("Say something").fill("Half a thought")
    by_link(game, "B").post(f"/games/{game.id}/accept")
    page.clock.fast_forward("00:15")
    expect(page.locator("#status")).to_contain_text("It is your turn")
    page.get_by_role("link", name="Talk").click()
    expect(page.get_by_label("Say something")).to_have_value("Half a thought")


def test_without_a_script_a_player_answers_leaves_returns_and_resigns(world, phone):
    players = [Guest("An", address("A")), Guest(computer="easy")]
    game, page = world.new_game(players=players, wait_for_all=True), phone(javascript=False)
    page.goto(seat_link(game, "A"))
    press(page, "Decline")
    press(page, "Accept after all")
    page.get_by_role("link", name="My seat").click()
    press(page, "Let the computer stand in")
    expect(page.get_by_role("button", name="I am back")).to_be_in_viewport()
    press(page, "I am back")
    page.get_by_role("link", name="My seat").click()
    expect(page.get_by_role("button", name="Yes, I resign")).to_be_hidden()
    page.get_by_text("Resign…").click()
    press(page, "Yes, I resign")
    expect(page.get_by_text("You have resigned")).to_be_visible()


def test_the_computers_move_shows_within_two_seconds(world, phone):
    players = [Guest(computer="easy"), Guest("An", address("A"))]
    game, page = world.new_game(players=players, wait_for_all=True), phone(viewport=NARROW)
    page.clock.install()
    page.goto(seat_link(game, "B"))
    press(page, "Accept")
    expect(page.locator("#status")).to_contain_text("The computer is thinking")
    assert_usable(page)
    world.let_computer_play()
    page.clock.fast_forward(1000)
    expect(page.locator("#status")).to_contain_text("It is your turn", timeout=4000)


def test_a_computer_or_open_seat_asks_for_no_address_and_brings_the_next_seat(world, phone):
    page = phone(viewport=NARROW)
    page.goto(sign_in.new_link(world.site, world.person(MASTER).id))
    press(page, "Sign in as")
    page.get_by_role("link", name="New game").first.click()
    expect(page.get_by_label("Who takes seat C")).to_be_hidden()
    page.get_by_label("Who takes seat A").select_option("Strong computer")
    page.get_by_label("Who takes seat B").select_option("Open seat")
    expect(page.get_by_label("Name of player 2")).to_be_hidden()
    expect(page.get_by_label("Name of player 3")).to_be_visible()
    page.get_by_text("Rounds and other settings").click()
    assert_usable(page)
    press(page, "Start the game")
    expect(page.get_by_label("Link to post on a forum")).to_have_value(page.url)
