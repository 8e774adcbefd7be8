"""No check is false for a correct game."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

from app.checks.running import verdicts
from app.checks.subject import Subject
from app.game_kit import Move
from tests.checks.cups import FILES, Cups
from tests.checks.flaws import Pig, variant, verdict
from tests.kinds.games import pig
from tests.kinds.games.noughts import Noughts
from tests.kinds.games.snowballs import Snowballs
from tests.packages.installing import installed


def failures(cls, files=None):
    with installed(cls, files=files) as rules:
        return [each[1:] for each in verdicts(Subject(rules)) if each.outcome == "failed"]


@pytest.mark.parametrize("cls", [pig.Pig, Noughts, Snowballs])
def test_a_small_game_passes(cls):
    assert failures(cls) == []


def test_a_game_with_secrets_passes():
    assert failures(Cups, FILES) == []


def test_goofspiel_passes(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "examples/goofspiel")
    assert failures(import_module("goofspiel.rules").Goofspiel) == []


def test_a_rare_end_passes(monkeypatch):
    class Ladder(Pig):
        """Only thirty rolls in a row reach the top, and the computer does not try."""

        def apply(self, board, move, step):
            step.end_turn()
            if board.at_stake == 30:
                step.end_game()
            return replace(board, at_stake=board.at_stake + 1 if move.verb == "roll" else 0)

    monkeypatch.setattr("app.checks.endings._LONGEST_GAME", 500)
    found = verdict("own_end", Ladder)
    assert (found.outcome, found.remark) == ("passed", "but 4 of 4 games went on until a deadline")


def test_a_search_may_use_all_its_time():
    def strong_moves(self, view, turns, thought):
        while thought.seconds_spent() < 0.1:
            pass
        return [Move("roll")]

    assert verdict("computer_moves", variant(Pig, strong_moves=strong_moves)).outcome == "passed"


def test_unused_cards_get_a_remark():
    found = verdict("cards_and_dice", variant(Pig, has_cards=True))
    assert found.outcome == "passed"
    assert "set `has_cards = False`" in found.remark
