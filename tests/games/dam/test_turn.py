from tests.games.dam.tables import after, ann, table


def test_a_turn_ends_by_itself_after_two_actions_which_may_be_the_same():
    assert after(table(), "draw").turns.to_move == "A"
    position = after(table(), "draw", "draw")
    assert (position.turns.to_move, position.board.actions) == ("B", 2)


def test_the_turn_waits_for_the_attaching_that_its_second_action_causes():
    position = after(table("3 beaver", dam="wood1"), "draw", "buy wood3")
    assert position.turns.to_move == "A"
    assert after(position, "attach wood3 right").turns.to_move == "B"


def test_end_gives_up_the_actions_that_are_left():
    assert after(table(), "end").turns.to_move == "B"


def test_ten_or_more_wins_at_once_and_cards_that_still_fit_stay_aside():
    position = table("3 beaver", dam="wood4, stone4", aside="earth3")
    for start in (position, position._replace(turns=position.turns._replace(last_round=True))):
        won = after(start, "buy wood3")
        assert (won.turns.over, won.scores()) == (True, {"A": 11, "B": 0})
        assert ann(won).aside == ("earth3",)


def test_the_game_ends_when_a_turn_ends_with_the_row_empty():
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
