"""Who wins, and what resigning does."""

import pytest

from app.engine.entries import Played
from app.engine.seat_view import SeatView
from tests.engine.marshal import after, coming, resigned, rewound

WORDS = ("say", "say", ".", "say", ".")
"""A scores 2, B scores 1 and C nothing."""


def ranks(match):
    return [place.rank for place in match.sealed.result()]


def ranked(*places):
    return lambda board, turns: dict(zip(turns.seats, places, strict=True))


def test_the_lowest_can_win():
    assert ranks(after(*WORDS, "end_game", lowest_wins=True)) == [3, 2, 1]


def test_own_ranks_go_before_scores():
    assert ranks(after(*WORDS, "end_game", ranks=ranked(7, 0, 7))) == [2, 1, 2]


@pytest.mark.parametrize(
    ("declared", "is_draw"),
    [({"ranks": ranked(1, 1, 1)}, True), ({"ranks": ranked(1, 1, 2)}, False), ({}, False)],
)
def test_only_level_ranks_are_a_draw(declared, is_draw):
    assert SeatView(after("end_game", **declared), None).is_draw == is_draw


@pytest.mark.parametrize("declared", [{"lowest_wins": True}, {"ranks": ranked(3, 2, 1)}])
def test_a_resigned_seat_ranks_last(declared):
    assert ranks(after(*WORDS, resigned("C"), "end_game", **declared)) == [2, 1, 3]


def test_a_resigned_seat_plays_on():
    assert coming(after(resigned("B")), 3) == "1A 1B 1C"


def test_resigning_can_eliminate():
    assert coming(after(resigned("B"), resigning="eliminates"), 4) == "1A 1C 2A 2C"


def test_a_turn_that_has_begun_outlasts_resigning():
    assert coming(after(resigned("A"), resigning="eliminates"), 4) == "1A 1B 1C 2B"


def test_resigning_outlasts_a_rival_s_draft():
    assert coming(after("say", resigned("B"), resigning="eliminates"), 2) == "1A 1C"


def test_resigning_outlasts_a_rewind():
    match = after(".", resigned("C"), rewound(), resigning="eliminates")
    assert coming(match, 3) == "1A 1B 2A"


def test_the_last_seat_left_wins():
    match = after(*WORDS, resigned("A"), resigned("B"), resigning="eliminates")
    assert ranks(match) == [2, 2, 1]


def test_resigning_can_end_the_game():
    assert ranks(after(*WORDS, resigned("A"), resigning="ends_game")) == [3, 1, 2]


def test_an_end_by_resigning_drops_the_drafts():
    match = after(Played("A", "say"), resigned("B"), resigning="ends_game")
    assert SeatView(match, "A").scores["A"] == 0
