import random
import time
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from tests.checks.cups import Cups
from tests.checks.flaws import Pig, failure, variant


def test_a_changed_board_fails():
    def apply(self, board, move, step):
        board.banked[step.seat] += 1
        return Pig.apply(self, board, move, step)

    assert "`apply` changes the board" in failure("random_play", variant(Pig, apply=apply))


def test_a_forgotten_return_fails():
    forgetful = variant(Pig, start_turn=lambda self, board, step: None)
    assert "`start_turn` returns None" in failure("random_play", forgetful)


def test_a_board_needs_equality():
    class Table:
        def __init__(self, target, banked):
            self.target, self.banked, self.at_stake = target, banked, 0

    def apply(self, board, move, step):
        step.end_game()
        return board

    flawed = variant(Pig, set_up=lambda *_: Table(5, {"A": 0, "B": 0}), apply=apply)
    assert "does not compare by value" in failure("boards", flawed)


def test_a_fingerprint_must_be_json():
    flawed = variant(Pig, fingerprint=lambda self, board: set(board.banked))
    assert "`fingerprint` gives no JSON" in failure("boards", flawed)


@pytest.mark.parametrize(("kept", "missed"), [("banked", "at_stake"), ("at_stake", "banked")])
def test_a_partial_fingerprint_fails(kept, missed):
    flawed = variant(Pig, fingerprint=lambda self, board: [board.target, getattr(board, kept)])
    assert f"leaves out `Table.{missed}`" in failure("whole_fingerprint", flawed)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: random.randint(1, 6), "chance of its own"),
        (lambda: random.SystemRandom().random(), "chance of its own"),
        (lambda: time.time(), "reads the clock"),
        (lambda: datetime.now(UTC), "reads the clock"),
    ],
)
def test_chance_and_time_are_traced(ask, cause):
    def start_turn(self, board, step):
        ask()
        return board

    said = failure("purity", variant(Pig, start_turn=start_turn))
    assert cause in said
    assert f"In {__file__}, line {ask.__code__.co_firstlineno}:" in said


def test_memory_in_self_fails():
    class Counting(Pig):
        turns = 0

        def start_turn(self, board, step):
            self.turns += 1
            step.tell("counted", None, turns=self.turns)
            return board

    assert "keep nothing in `self`" in failure("purity", Counting)


class SetOrder(Pig):
    def fingerprint(self, board):
        return list(set(board.banked))


def test_set_order_fails():
    assert "The order of a set" in failure("other_process", SetOrder)


def test_a_roll_that_can_be_undone_fails():
    def apply(self, board, move, step):
        board = Pig.apply(self, board, move, step)
        step.revealed = False
        return board

    assert "can be undone, though" in failure("undo", variant(Pig, apply=apply))


def test_a_view_that_outlives_a_take_back_fails():
    class Counting(Cups):
        looks = 0

        def view(self, board, viewpoint):
            self.looks += 1
            return replace(board, points={"looks": self.looks})

    assert "not as it was" in failure("take_back", Counting)
