"""Tables of 8 and 26 on a phone, and the form that starts them."""

import pytest

from app.service.accounts import sign_in
from tests.journeys.pages import Visitor
from tests.journeys.screen import PHONE, spare_room
from tests.kinds.playing import ALL_SEATS, play
from tests.parts.axe import scrolls_sideways, violations
from tests.web.seated import seat_link
from tests.world import MASTER


@pytest.mark.parametrize("seats", [8, 26])
def test_the_first_screen_shows_what_to_do(small_world, phone, seats):
    game = small_world.new_game("snowballs", ALL_SEATS[:seats], language="nl")
    play(game, "volley", *["stand"] * (seats - 1))
    with small_world.listening():
        page = phone(viewport=PHONE)
        page.goto(seat_link(game, "B"))
        assert spare_room(page, "#status, #scores, .offers li:first-child button") >= 0
        assert not scrolls_sideways(page)


def test_every_seat_s_colour_can_be_read(small_world, phone):
    game = small_world.new_game("snowballs", ALL_SEATS[:11])
    play(game, "volley", *["stand"] * 10)
    with small_world.listening():
        page = phone(viewport=PHONE)
        page.goto(seat_link(game, "A"))
        page.click("#news summary")
        assert violations(page) == []


def test_only_a_large_game_offers_more_seats(small_world, phone):
    with small_world.listening() as base:
        master = Visitor(phone(javascript=False, viewport=PHONE))
        master.sign_in(sign_in.new_link(small_world.site, small_world.person(MASTER).id))
        master.open(f"{base}/games/new")
        shown = {}
        for game in ("evolution", "dam", "pig"):
            master.page.check(f"[name=game][value={game}]")
            shown[game] = master.page.locator(".many-seats:visible").count()
    assert shown == {"evolution": 0, "dam": 0, "pig": 2}
