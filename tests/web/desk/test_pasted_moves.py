"""A player's post, pasted by the game master."""

import re

import pytest

from app.games.evolution.cards import TITLES
from app.service.table import own_seat
from app.service.visitors import Visitor
from tests.web.at_desk import Master
from tests.web.forms import text
from tests.world import address


def desk_for(game):
    own_seat.let_master_move(
        game.world.site, game.id, Visitor(game.world.person(address("A"))), True
    )
    return Master(game)


def hand(game):
    return game.state("A")["view"]["players"][0]["hand"]


def paste(master, post):
    return master.send(master.form("move?seat=A"), moves=post, reason="On the forum")


def test_the_reading_is_shown_before_it_is_played(small_world):
    game = small_world.new_game(seats="AB")
    master, card = desk_for(game), hand(game)[0]
    post = f"[quote=Bert]eat[/quote]\r\n[b]{card}[/b] on my species, done. Roar!"
    shown = paste(master, post)
    assert f"<li>give A1 the trait {TITLES[card]}</li><li>go on to feeding" in shown.text
    assert ("No move was found in “Roar!”" in text(shown), game.log()) == (True, [])
    master.send(shown, moves=post)
    assert (game.log()[:2], game.log()[-1]) == (["move_entered", f"trait A1 {card}"], "end")


def test_changed_words_are_read_again(small_world):
    game = small_world.new_game(seats="AB")
    master = desk_for(game)
    again = master.send(paste(master, "done"), moves="I go on to feeding")
    assert ("feed A1" in text(again), game.log()) == (False, [])


@pytest.mark.parametrize(
    "post", ["{} on my species", "trait A1 {}", "grow A1", "new species with the other card"]
)
def test_a_reading_shows_nothing_of_the_hand(small_world, post):
    games = [small_world.new_game(seats="AB", secret=bytes([seed]) * 32) for seed in (0, 1)]
    card = min(set(hand(games[0])) - set(hand(games[1])))
    pages = [text(paste(desk_for(game), post.format(card))) for game in games]
    assert len({re.sub("|".join(game.id for game in games), "", page) for page in pages}) == 1
    assert [game.log() for game in games] == [[], []]


def test_words_are_not_played_after_moves_that_the_reading_did_not_see(small_world):
    game = small_world.new_game(seats="AB")
    master, (first, second, third, *_rest) = desk_for(game), hand(game)
    game.play("A", f"species {first}")
    post = f"new species with {second}, give it {third}"
    refused = master.send(paste(master, post), moves=post)
    assert "Move 1 was refused" in text(refused) and post in refused.text
    assert game.log() == [f"species {first}", "move_refused"]


def test_text_between_quotes_is_read(small_world):
    post = "[quote][quote]pas[/quote]pas[/quote]Ik neem de open kaart[quote]pas[/quote]Ik trek"
    shown = paste(desk_for(small_world.new_game("dam", "AB")), post)
    assert "<li>take the top animal of the discard pile</li><li>draw an animal</li>" in shown.text
