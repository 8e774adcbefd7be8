"""No turn is lost to a tap too many, with or without scripts."""

import pytest
from playwright.sync_api import expect

from tests.journeys.screen import PHONE
from tests.parts.axe import violations
from tests.web.seated import seat_link

pytestmark = pytest.mark.parametrize("javascript", [True, False])


@pytest.fixture
def sit_down(small_world, visitor, javascript):
    def at(name, **wishes):
        game = small_world.new_game(name, "AB", **wishes)
        player = visitor(javascript=javascript, viewport=PHONE)
        player.open(seat_link(game, game.state()["to_move"] or "A"))
        return game, player

    with small_world.listening():
        yield at


def middle_of(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def hold_animations_at_half_a_second(page):
    """So that the second tap comes then, however slow this machine is."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.enable")
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    return lambda: page.evaluate(
        """() => {
          document.getAnimations().forEach(each => (each.currentTime = 500));
          document.querySelector("main").classList.remove("pressed");
        }"""
    )


def what_a_tap_would_press(page, spot):
    return page.evaluate(
        "([x, y]) => document.elementFromPoint(x, y).closest('button:enabled, a')?.innerText", spot
    )


@pytest.mark.parametrize(("name", "verb"), [("evolution", "grow"), ("dam", "take")])
def test_undo_keeps_its_place_when_nothing_is_left_to_undo(sit_down, name, verb):
    _game, player = sit_down(name)
    page = player.page
    places = [page.locator(each).bounding_box() for each in (".undo", ".buttons .last")]
    player.play(next(move for move in player.moves() if move.startswith(verb)))
    assert [page.locator(each).bounding_box() for each in (".undo", ".buttons .last")] == places
    player.play("undo")
    assert what_a_tap_would_press(page, middle_of(page.locator(".undo"))) is None


@pytest.mark.parametrize("name", ["evolution", "dam"])
def test_ending_with_nothing_played_asks_and_a_second_tap_says_no(sit_down, name, javascript):
    game, player = sit_down(name)
    page = player.page
    spot = middle_of(page.locator(".buttons .last"))
    page.touchscreen.tap(*spot)
    expect(page.get_by_role("dialog")).to_contain_text("End your turn anyway?")
    expect(page.get_by_role("dialog")).to_contain_text("cannot be undone")
    assert not javascript or violations(page) == []
    page.touchscreen.tap(*spot)
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert game.log() == []


def test_ending_after_a_card_was_played_asks_nothing(sit_down):
    game, player = sit_down("evolution")
    player.play(next(move for move in player.moves() if move.startswith("trait")))
    with player.next_table():
        player.page.locator(".buttons .last").tap()
    assert game.state()["to_move"] == "B"


@pytest.mark.parametrize("move", ["draw", "swap"])
def test_a_double_tap_in_dam_spends_one_action(sit_down, move):
    _game, player = sit_down("dam")
    page = player.page
    half_a_second_later = hold_animations_at_half_a_second(page)
    spot = middle_of(page.locator(f"button[value^={move}]"))
    player.play(next(each for each in player.moves() if each.startswith(move)))
    half_a_second_later()
    assert what_a_tap_would_press(page, spot) is None
    player.wait_a_moment()
    assert what_a_tap_would_press(page, spot).strip().endswith(move.title())


def test_a_double_tap_on_accept_does_not_decline(sit_down):
    _game, player = sit_down("dam", wait_for_all=True)
    page = player.page
    half_a_second_later = hold_animations_at_half_a_second(page)
    player.wait_a_moment()
    page.get_by_role("button", name="Accept").tap()
    withdraw = page.get_by_role("button", name="I cannot play after all")
    withdraw.wait_for()
    half_a_second_later()
    assert what_a_tap_would_press(page, middle_of(withdraw)) is None
