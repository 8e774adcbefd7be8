"""Simultaneous turns in the engine alone."""

from itertools import permutations
from random import Random

import pytest

from app.engine.batch import play_batch
from app.engine.entries import LogEvent, Played
from app.engine.history import frames, scores_by_round
from app.engine.match import Match, replay
from app.engine.position import Setup
from app.engine.refusals import IllegalMove
from app.engine.seat_view import SeatView
from tests.simultaneous.bids import Bids

SETUP = Setup(Bids(), 3, {}, bytes(32))
TURNS = {"A": "bid acorn, done", "B": "bid dragon, done", "C": "bid badger, done"}


def after(match=None, **moves):
    match = match or Match.start(SETUP)
    for seat, text in moves.items():
        batch = play_batch(match, seat, text.split(","))
        assert batch.refusal is None
        match = batch.match
    return match


def known_to(match, seat):
    own = SeatView(match, seat)
    return own.view, own.events, own.version, own.last_played, own.legal_moves, own.scores


def test_every_seat_is_awaited():
    assert after().turns.awaited == ("A", "B", "C")


def test_a_seat_that_is_done_is_not_awaited():
    assert after(B=TURNS["B"]).turns.awaited == ("A", "C")


def test_each_seat_has_its_own_draft():
    match = after(A="bid acorn", B="bid comet")
    assert [SeatView(match, seat).view.bid for seat in "ABC"] == ["acorn", "comet", None]


@pytest.mark.parametrize("viewer", ["A", None])
@pytest.mark.parametrize("moves", ["bid comet", "bid comet, undo, bid acorn", "bid comet, done"])
def test_a_rival_s_moves_show_nothing(viewer, moves):
    assert known_to(after(B=moves), viewer) == known_to(after(), viewer)


def test_the_order_of_handing_in_does_not_matter():
    digests = {after(**dict(order)).digest() for order in permutations(TURNS.items())}
    assert len(digests) == 1


def test_the_last_seat_reveals_all_moves():
    told = [(e.seat, e.facts["card"]) for e in after(**TURNS).events_for(None) if e.kind == "bid"]
    assert told == [("A", "acorn"), ("B", "dragon"), ("C", "badger")]


def test_a_handed_in_turn_can_be_undone():
    assert after(after(A=TURNS["A"]), A="undo").turns.awaited == ("A", "B", "C")


def test_a_revealed_turn_stands():
    with pytest.raises(IllegalMove):
        after(**TURNS).append(Played("A", "undo"))


def test_the_last_seat_s_extra_moves_stay_out_of_the_next_round():
    batch = play_batch(after(A="auto", B="auto"), "C", ["bid acorn", "done", "bid comet"])
    assert (batch.accepted, batch.refused, batch.match.drafts) == (2, 2, {})


def test_a_refused_change_leaves_the_turn_handed_in():
    match = after(A=TURNS["A"])
    assert play_batch(match, "A", ["undo", "bid comet"]).match is match


def test_a_deadline_keeps_the_drafts_for_the_last_round():
    match = after(A=TURNS["A"], B="bid dragon").append(LogEvent("deadline"))
    end = after(match, B="done", C="auto")
    assert (end.turns.over, end.sealed.result()[1].rank) == (True, 1)


def test_a_move_may_not_draw_before_all_are_done(monkeypatch):
    monkeypatch.setattr(Bids, "apply", lambda _rules, board, _move, step: step.draw("prizes"))
    with pytest.raises(RuntimeError, match="drew a card"):
        after(A="bid acorn")


@pytest.mark.parametrize("seed", range(20))
def test_any_interleaving_ends_with_equal_turns(seed):
    chance, match, log = Random(seed), Match.start(SETUP), []
    while not match.turns.over:
        own = SeatView(match, chance.choice("ABC"))
        if moves := own.legal_moves * 2 + ["undo"] * own.can_undo:
            log.append(Played(own.seat, chance.choice(moves)))
            match = match.append(log[-1])
    assert replay(Match.start(SETUP), log) == match
    assert [match.turns.finished_by(seat) for seat in "ABC"] == [4] * 3
    assert [*map(len, scores_by_round(frames(SETUP, log)).values())] == [4] * 3
