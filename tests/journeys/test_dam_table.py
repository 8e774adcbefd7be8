"""Dam's board in a browser: by touch, by keyboard, and on a narrow screen."""

import gzip

import pytest

from app.engine import match
from app.service.starting.new_games import Guest
from tests.games.dam.tables import after, crowded, table
from tests.parts.axe import scrolls_sideways, violations
from tests.world import address, html, links

NARROW = {"width": 320, "height": 640}
LONG_NAMES = ["Maximiliaan-Alexander Vandenberghe-Claes", "W" * 40, "<b>Carla</b>", "Dirk"]


@pytest.fixture
def club(small_world):
    with small_world.listening():
        yield small_world


@pytest.fixture
def start(club, monkeypatch):
    """Starts a game in a position with A on turn. Returns it with A's mail."""
    opening = match.opening

    def start_in(position, **wishes):
        monkeypatch.setattr(match, "opening", lambda s: opening(s)._replace(position=position))
        seats = position.turns.seats
        guests = [Guest(name, address(seat)) for seat, name in zip(seats, LONG_NAMES, strict=False)]
        game = club.new_game("dam", players=guests, **wishes)
        [mail] = club.deliver()
        return game, mail

    return start_in


def tap(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).tap()


def test_a_turn_with_two_purchases_and_a_choice_of_end_for_both_takes_four_taps(start, phone):
    game, mail = start(table("5 beaver", dam="wood1", row="wood3, wood2"), language="en")
    page = phone(javascript=False)
    page.goto(links(mail)[0])
    page.get_by_role("radio", name="Wood 3").tap()
    tap(page, "Buy wood 3 for 3 beavers and attach it on the left. Your dam will be worth 4.")
    tap(page, "Buy wood 2 for 2 beavers and attach it on the right")
    state = game.state("A")
    assert state["view"]["players"][0]["dam"] == ["wood3", "wood1", "wood2"]
    assert state["to_move"] == "B"


def test_a_card_that_was_bought_by_reply_is_attached_at_the_table(start, phone):
    game, mail = start(table("5 beaver", dam="wood1"), language="en")
    game.play("A", "buy wood3")
    page = phone(javascript=False)
    page.goto(links(mail)[0])
    tap(page, "Attach wood 3 on the left. Your dam will be worth 4.")
    assert game.log() == ["buy wood3", "attach wood3 left"]


def test_a_purchase_shows_its_consequence_in_the_page(start, phone):
    _game, mail = start(table("3 beaver", actions=1), language="en")
    page = phone(javascript=False)
    page.goto(links(mail)[0])
    page.get_by_role("radio", name="Wood 3").tap()
    shown = page.inner_text(".dam-panel")
    for told in ("Your dam will be worth 3.", "This ends your turn.", "This cannot be undone."):
        assert told in shown
    assert page.locator("#board [title]").count() == 0


def test_the_piles_and_a_swap_card_are_played_by_tapping_them(start, phone):
    game, mail = start(table(), language="nl")
    page = phone(javascript=False, viewport=NARROW)
    page.goto(links(mail)[0])
    for name in ("Neem de muis", "Neem terug", "Ruil met B", "Trek een dierkaart. Daarna is je"):
        tap(page, name)
    assert game.log() == ["take", "undo", "swap B", "draw"]


def press_by_keyboard(page, move):
    """Tab from the top of the page to the button for this move, and press Enter."""
    stops = page.locator("a[href], button, summary, textarea, input").count()
    button = page.locator(f"button[value='{move}']:visible").first
    if not button.is_visible():
        while not page.locator("[data-pick]:focus").count():
            page.keyboard.press("Tab")
        page.keyboard.press("Space")
        for _card in range(3):
            if not button.is_visible():
                page.keyboard.press("ArrowRight")
    focused = page.locator(f"button[value='{move}']:focus-visible")
    for _ in range(stops):
        page.keyboard.press("Tab")
        if focused.count():
            with page.expect_navigation():
                page.keyboard.press("Enter")
            return
    raise AssertionError(f"The keyboard does not reach {move!r}")


def test_a_whole_game_is_played_by_keyboard_alone_with_scripts_off(club, phone):
    # With this shuffle and these scores, the first legal move each time soon gives a winner.
    game = club.new_game("dam", "AB", bytes([19]) * 32, options={"scores": [5, 5, 5, 5]})
    page = phone(javascript=False, has_touch=False, is_mobile=False)
    while seat := game.state()["to_move"]:
        [mail] = club.deliver()
        page.goto(links(mail)[0])
        while moves := game.state(seat)["legal_moves"]:
            values = page.locator("button[name=move]").evaluate_all("all => all.map(b => b.value)")
            press_by_keyboard(page, next(each for each in values if each.startswith(moves[0])))
    assert {"draw", "buy", "attach"} <= {move.split()[0] for move in game.log()}
    assert max(place["score"] for place in game.state()["result"]) >= 10


@pytest.mark.parametrize(
    ("position", "moves", "language"),
    [
        (crowded(actions=1, bought=True), [], "nl"),
        (after(crowded(dam="wood1, earth1, earth2, wood2"), "buy wood2"), [], "en"),
        (
            crowded(hand="6 mole, 3 beaver, bird, mouse", dam="wood1, wood6", aside=""),
            ["buy earth6"],
            "nl",
        ),
    ],
    ids=["every way to pay", "choosing an end", "finished"],
)
def test_a_crowded_table_fits_a_narrow_screen_and_passes_axe(
    start, phone, position, moves, language
):
    game, mail = start(position, language=language)
    for move in moves:
        game.play("A", move)
    assert (game.state()["to_move"] is None) == bool(moves)
    page = phone(viewport=NARROW)
    page.goto(links(mail)[0])
    assert page.get_by_role("heading", name="<b>Carla</b>").is_visible()
    assert not scrolls_sideways(page)
    assert violations(page) == []


def test_a_crowded_table_with_all_that_it_loads_is_small(start, phone):
    _game, mail = start(crowded())
    page, responses = phone(), []
    page.on("response", lambda response: responses.append(response))
    page.goto(links(mail)[0])
    loaded = [response for response in responses if response.status == 200]
    assert any(response.url.endswith("/dam/v1/board.css") for response in loaded)
    assert sum(len(gzip.compress(response.body())) for response in loaded) < 100_000


def test_the_mail_of_a_crowded_table_is_small_and_fits_a_narrow_screen(start, phone):
    _game, mail = start(crowded(), language="nl")
    assert len(mail.as_bytes()) < 80_000
    assert "<svg" not in html(mail)
    page = phone(viewport=NARROW)
    page.set_content(html(mail))
    assert not scrolls_sideways(page)
    assert violations(page) == []
