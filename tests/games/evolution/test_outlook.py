import pytest

from app.engine.batch import play_batch
from app.language import Voice
from tests.games.evolution.tables import RULES, adapting, bag, eating, random_game


def outlook(position, language="en"):
    return " ".join(map(Voice(language).say, RULES.offers(position.view("A"))[-1].outlook))


@pytest.mark.parametrize(
    ("table", "told"),
    [
        ({"hole": 9, "A1": "x2", "A2": "longneck x2"}, "If you end now, you eat 4 food."),
        (
            {"hole": 1, "A1": "x2"},
            "If you end now, you eat 1 food. A1 loses 1 population to hunger.",
        ),
        (
            {"hole": 1, "A1": "x4"},
            "If you end now, you eat 1 food. A1 loses 3 population to hunger.",
        ),
        (
            {"A1": "x1", "A2": "x2"},
            "If you end now, you eat nothing. A1 and A2 starve and die out.",
        ),
        (
            {"A1": "fat speed x1"},
            "If you end now, you eat nothing. A1 starves and dies out. You draw 2 cards.",
        ),
        ({"A1": "carnivore x4", "B1": "x3"}, "If you end now, you eat 4 food. A1 attacks B1 (2×)."),
        (
            {"A1": "carnivore x1", "B1": "fat x1"},
            "If you end now, you eat 1 food. A1 attacks B1. B1 dies out.",
        ),
        (
            {"A1": "carnivore x3", "B1": "horns x2"},
            "If you end now, you eat 2 food. A1 attacks B1. A1 loses 1 population to horns.",
        ),
        (
            {"A1": "x1", "A2": "carnivore x2", "B1": "flight x3"},
            "If you end now, you eat 2 food. Your carnivore A2 must eat your own A1. A1 dies out.",
        ),
        (
            {"hole": 1, "A1": "horns x1", "A2": "x1"},
            "If you end now, you eat 1 food. A2 starves and dies out.",
        ),
        (
            {"deck": "speed", "A1": "fat x1"},
            "If you end now, you eat nothing. A1 starves and dies out. You draw 1 card. "
            "The deck runs out, so you get no further turn.",
        ),
    ],
)
def test_the_outlook_says_what_ending_the_turn_brings(table, told):
    assert outlook(adapting(**table)) == outlook(eating(**table)) == told


def test_the_outlook_is_told_in_dutch():
    assert (
        outlook(adapting(hole=1, A1="x2"), "nl")
        == "Als je nu stopt, eet je 1 voedsel. A1 verliest 1 populatie door honger."
    )


def endings():
    """For each position of a game: the outlook of ending the turn, and the position after it."""
    *matches, _finished = random_game(seed=2)
    for match in matches:
        seat, before = match.turns.to_move, match.position
        finish = RULES.offers(before.view(seat))[-1]
        yield before, finish.outlook, play_batch(match, seat, finish.moves).match.position


def test_the_foretold_food_comes_true():
    for before, lines, later in endings():
        seat = before.turns.to_move
        assert lines[0].values.get("food", 0) == bag(later, seat) - bag(before, seat)


def test_the_foretold_extinctions_come_true():
    for before, lines, later in endings():
        doomed = [
            name for line in lines if " out" in line.text for name in line.values.get("species", ())
        ]
        gone = [each.name for each in before.board.species if not later.board.find(each.name)]
        assert sorted(doomed) == sorted(gone)
