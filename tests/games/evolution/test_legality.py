from itertools import islice, product

import pytest

from app.engine.moves import Move
from app.games.evolution.legality import objection
from tests.games.evolution.tables import RULES, adapting, eating, random_game, refusal


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("species fat", "You have no fat tissue card in your hand."),
        ("grow A1 fat", "You have no fat tissue card"),
        ("trait A1 fat", "You have no fat tissue card"),
        ("grow B1 speed", "B1 is not your species."),
        ("grow A9 speed", "There is no species A9"),
        ("trait A1 speed", "a species has no trait twice"),
        ("trait A2 speed", "A2 has 3 traits"),
        ("drop A1 horns", "A1 has no horns to drop."),
        ("feed A1", "go on to feeding first"),
        ("end", "go on to feeding first"),
    ],
)
def test_a_refusal_in_adapt_gives_the_rule(move, reason):
    table = adapting(hand="speed", A1="speed x1", A2="fat horns flight x1", B1="x1")
    assert reason in refusal(table, move)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("attack A2 B1", "A2 cannot attack B1: it lacks flight."),
        ("attack A2 B2", "it lacks flight and burrowing."),
        ("attack A2 A2", "cannot attack itself"),
        ("attack A2 Z1", "There is no species Z1"),
        ("attack A1 B1", "only a carnivore can"),
        ("attack A3 A1", "A3 is full"),
        ("feed A1", "A1 is full"),
        ("feed A2", "A2 is a carnivore"),
        ("end", "A2 can, with “attack A2 A1”"),
        ("species speed", "Feeding has begun"),
        ("eat", "Feeding has begun"),
    ],
)
def test_a_refusal_in_eat_gives_the_rule(move, reason):
    own = {"A1": "x1 food1", "A2": "carnivore speed x1", "A3": "carnivore x1 food1"}
    table = eating(hole=1, **own, B1="flight speed x1", B2="flight burrowing x1")
    assert reason in refusal(table, move)


def test_nobody_eats_from_an_empty_watering_hole():
    assert refusal(eating(A1="x1"), "feed A1") == "The watering hole is empty."


def test_the_listed_moves_meet_no_objection():
    for match in islice(random_game(seed=1), 0, 150, 3):
        table, seat = match.position.board, match.turns.to_move or "A"
        names, cards = [species.name for species in table.species], RULES.card_titles
        moves = [
            Move("eat"),
            Move("end"),
            *(Move("species", (card,)) for card in cards),
            *(Move("feed", (name,)) for name in names),
            *(Move("attack", pair) for pair in product(names, names)),
            *(
                Move(verb, (n, c))
                for verb, n, c in product(["grow", "trait", "drop"], names, cards)
            ),
        ]
        allowed = [move for move in moves if objection(table, seat, move) is None]
        assert sorted(allowed) == sorted(RULES.legal_moves(table, seat))
