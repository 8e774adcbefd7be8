"""Planning, taking back and going on holiday, on a phone."""

import pytest
from playwright.sync_api import expect

from app.service.accounts import sign_in
from tests.journeys.test_outer_pages import check, enter
from tests.web.seated import seat_link
from tests.world import MASTER, address, links


@pytest.mark.parametrize("javascript", [True, False])
def test_a_turn_is_planned_played_and_taken_back(small_world, phone, javascript):
    game = small_world.new_game(seats="AB")
    game.pass_turns(2)
    an, bert = phone(javascript), phone(javascript)
    with small_world.listening():
        bert.goto(seat_link(game, "B"))
        bert.get_by_role("link", name="Plan my next turn").click()
        bert.locator(".evo-cards .evo-pick").first.click()
        bert.locator("button[value^='grow B2']:visible").click()
        expect(bert.get_by_role("button", name="Keep this much")).to_be_visible()
        bert.get_by_role("button", name="Feed and end the turn").click()
        bert.get_by_role("button", name="Keep this plan").click()
        expect(bert.locator("#plan")).to_contain_text("B2")
        assert game.play("A", "auto")["round"] == 3

        bert.goto(links(small_world.mails_to("B")[-1])[0])
        bert.get_by_role("link", name="Ask for my turn back").click()
        bert.get_by_role("button", name="Ask the table").click()
        expect(bert.locator("#take-back")).to_contain_text("waits for An")
        an.goto(links(small_world.mails_to("A")[-1])[0])
        an.get_by_role("button", name="I agree").click()
        expect(an.locator("#status")).to_contain_text("It is Bert’s turn")


def test_the_new_pages_fit_a_phone(small_world, phone):
    game, page = small_world.new_game("dam", "AB", reserve_seconds=86400), phone()
    seat = game.state()["to_move"]
    game.play(seat, "end")
    with small_world.listening() as site:
        enter(page, sign_in.new_link(small_world.site, small_world.person(address(seat)).id))
        pages = {
            f"/games/{game.id}/plan": "My plan",
            f"/games/{game.id}/take-back": "Take a turn back",
            "/profile/holiday": "My holiday",
        }
        for path, heading in pages.items():
            page.goto(site + path)
            check(page, heading)


def test_the_form_warns_while_a_reserve_is_typed(small_world, phone):
    page = phone(locale="en-GB")
    with small_world.listening() as site:
        enter(page, sign_in.new_link(small_world.site, small_world.person(MASTER).id))
        page.goto(f"{site}/games/new")
        page.get_by_label("Name of player 1").fill("An")
        page.get_by_label("Deadline").fill("in 9 days")
        page.get_by_text("Rounds and other settings").click()
        page.get_by_label("Reserve of time").fill("7 days")
        expect(page.locator("#few-rounds")).to_contain_text("their reserve")
        page.get_by_label("Reserve of time").fill("")
        expect(page.locator("#few-rounds")).to_be_hidden()
