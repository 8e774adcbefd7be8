"""Hunch in every part of the service. These run in the copy that `test_adding_a_game.py` makes."""

import re

from app.games import GAMES
from app.records.reading import read_record
from app.records.verifying import verify
from app.service.incoming.replies import receive
from app.service.starting.new_games import Guest
from tests.mail.replying import reply
from tests.web.forms import Page, press, text
from tests.world import MASTER, NAMES, Table, address, html, links, plain_text

FORM = "/games/new"


def test_the_front_page_and_the_rules_show_it_in_dutch_with_the_default_looks(small_world):
    client = small_world.client(headers={"Accept-Language": "nl"})
    assert "Buikgevoel 2 tot 4 spelers Een kaartspel om op je gemak" in text(client.get("/"))
    assert "Iedereen speelt 6 kaarten" in text(client.get("/rules/hunch"))
    assert client.get("/covers/hunch.svg").text.startswith("<svg")
    assert ".plain-board" in client.get("/boards/hunch.css").text


def test_it_is_created_in_the_form_and_played_by_link_and_reply_until_its_deadline(reply_world):
    world, master = reply_world, reply_world.signed_in(MASTER)
    form = master.get(FORM)
    assert 'name="game" value="hunch"' in form.text
    typed = {"game": "hunch", "hunch.length": "4", "deadline": "over 2 uur"}
    for row, seat in enumerate("AB"):
        typed |= {f"players.{row}.name": NAMES[seat], f"players.{row}.email": address(seat)}
    echo = master.post(FORM, data=Page(form, FORM).fields | typed)
    game = Table(world, master.post(FORM, data=Page(echo, FORM).fields).url.path.split("/")[-1])

    (mail, welcome), an = world.deliver(), world.client()
    assert "The highest score wins." in plain_text(welcome)
    table = an.get(links(mail)[0])
    [card] = game.state("A")["view"]["hands"].values()
    for shown in (plain_text(mail), html(mail), text(table)):
        assert f"An holds the {card}." in shown
        assert "Bert holds a hidden card." in shown
    press(an, press(an, table, "swap"), "play")

    [mail] = world.deliver()
    assert re.search(r"An \+(\d) plays the \1; is dealt a card.", plain_text(mail))
    world.pass_time(hours=2)
    receive(world.site, reply(mail, "Ruil, speel"))
    assert game.log() == ["swap", "play", "deadline", "swap", "play"]
    assert game.state()["status"] == "finished"
    assert "An holds the" in text(an.get(f"/games/{game.id}/replay"))

    record = read_record(world.api.get(f"{game.path}/record", headers=world.auth(MASTER)).content)
    assert (record.options, verify(record).turns.over) == ({"length": 4}, True)


def test_the_computer_plays_it_and_the_posts_tell_it_without_a_hidden_card(small_world):
    players = [Guest("An", address("A")), Guest(computer="easy"), Guest(computer="strong")]
    game = small_world.new_game("hunch", players=players)
    while game.state()["to_move"]:
        game.play("A", "auto")
        small_world.let_computer_play()
    assert (game.log().count("play"), "swap" in game.log()) == (18, True)

    headers = small_world.auth(address("A"))
    posts = small_world.api.get(f"{game.path}/posts?turn=1", headers=headers).json()
    assert "A card game to play at leisure" in posts["opening"]["bbcode"]
    assert posts["table"]["bbcode"].count("holds a hidden card") == 3
    assert f"An: score {game.state()['result'][0]['score']}," in posts["result"]["bbcode"]


def test_a_name_stays_text_on_the_default_board_and_in_the_default_mail(small_world):
    players = [Guest("<b>An & co", address("A")), Guest("Bert", address("B"))]
    small_world.new_game("hunch", players=players)
    [mail] = small_world.deliver()
    for markup in (html(mail), small_world.client().get(links(mail)[0]).text):
        assert "[A] &lt;b&gt;An &amp; co holds" in markup
        assert "<b>An" not in markup


def test_rules_that_do_not_ask_for_it_are_never_shown_between_turns(small_world, monkeypatch):
    rules = GAMES["hunch"]
    apply, start_turn = rules.apply, rules.start_turn
    # Until the next turn starts, this board is nothing that `view` or `score` could read.
    monkeypatch.setattr(rules, "apply", lambda board, move, step: [apply(board, move, step)])
    monkeypatch.setattr(rules, "start_turn", lambda b, s: start_turn(b[0] if len(b) == 1 else b, s))
    game = small_world.new_game("hunch", "AB")
    game.pass_turns(2)
    an = small_world.client()
    assert "Bert +" in text(an.get(links(small_world.deliver()[0])[0]))
    for step in range(2):
        assert "An holds the" in text(an.get(f"/games/{game.id}/recap?step={step}"))
