"""Each of the three games through every page, mail and post."""

import re

import pytest

from app.records.reading import read_record
from app.records.verifying import verify
from app.service.incoming.replies import receive
from app.service.starting.new_games import Guest
from tests.mail.replying import reply
from tests.web.at_desk import Master
from tests.web.forms import Page, press, text
from tests.web.seated import by_link
from tests.world import MASTER, Table, address, plain_text

SEATS = {"pig": "ABC", "snowballs": "ABC", "noughts": "AB"}
FIRST_TURN = {"pig": ["roll", "hold"], "snowballs": ["volley"], "noughts": ["mark 5"]}
CARDS = r"\bcards?\b|\bhand\b|shuffle|\bdealt\b"
UNTRUE = {
    "pig": CARDS,
    "snowballs": CARDS + "|highest|order of play|same number of turns|a turn more|your first turn",
    "noughts": CARDS + "|score|commitment|plays your seat|plays on",
}
TABS = ("", "/log", "/clocks", "/seat", "/rules", "/posts", "/take-back", "/recap?step=9")

each_game = pytest.mark.parametrize("name", SEATS)


def pages_of(game):
    client, master = by_link(game, "A"), Master(game)
    tabs = (*TABS, "/replay?step=1")
    pages = [client.get(f"/games/{game.id}{t}{'&' if '?' in t else '?'}seat=A") for t in tabs]
    pages.append(master.desk())
    rulings = [each for each in master.offers() if "seat=" not in each or "seat=A" in each]
    pages += [master.client.get(f"{master.path}/{ruling}") for ruling in rulings]
    assert {page.status_code for page in pages} == {200}
    return [text(page) for page in pages]


@each_game
def test_nothing_untrue_is_said(reply_world, name):
    game = reply_world.new_game(name, SEATS[name], welcomes=True, deadline="in 30 days")
    reply_world.deliver()
    game.play("A", *FIRST_TURN[name])
    said = pages_of(game)
    reply_world.run(hours=49)
    game.rule("rewind")
    game.rule("last-round")
    reply_world.deliver()
    game.finish()
    reply_world.deliver()
    said += [*pages_of(game), *map(plain_text, reply_world.smtp.messages)]
    all_said = re.sub(r"http\S+", "", " ".join(said)).replace("then the game is scored", "")
    assert re.findall(f".{{0,40}}(?:{UNTRUE[name]})", all_said, re.IGNORECASE) == []


@each_game
def test_a_reply_is_played(reply_world, name):
    game = reply_world.new_game(name, SEATS[name])
    [mail] = reply_world.mails_to("A")
    receive(reply_world.site, reply(mail, ", ".join(FIRST_TURN[name])))
    assert game.log() == FIRST_TURN[name]


@each_game
def test_a_game_with_a_resignation_verifies(small_world, name):
    players = [Guest("An", address("A")), *[Guest(computer="easy")] * len(SEATS[name][1:])]
    game = small_world.new_game(name, players=players)
    game.play("A", *FIRST_TURN[name])
    game.decide("A", "resign")
    small_world.let_computer_play()
    record = small_world.api.get(f"{game.path}/record", headers=small_world.auth(MASTER))
    assert verify(read_record(record.content)).sealed.result()[0].rank == len(players)


@each_game
def test_a_try_out_ends(small_world, name):
    client = small_world.client()
    page = client.get(f"/try/{name}")
    while moves := Page(page, "/moves").moves:
        page = press(client, page, moves[-1])
    assert "Play again" in text(page)


@each_game
def test_a_practice_game_starts(small_world, name):
    page = small_world.signed_in(address("A")).post("/practice", data={"game": name})
    assert Table(small_world, page.url.path.rpartition("/")[2]).state("A")["awaited"] == ["A"]
