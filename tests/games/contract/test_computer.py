"""What every game's computer players must do."""

from itertools import count
from random import Random

import pytest

from app.engine.batch import play_batch
from app.engine.match import Match
from app.engine.moves import AUTO
from app.engine.position import Setup
from app.engine.rules import Rules, Thought
from app.games import ALL_RULES
from tests.games.contract.playouts import CASES, MOST_MOVES, TABLES, Case, label, playout
from tests.games.contract.twins import twins


class Clock:
    """Every reading costs a tick, as if the work between two readings took that long."""

    def __init__(self, tick):
        self.tick, self.readings = tick, count(1)
        self.spent = 0

    def __call__(self):
        self.spent = self.tick * next(self.readings)
        return self.spent


def answer(position, level, clock=None):
    view, rules = position.view(position.turns.to_move), position.rules
    if level == "easy":
        return rules.easy_moves(view, position.turns)
    return rules.strong_moves(view, position.turns, Thought(Random(0), clock or Clock(0.1)))


def after_answer(position, moves):
    assert moves
    for number, move in enumerate(moves, 1):
        assert move in position.legal_moves()
        position, _events, seals = position.play(move)
        assert not seals or number == len(moves), "a move was planned past a revealed card"
    return position


@pytest.mark.parametrize("case", CASES, ids=str)
def test_the_computer_finishes_a_game_legally(case):
    position, chance = playout(case).matches[0].position, Random(str(case))
    for _question in range(MOST_MOVES):
        level = chance.choice(["easy", "easy", "strong"])
        position = after_answer(position, answer(position, level))
        if position.turns.over:
            return
    pytest.fail("the game does not end")


@pytest.mark.parametrize("level", ["easy", "strong"])
@pytest.mark.parametrize("case", CASES, ids=str)
def test_the_computer_takes_over_mid_turn(case, level):
    for match in playout(case).sample(3):
        after_answer(match.position, answer(match.position, level))


@pytest.mark.parametrize("case", TABLES, ids=str)
def test_a_last_round_search_is_legal(case):
    position = playout(case).matches[0].position
    position = position._replace(turns=position.turns._replace(last_round=True))
    after_answer(position, answer(position, "strong", Clock(0)))


@pytest.mark.parametrize("level", ["easy", "strong"])
@pytest.mark.parametrize("rules", ALL_RULES, ids=label)
def test_the_computer_ignores_hidden_cards(rules, level):
    case = Case(rules, rules.player_counts[0])
    pair = twins(case, "A", case.players + 3)
    with pair.dealing():
        real, twin, asked = Match.start(pair.setup), Match.start(pair.twin_setup), []
        for entry, twin_entry in zip(pair.log, pair.twin_log, strict=True):
            if entry.seat == "A" and real.position.board != twin.position.board:
                asked.append((real.position, twin.position))
            real, twin = real.append(entry), twin.append(twin_entry)
    assert asked
    for one, other in asked[:2]:
        assert answer(one, level, Clock(0)) == answer(other, level, Clock(0))


@pytest.mark.parametrize("tick", [0.01, 0.05])
@pytest.mark.parametrize("case", TABLES, ids=str)
def test_a_turn_stays_within_a_second(case, tick):
    position, spent = playout(case).matches[0].position, 0
    while not position.turns.finished:
        clock = Clock(tick)
        position = after_answer(position, answer(position, "strong", clock))
        spent += clock.spent
    assert spent < 1
    assert spent or type(case.rules).strong_moves is Rules.strong_moves, "a search needs the clock"


@pytest.mark.parametrize("rules", ALL_RULES, ids=label)
def test_without_time_strong_plays_as_easy(rules):
    for match in playout(Case(rules, rules.player_counts[-1])).sample(5):
        assert answer(match.position, "strong", Clock(1)) == answer(match.position, "easy")


@pytest.mark.parametrize("rules", ALL_RULES, ids=label)
def test_easy_mostly_beats_the_cautious_turn(rules):
    leads = []
    for seed in range(20):
        match = Match.start(Setup(rules, 2, {}, Random(seed).randbytes(32)))
        easy, cautious = ("AB", "BA")[seed % 2]
        while seat := match.turns.to_move:
            moves = map(str, answer(match.position, "easy")) if seat == easy else [AUTO]
            batch = play_batch(match, seat, moves)
            assert batch.refusal is None
            match = batch.match
        leads.append(match.position.scores()[easy] - match.position.scores()[cautious])
    assert sum(lead > 0 for lead in leads) > len(leads) / 2
