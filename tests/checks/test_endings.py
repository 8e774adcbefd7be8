from dataclasses import replace

import pytest

from app.game_kit import Move, ScorePart, _
from tests.checks.flaws import Pig, failure, variant
from tests.kinds.games.noughts import Noughts


def test_ending_a_turn_at_its_start_fails():
    def start_turn(self, board, step):
        step.end_turn()
        return board

    said = failure("random_play", variant(Pig, start_turn=start_turn))
    assert "`start_turn` calls `step.end_turn()`" in said


def test_a_dead_end_fails():
    stuck = variant(Pig, legal_moves=lambda self, board, seat: [])
    assert "`legal_moves` is empty for seat A" in failure("random_play", stuck)


class Dawdling(Pig):
    def apply(self, board, move, step):
        if move.verb == "hold":
            return super().apply(board, move, step)
        return replace(board, at_stake=board.at_stake + 1)

    def cautious_move(self, view):
        return Move("roll")


def test_an_endless_cautious_turn_fails():
    assert "`cautious_move` has not ended a turn" in failure("cautious_turn", Dawdling)


def test_an_illegal_cautious_move_fails():
    flawed = variant(Pig, cautious_move=lambda self, view: Move("hold"))
    assert "gives “hold”, which is refused" in failure("cautious_turn", flawed)


def test_an_endless_game_fails(monkeypatch):
    def apply(self, board, move, step):
        step.end_turn()
        return board

    monkeypatch.setattr("app.checks.endings._LONGEST_GAME", 500)
    assert "No game ended within 500 moves" in failure("own_end", variant(Pig, apply=apply))


def test_an_endless_round_fails():
    def apply(self, board, move, step):
        step.add_turn(step.seat)
        step.end_turn()
        return board

    flawed = variant(Pig, apply=apply, own_order=True)
    assert "no deadline can end the game" in failure("random_play", flawed)


def test_an_endless_loop_is_broken_off(monkeypatch):
    def apply(self, board, move, step):
        while True:
            pass

    monkeypatch.setattr("app.checks.running.STUCK_SECONDS", 0.3)
    said = failure("random_play", variant(Pig, apply=apply))
    assert "has not returned after 0.3 seconds" in said
    assert f"In {__file__}, line" in said


@pytest.mark.parametrize("score", [3, [3], [ScorePart(_("Points"), 1.5)]])
def test_an_odd_score_fails(score):
    assert "`score` gives" in failure("results", variant(Pig, score=lambda *_: score))


def test_ranks_need_every_seat():
    assert "`ranks` gives {'A': 1}" in failure(
        "results", variant(Noughts, ranks=lambda *_: {"A": 1})
    )


@pytest.mark.parametrize(
    ("name", "entry"), [("deadline", "[deadline]"), ("resigning", "resigned]")]
)
def test_an_early_end_needs_ranks(name, entry):
    def ranks(self, board, turns):
        return Noughts.ranks(self, board, turns) if len(board) > 4 else None

    said = failure(name, variant(Noughts, ranks=ranks))
    assert "`ranks` gives None" in said
    assert entry in said


def test_an_ignored_deadline_fails():
    def start_turn(self, board, step):
        if step.turns.round == step.turns.called_round:
            step.turns = step.turns._replace(last_round=False)
        return board

    assert "did not end with that round" in failure("deadline", variant(Pig, start_turn=start_turn))
