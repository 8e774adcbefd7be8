from random import Random

import pytest

from app.engine.rules import Thought
from app.games.dam.cards import ANIMAL_CARDS, ANIMALS, BUILDINGS, building_cards
from app.games.dam.computer.playout import guess_deal
from tests.games.dam.tables import DAM, after, ann, random_game, table


def thought():
    return Thought(Random(0), lambda: 0)


def easy(position):
    return [str(move) for move in DAM.easy_moves(position.view("A"), position.turns)]


def strong(position):
    return [str(move) for move in DAM.strong_moves(position.view("A"), position.turns, thought())]


both_levels = pytest.mark.parametrize("level", [easy, strong])


def after_turn(position, level):
    while position.turns.to_move == "A":
        position = after(position, *level(position))
    return position


@both_levels
def test_a_winning_purchase_is_made_at_once(level):
    assert level(table(hand="3 beaver", dam="stone3, wood4")) == ["buy wood3"]


@both_levels
def test_a_low_card_starts_a_win(level):
    position = table(hand="mole, 3 beaver", dam="wood1", aside="earth4, stone4", actions=1)
    assert ann(after_turn(position, level)).score == 10


@both_levels
def test_a_winning_swap_is_found(level):
    position = table(hand="2 beaver, mouse", swap="mole", dam="wood4, stone4", discards="bird")
    assert level(position) == ["swap B"]
    assert ann(after_turn(position, level)).score == 10


@both_levels
def test_a_winning_discard_is_taken(level):
    position = table(hand="2 beaver", dam="stone3, wood4", discards="beaver")
    assert level(position) == ["take"]


def test_strong_spends_its_last_turn_buying():
    position = table(hand="mole, 2 beaver", swap="mole", actions=1)
    position = position._replace(turns=position.turns._replace(last_round=True))
    assert strong(position) == ["buy earth1"]


def test_a_guessed_deal_fits_the_view():
    for match in list(random_game(1))[:-1:5]:
        position, seat = match.position, match.turns.to_move
        board, piles = guess_deal(position.view(seat), thought())
        assert position._replace(board=board, piles=piles).view(seat) == position.view(seat)


def test_a_guess_deals_every_card_once():
    for match in list(random_game(1))[:-1:5]:
        board, piles = guess_deal(match.position.view(match.turns.to_move), thought())
        held = [card for each in board.players for card in each.hand + each.dam + each.aside]
        closed = piles.get(ANIMALS).cards + piles.get(BUILDINGS).cards
        assert sorted([*held, *closed, *board.row, *board.discards]) == sorted(
            [*ANIMAL_CARDS, *building_cards([1, 2, 3, 4])]
        )
