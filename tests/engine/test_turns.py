from app.engine.turns import Turns

SEATS = tuple("ABCD")


def test_a_round_is_counted_from_the_seat_that_started():
    turns = Turns(SEATS, starter=2, finished=3)
    assert (turns.to_move, turns.round) == ("B", 1)
    assert [turns.finished_by(seat) for seat in SEATS] == [1, 0, 1, 1]
    assert (turns.passed().to_move, turns.passed().round) == ("C", 2)


def test_the_last_round_is_played_out_so_that_all_have_had_equal_turns():
    turns = Turns(SEATS, finished=5, last_round=True)
    assert turns.left_in_round() == ("B", "C", "D")
    assert not turns.passed().passed().over
    turns = turns.passed().passed().passed()
    assert (turns.to_move, turns.round, turns.left_in_round()) == (None, 2, ())
    assert [turns.finished_by(seat) for seat in SEATS] == [2, 2, 2, 2]


def test_a_round_is_in_progress_before_its_first_seat_has_moved():
    assert Turns(SEATS, finished=4, last_round=True).left_in_round() == SEATS
