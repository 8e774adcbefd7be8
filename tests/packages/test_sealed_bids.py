"""Two games of Goofspiel that differ only in Bert's sealed bid."""

import re

from app.service.incoming.replies import receive
from tests.mail.replying import reply
from tests.secrets.onlooker import Onlooker
from tests.world import MASTER, address


def received(world, card):
    """All that Bert, a rival, the game master and a passer-by get while the round lasts."""
    world.pass_until("2022-03-20T12:00Z")
    game = world.new_game("goofspiel", "ABC")
    [turn_mail] = world.mails_to("A")
    game.play("B", f"bid {card}")
    for text in ("bid 14", "bid 3"):
        receive(world.site, reply(turn_mail, text))
        world.deliver()
    game.play("A", "undo")
    world.run(hours=47)  # The reminders.
    got = {}
    for email in (address("A"), address("B"), MASTER, None):
        onlooker = Onlooker(game, email)
        texts = onlooker.everything("bid 14")
        texts["desk"] = onlooker.client.get(f"/games/{game.id}/desk").text
        for way, text in texts.items():
            text = re.sub(r"/play/[^/]+/turn(\?move=\w+)?", "LINK", text)
            got[email, way] = text.replace(game.id, "ID")
    game.rule("cancel")
    world.deliver()
    return got


def test_only_the_bidder_can_tell_them_apart(reply_world, goofspiel):
    low, high = received(reply_world, 3), received(reply_world, 12)
    assert low[address("A"), "mail 3"].startswith("Still your turn")
    assert {email for email, way in low | high if low[email, way] != high[email, way]} == {
        address("B")
    }
