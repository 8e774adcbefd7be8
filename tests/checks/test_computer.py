import random
from itertools import cycle

import pytest

from app.game_kit import Move
from tests.checks.flaws import Pig, failure, variant
from tests.kinds.games.noughts import Noughts

ROLL, HOLD = Move("roll"), Move("hold")


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([], "a list of one or more moves"),
        ([HOLD], "which `legal_moves` does not list"),
        ([ROLL, ROLL], "goes on with “roll” after"),
    ],
)
def test_a_bad_answer_fails(moves, cause):
    assert cause in failure("computer_moves", variant(Pig, strong_moves=lambda *_: moves))


def test_easy_may_use_no_chance():
    flawed = variant(Pig, easy_moves=lambda *_: [random.choice([ROLL, ROLL])])
    assert "chance of its own" in failure("computer_purity", flawed)


def test_strong_must_repeat_itself():
    moves = cycle([ROLL, HOLD])
    flawed = variant(Pig, strong_moves=lambda *_: [next(moves)])
    assert "`strong_moves` gives different moves" in failure("computer_purity", flawed)


def test_a_slow_search_fails():
    def strong_moves(self, view, turns, thought):
        while thought.seconds_spent() < 2:
            pass
        return self.easy_moves(view, turns)

    assert "share one second" in failure(
        "computer_time", variant(Noughts, strong_moves=strong_moves)
    )


def test_a_losing_easy_computer_fails():
    assert "Is `lowest_wins` right?" in failure("easy_strength", variant(Pig, lowest_wins=True))
