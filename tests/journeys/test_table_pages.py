"""A game's pages and mails, at their fullest, on the narrowest phone."""

import pytest

from app.engine.moves import Offer
from app.engine.phrase import _
from app.games import GAMES
from tests.journeys.crowd import crowded_game
from tests.parts.axe import scrolls_sideways, violations
from tests.world import SELF_RUNNING, html, links, move_links

NARROW = {"viewport": {"width": 320, "height": 640}}


@pytest.mark.parametrize("name", SELF_RUNNING)
def test_every_page_and_mail_of_a_game_is_accessible_narrow_and_light(small_world, phone, name):
    game = crowded_game(small_world, name, deadline="over 1 uur", language="nl")
    [turn_mail] = small_world.deliver()
    page, sizes = phone(**NARROW), []
    page.on("requestfinished", lambda request: sizes.append(request.sizes()["responseBodySize"]))

    def check(what):
        assert (what, scrolls_sideways(page), violations(page)) == (what, False, [])

    with small_world.listening() as url:
        page.goto(links(turn_mail)[0], wait_until="networkidle")
        assert len(sizes) > 5
        assert sum(sizes) < 100_000
        check("on turn")
        for path in (
            move_links(turn_mail)[0],
            *(f"/games/{game.id}/{tab}" for tab in ("talk", "notes", "clocks", "seat", "recap")),
            f"/games/{game.id}/log",
            f"/games/{game.id}/replay?step=9",
        ):
            page.goto(path if "://" in path else url + path)
            check(path)
        small_world.pass_time(hours=1)
        small_world.sweep()
        last_round_mail = small_world.deliver()[0]
        game.finish()
        page.goto(links(turn_mail)[0])
        check("result")
    page.goto("about:blank")
    for mail in (turn_mail, last_round_mail, small_world.deliver()[0]):
        assert len(mail.as_bytes()) < 80_000
        page.set_content(html(mail))
        check(mail["Subject"])


@pytest.mark.parametrize("name", SELF_RUNNING)
def test_the_welcome_to_a_crowded_table_is_accessible_and_narrow(small_world, phone, name):
    crowded_game(small_world, name, rounds=0, deadline="2 april 20u", welcomes=True)
    page = phone(**NARROW)
    for mail in small_world.deliver()[:2]:
        page.set_content(html(mail))
        assert "Order of play" in page.inner_text("body")
        assert (scrolls_sideways(page), violations(page)) == (False, [])


def test_more_offers_than_the_bar_holds_are_listed_in_order(small_world, visitor, monkeypatch):
    offers = [Offer(_("Bid {n}", n=n), ("auto",), is_final=True) for n in range(1, 10)]
    monkeypatch.setattr(GAMES["evolution"], "offers", lambda _view: offers)
    monkeypatch.setattr(GAMES["evolution"], "ask_before", lambda *_given: None)
    game, player = small_world.new_game(seats="AB"), visitor(**NARROW)
    with small_world.listening():
        player.open(links(small_world.deliver()[0])[0])
        bids = player.page.get_by_role("button", name="Bid").all()
        places = [(box["y"], box["x"]) for box in (bid.bounding_box() for bid in bids)]
        assert (len(places), sorted(places), violations(player.page)) == (9, places, [])
        with player.next_table():
            bids[-1].tap()
    assert game.state()["to_move"] == "B"
