"""What a player may paste into a forum, and what the public may read."""

import re

import pytest

from tests.secrets.onlooker import Onlooker, logged
from tests.web.forms import Page, text
from tests.world import NAMES, SELF_RUNNING, address, links, move_links

pytestmark = pytest.mark.parametrize("name", SELF_RUNNING)


def mail_addresses(texts):
    return {found for each in texts for found in re.findall(r"[\w.]+(?:@|%40)example\.org", each)}


def test_no_address_that_a_players_bar_shows_grants_anything(small_world, name):
    game, player = small_world.new_game(name, "AB"), small_world.client()
    [mail] = small_world.deliver()
    seat, mailed = game.state()["to_move"], [links(mail)[0], *move_links(mail)]
    pages = [player.get(link) for link in mailed]
    form = Page(pages[1], "/moves")
    pages.append(player.post(form.action, data=form.fields | {"move": "nonsense"}))
    stranger = small_world.client()
    public = text(stranger.get(f"/games/{game.id}?seat={seat}"))
    assert "You are only watching" in public
    assert text(pages[0]) != public
    for page in pages:
        assert mailed[0].split("/")[-2] not in f"{page.url} {page.text}"
        pasted = stranger.get(page.url)
        assert pasted.status_code == 405 or text(pasted) == public
    sent = stranger.post(form.action, data=form.fields | {"move": form.moves[0]})
    assert (sent.status_code, game.log(), dict(stranger.cookies)) == (403, [], {})
    assert player.post(form.action, data=form.fields | {"move": form.moves[0]}).is_success
    assert game.state(seat)["version"] > 0


def test_nobody_reads_anothers_mail_address_from_start_to_result(small_world, caplog, name):
    game = small_world.new_game(name, "ABC", deadline="2022-03-21T12:00Z")
    small_world.smtp.refuse(address("C"), f"550 No such user {address('C')}")
    passer_by, player = Onlooker(game), Onlooker(game, address("A"))
    for status in ("playing", "finished"):
        assert game.state()["status"] == status
        public = passer_by.everything()
        assert NAMES["B"] in public["table"]
        assert mail_addresses(public.values()) == set()
        assert mail_addresses(player.everything().values()) <= {address("A")}
        small_world.pass_time(hours=25)
        small_world.sweep()
        game.finish()
    assert "refused" in logged(caplog)
    assert mail_addresses([passer_by.client.get("/").text, logged(caplog)]) == set()
