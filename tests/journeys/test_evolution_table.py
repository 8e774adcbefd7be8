"""Evolution's board in a browser: by finger, by keyboard, and on the smallest phone."""

import pytest
from playwright.sync_api import expect

from app.games.evolution import Evolution
from app.service.starting.new_games import Guest
from tests.games.evolution.tables import crowd, with_herd
from tests.journeys.screen import PHONE, spare_room
from tests.parts.axe import scrolls_sideways, violations
from tests.world import address, links

EATING = ("eat", "feed", "attack", "auto", "end")
SMALLEST_PHONE = {"width": 320, "height": 568}


@pytest.fixture
def club(small_world):
    with small_world.listening():
        yield small_world


@pytest.fixture
def staged(club, monkeypatch):
    """Starts a game with species and cards on the table. Returns it, and A's mailed link.

    A then gets one more species, two long necks and a nocturnal, and the hole 2 food.
    """
    set_up = Evolution.set_up

    def start(table, **wishes):
        monkeypatch.setattr(Evolution, "set_up", lambda *given: with_herd(set_up(*given), **table))
        game = club.new_game(**{"seats": "AB"} | wishes)
        return game, links(club.deliver()[0])[0]

    return start


class Finger:
    """Taps what it reads, and counts. Opening the mail's link is the first tap."""

    def __init__(self, visitor, link):
        self.visitor, self.taps = visitor, 1
        visitor.open(link)

    def pick(self, name):
        self.taps += 1
        self.visitor.page.get_by_role("radio", name=name).first.tap()

    def press(self, name):
        self.taps += 1
        self.visitor.wait_a_moment()
        with self.visitor.next_table():
            self.visitor.page.get_by_role("button", name=name).first.tap()

    def sees(self):
        """The moves on the board that show."""
        buttons = self.visitor.page.locator(".evo-playing button[name=move]:visible")
        return buttons.evaluate_all("all => all.map(button => button.value)")


@pytest.mark.parametrize("javascript", [True, False])
def test_three_cards_and_a_chosen_prey_take_ten_taps_from_the_mail(staged, visitor, javascript):
    game, link = staged({"A1": "carnivore x1", "B1": "x1", "B2": "x2"})
    finger = Finger(visitor(javascript=javascript, viewport=PHONE), link)
    for card, place in [
        ("Long neck", "Long neck as a trait (A2)"),
        ("Long neck", "+1 population (A1)"),
        ("Nocturnal", "New species"),
    ]:
        finger.pick(card)
        finger.press(place)
    finger.press("Choose meals")
    finger.press("Attack B1 with A1")
    assert "you eat 4 food." in finger.visitor.text()
    finger.press("Feed and end the turn")
    assert (finger.taps <= 10, finger.visitor.page.evaluate("scrollY")) == (True, 0)
    assert game.log() == [
        *("trait A2 longneck", "grow A1 longneck", "species nocturnal"),
        *("eat", "attack A1 B1", "feed A3", "end"),
    ]


def test_only_the_places_for_the_picked_card_show_and_a_trait_can_make_way(staged, visitor):
    game, link = staged({"A1": "horns fat speed x1"})
    finger = Finger(visitor(javascript=False), link)
    assert finger.sees() == []
    assert "drop one first" not in finger.visitor.text()
    finger.pick("Nocturnal")
    places = ("species", "grow A1", "trait A2", "grow A2")
    assert finger.sees() == [f"{place} nocturnal" for place in places]
    assert "drop one first" in finger.visitor.text()
    finger.pick("Put back")
    assert finger.sees() == []

    finger.pick("Nocturnal")
    finger.visitor.page.get_by_text("drop a trait first").locator("visible=true").tap()
    assert finger.sees() == ["drop A1 horns", "drop A1 fat", "drop A1 speed"]
    finger.press("Drop horns from A1")
    finger.pick("Nocturnal")
    finger.press("Nocturnal as a trait (A1)")
    assert game.log() == ["drop A1 horns", "trait A1 nocturnal"]
    assert "nocturnal" not in finger.visitor.page.url


def test_a_picked_carnivore_shows_its_prey_and_why_the_rest_is_safe(staged, visitor):
    game, link = staged({"A1": "carnivore x1", "A2": "carnivore flight x1", "B1": "flight x2"})
    game.play("A", "eat")
    finger = Finger(visitor(javascript=False), link)
    assert finger.sees() == ["attack A1 A3", "feed A3"]
    assert "A1 cannot attack B1: it lacks flight." in finger.visitor.text()
    finger.pick("Hunt with A2")
    assert "lacks" not in finger.visitor.text()
    with finger.visitor.next_table():
        finger.visitor.page.locator(".evo-far").get_by_role("button", name="Attack").tap()
    assert game.log() == ["eat", "attack A2 B1"]


def test_every_carnivore_of_a_large_pack_can_hunt(staged, visitor):
    game, link = staged({f"A{number}": "carnivore x1" for number in range(1, 12)} | {"B1": "x2"})
    game.play("A", "eat")
    finger = Finger(visitor(javascript=False), link)
    for hunter in ("A10", "A11"):
        finger.pick(f"Hunt with {hunter}")
        finger.press(f"Attack B1 with {hunter}")
    assert game.log() == ["eat", "attack A10 B1", "attack A11 B1"]


def test_the_prey_of_a_full_table_is_in_view_with_what_an_attack_does(staged, visitor):
    herd = {f"{seat}{number}": "x2" for seat in "BCD" for number in range(1, 6)}
    game, link = staged({"A1": "carnivore x2"} | herd | {"D5": "horns x1"}, seats="ABCD")
    game.play("A", "eat")
    page = Finger(visitor(viewport=PHONE), link).visitor.page
    assert spare_room(page, ".evo-prey") >= 0
    shown = page.locator(".evo-prey [value='attack A1 D5']").inner_text()
    assert all(part in shown for part in ("dies out", "horns: −1", "cannot be undone"))


def test_a_tap_on_a_species_explains_its_traits(staged, visitor):
    _game, link = staged({"B1": "horns x1"})
    page = Finger(visitor(javascript=False), link).visitor.page
    page.locator(".evo-far summary").tap()
    expect(page.locator(".evo-far").get_by_text("Its attacker loses 1 population")).to_be_visible()


def tab_to(page, selector):
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            expect(page.locator(":focus")).to_be_in_viewport()
            return
    raise AssertionError(f"Tab does not reach {selector}")


def key_in(player, move):
    tab_to(player.page, f'button[value^="{move}"]')
    with player.next_table():
        player.page.keyboard.press("Enter")


def test_enter_on_a_card_plays_nothing(staged, visitor):
    game, link = staged({})
    player = visitor(javascript=False)
    player.open(link)
    sent = []
    player.page.on("request", lambda request: sent.append(request.post_data))
    player.page.get_by_role("radio", name="Nocturnal").press("Space")
    player.page.keyboard.press("Enter")
    key_in(player, "species")
    assert list(filter(None, sent)) == ["version=0&move=species+nocturnal"]
    assert game.log() == ["species nocturnal"]


def test_a_whole_game_is_played_by_keyboard_alone_with_scripts_off(club, visitor):
    deck = dict.fromkeys(Evolution.card_titles, 0) | {"carnivore": 10, "fat": 10}
    game = club.new_game(seats="AB", options={"deck": deck})
    players = {seat: visitor(javascript=False, has_touch=False, is_mobile=False) for seat in "AB"}
    card_plays = {"A": ["trait", "grow"], "B": ["species", "trait"]}
    while seat := game.state()["to_move"]:
        player, keyboard = players[seat], players[seat].page.keyboard
        player.open(links(next(m for m in club.deliver() if "until" in m["Subject"]))[0])
        for verb in card_plays[seat]:
            if any(move.startswith(verb) for move in player.moves()):
                tab_to(player.page, "[data-pick]")
                keyboard.press("Space")
                # The arrows go on to the other kind of card, if there is one.
                if seat == "B" and player.page.locator("[data-pick]").count() > 1:
                    keyboard.press("ArrowRight")
                key_in(player, verb)
        while moves := [move for move in player.moves() if move.startswith(EATING)]:
            key_in(player, moves[0].split()[0])

    assert game.state()["status"] == "finished"
    verbs = {move.split()[0] for move in game.log()}
    assert verbs == {"trait", "grow", "species", "eat", "feed", "attack", "end"}
    assert "Result" in player.text()


def test_the_fullest_table_fits_the_smallest_phone_and_breaks_no_rule_of_access(staged, visitor):
    players = [Guest(seat + "W" * 39, address(seat)) for seat in "ABCDE"]
    table = {"hand": " ".join(Evolution.card_titles), "hole": 12, **crowd(3)}
    _game, link = staged(table, players=players, language="nl")
    finger = Finger(visitor(viewport=SMALLEST_PHONE), link)
    page = finger.visitor.page

    finger.visitor.play("species fertile")
    finger.pick("Vetweefsel")
    page.get_by_text("Wat deze eigenschappen doen").tap()
    assert "trait A4 fat" in finger.sees()
    assert (violations(page), scrolls_sideways(page)) == ([], False)
    finger.press("Zelf voeden")
    assert "attack A1 A4" in finger.sees()
    assert (violations(page), scrolls_sideways(page)) == ([], False)
