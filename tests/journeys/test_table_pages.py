"""A game's pages and mails, at their fullest, on the narrowest phone."""

import pytest

from app.games import GAMES
from app.mail.message import as_bytes
from tests.journeys.crowd import crowded_game
from tests.parts.axe import scrolls_sideways, violations
from tests.world import html, links, move_links

NARROW = {"viewport": {"width": 320, "height": 640}}


@pytest.mark.parametrize("name", GAMES)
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
        assert len(as_bytes(mail)) < 80_000
        page.set_content(html(mail))
        check(mail["Subject"])
