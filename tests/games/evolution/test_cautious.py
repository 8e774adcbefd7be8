from functools import partial
from itertools import product
from random import Random

from app.games.evolution.cautious import cautious_move, urgency
from app.games.evolution.legality import END
from tests.games.evolution.tables import RULES, adapting, after, eating


def cautious_turn(table):
    moves = []
    while table.turns.to_move == "A":
        moves.append(str(RULES.cautious_move(table.view("A"))))
        table = after(table, moves[-1])
    return moves


def test_no_card_is_played():
    assert cautious_turn(adapting(hand="speed", hole=1, A1="x1")) == ["eat", "feed A1", "end"]


def test_the_most_traits_eat_first():
    table = adapting(hand="speed", hole=2, A1="x1", A2="horns flight x1", A3="speed x2")
    assert cautious_turn(table) == ["eat", "feed A2", "feed A3", "end"]


def test_the_least_costly_prey_goes_first():
    table = adapting(A1="carnivore x7", A2="x1", B1="horns x1", B2="x1")
    assert cautious_turn(table) == ["eat", "attack A1 B2", "attack A1 B1", "attack A1 A2", "end"]


def test_attacks_come_before_feeding():
    table = adapting(hole=1, A1="scavenger x1", A2="x1", A3="carnivore x1", B1="x1")
    assert cautious_turn(table) == ["eat", "attack A3 B1", "feed A2", "end"]


def test_no_fat_is_stored_while_a_species_is_hungry():
    table = adapting(hole=2, A1="fat x1", A2="x1")
    assert cautious_turn(table) == ["eat", "feed A1", "feed A2", "end"]


def test_the_cautious_meal_is_the_most_urgent_of_all_legal_ones():
    chance, kinds = Random(1), ["carnivore", "carnivore", "horns", "speed", "fat", "scavenger"]
    for _table in range(40):
        herd = {
            f"{seat}{number}": " ".join(
                [
                    *dict.fromkeys(chance.sample(kinds, chance.randrange(4))),
                    f"x{chance.randint(1, 3)}",
                ]
            )
            for seat, number in product("AB", range(1, 5))
        }
        position = eating(hole=chance.randrange(4), **herd)
        while END not in (meals := position.legal_moves()):
            most_urgent = min(meals, key=partial(urgency, position.board.by_name()))
            assert cautious_move(position.board, "A") == most_urgent
            position = position.play(most_urgent).position
