from random import Random

import pytest

from app.engine.rules import Thought
from app.engine.step import Step
from app.games.evolution.computer.playout import finish_turn, play_turns
from tests.games.evolution.tables import RULES, adapting, after, bag, eating, shown


def easy(position):
    return [str(move) for move in RULES.easy_moves(position.view("A"), position.turns)]


def strong(position):
    thought = Thought(Random(0), lambda: 0)
    return [str(move) for move in RULES.strong_moves(position.view("A"), position.turns, thought)]


both_levels = pytest.mark.parametrize("level", [easy, strong])


def last_round(**table):
    position = adapting(**table)
    return position._replace(turns=position.turns._replace(last_round=True))


@both_levels
def test_drought_calls_for_a_long_neck(level):
    position = last_round(hand="longneck speed", A1="x1")
    position = after(position, *level(position))
    assert (shown(position, "A1"), bag(position, "A")) == ("longneck x2", 2)


@both_levels
def test_a_carnivore_takes_the_defence_of_its_only_prey(level):
    position = adapting(hand="flight", A1="carnivore x2", B1="flight x3")
    assert level(position) == ["trait A1 flight", "eat", "attack A1 B1", "end"]


@both_levels
def test_a_carnivore_without_prey_goes_back_to_plants(level):
    position = adapting(hole=3, A1="carnivore x3", B1="flight x3")
    assert level(position)[0] == "drop A1 carnivore"


@both_levels
def test_no_carnivore_is_made_without_prey(level):
    position = last_round(hand="carnivore", hole=2, A1="x2", B1="flight x3")
    assert "trait A1 carnivore" not in level(position)


def test_own_starving_prey_goes_before_horns():
    position = eating(A1="carnivore x2", A2="x1", B1="horns x3")
    assert easy(position) == ["attack A1 A2", "end"]


def test_every_species_gets_a_bite_before_any_gets_a_second():
    assert easy(eating(hole=2, A1="speed x2", A2="x1")) == ["feed A1", "feed A2", "end"]


def test_the_answer_stops_at_an_extinction_that_draws_a_card():
    position = eating(hole=1, A1="carnivore x1", A2="x1", B1="fat x1")
    assert easy(position) == ["attack A1 B1"]


WITH_FERTILE = {"hand": "fertile", "hole": 9, "deck": "speed " * 60, "A1": "flight horns x1"}


def test_strong_plays_fertile_for_later():
    assert strong(adapting(**WITH_FERTILE))[0] == "trait A1 fertile"


def test_strong_grows_in_the_last_round():
    assert strong(last_round(**WITH_FERTILE))[0] in ("grow A1 fertile", "species fertile")


def test_a_playout_keeps_its_round_limit():
    position = adapting(hole=2, A1="x1")
    step = Step(position.turns._replace(round_limit=2), position.piles)
    _table, last = play_turns(finish_turn(position.board, step), step, 9)
    assert (last.turns.round, last.seat) == (2, "B")
