"""What holds for Evolution and Dam, though a correct game of another kind need not do it."""

import json
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from app.checks.computer import Clock, answer, duels
from app.engine import piles
from app.engine.entries import DEADLINE, LogEvent, Played
from app.engine.match import Match
from app.engine.moves import UNDO
from app.engine.refusals import IllegalMove
from app.games import GAMES
from tests.games.contract.subjects import subject


@pytest.fixture(params=["evolution", "dam"])
def game(request):
    return subject(GAMES[request.param])


def strings_in(value):
    if isinstance(value, str):
        return [value]
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [text for part in parts for text in strings_in(part)]


def test_no_card_is_lost_or_doubled(game, monkeypatch):
    playouts, box, shuffled = game.playouts, Counter(), piles.shuffled

    def counted(*arguments):
        box.update(cards := shuffled(*arguments))
        return cards

    monkeypatch.setattr(piles, "shuffled", counted)
    for playout in playouts:
        box.clear()
        Match.start(playout.setup)
        assert box
        for position in (moment.match.position for moment in playout.moments):
            on_board = strings_in(json.loads(json.dumps(game.rules.fingerprint(position.board))))
            in_piles = [card for pile in position.piles.by_name.values() for card in pile.cards]
            assert Counter([*in_piles, *filter(box.__contains__, on_board)]) == box


def test_a_result_awards_all_points(game):
    for playout in game.playouts:
        points = sum(placing.points for placing in playout.end.match.position.result())
        assert points == sum(range(1, playout.case.players + 1))


def test_a_finished_game_takes_no_move(game):
    for end in (playout.end for playout in game.playouts):
        assert not end.match.position.legal_moves()
        with pytest.raises(IllegalMove):
            end.match.append(end.entry)


def test_a_sealed_move_refuses_undo(game):
    for before, after in (pair for each in game.playouts for pair in pairwise(each.moments)):
        if (after.match.position.piles, after.turns) != (before.match.position.piles, before.turns):
            with pytest.raises(IllegalMove):
                after.match.append(Played(after.entry.seat, UNDO))


def test_a_deadline_gives_equal_turns(game):
    for moment in game.sample(8):
        end = game.play_out(game.after(moment, LogEvent(DEADLINE)), Random(0))[-1]
        if any(end.turns.finished_by(seat) != end.turns.round for seat in end.turns.seats):
            position = end.before.match.position
            ordinary = position._replace(turns=position.turns._replace(last_round=False))
            assert ordinary.play(game.rules.read_move(end.entry.move)).position.turns.over


def test_easy_mostly_beats_the_cautious_turn(game):
    won, _lost = duels(game)
    assert won > 10


def test_strong_reads_the_clock(game):
    start, clock = game.tables[0].moments[0], Clock(0.05)
    answer(game, start, start.turns.to_move, "strong", clock)
    assert clock.spent


def test_without_time_strong_plays_as_easy(game):
    for moment in game.sample(5, game.tables[-1:]):
        easy, strong = (
            answer(game, moment, moment.turns.to_move, level, Clock(1))
            for level in ("easy", "strong")
        )
        assert strong == easy
