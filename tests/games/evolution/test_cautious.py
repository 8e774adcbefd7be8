from tests.games.evolution.tables import RULES, adapting, after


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
