import pytest

from tests.games.dam.tables import after, ann, table


def test_two_actions_end_the_turn():
    assert after(table(), "draw").turns.to_move == "A"
    position = after(table(), "draw", "draw")
    assert (position.turns.to_move, position.board.actions) == ("B", 2)


def test_the_turn_waits_for_attaching():
    position = after(table("3 beaver", dam="wood1"), "draw", "buy wood3")
    assert position.turns.to_move == "A"
    assert after(position, "attach wood3 right").turns.to_move == "B"


def test_end_gives_up_the_actions_that_are_left():
    assert after(table(), "end").turns.to_move == "B"


def after_the_winning_purchase(last_round):
    position = table("3 beaver", dam="wood4, stone4", aside="earth3")
    turns = position.turns._replace(last_round=last_round)
    return after(position._replace(turns=turns), "buy wood3")


@pytest.mark.parametrize("last_round", [False, True])
def test_ten_or_more_wins_at_once(last_round):
    won = after_the_winning_purchase(last_round)
    assert (won.turns.over, won.scores()) == (True, {"A": 11, "B": 0})


@pytest.mark.parametrize("last_round", [False, True])
def test_nothing_attaches_after_a_win(last_round):
    assert ann(after_the_winning_purchase(last_round)).aside == ("earth3",)


def test_an_empty_row_ends_the_game():
    position = after(table("mole", row="earth1", buildings=""), "buy earth1")
    assert not position.turns.over
    assert after(position, "draw").turns.over


def test_ten_rounds_without_a_purchase_end_the_game():
    position = after(table(seats="ABC"), *["end"] * 29)
    assert not position.turns.over
    assert after(position, "end").turns.over


def test_a_purchase_starts_the_ten_rounds_afresh():
    position = after(table("mole", idle_turns=19), "buy earth1", *["end"] * 20)
    assert not position.turns.over
    assert after(position, "end").turns.over
