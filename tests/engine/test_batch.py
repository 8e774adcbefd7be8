import pytest

from app.engine.batch import play_batch
from tests.engine.toy import played


def logged(batch):
    return [entry.move for entry in batch.entries]


def test_moves_are_logged_in_their_canonical_form():
    batch = play_batch(played(), "A", [" SAY. ", "Maak ongedaan", "End"])
    assert (logged(batch), batch.accepted, batch.refusal) == (["say", "undo", "end"], 3, None)


@pytest.mark.parametrize(
    ("moves", "standing"),
    [
        (["say", "fly"], []),
        (["say", "draw", "say", "fly"], ["say", "draw"]),
        (["end", "say"], ["end"]),
    ],
)
def test_after_a_refusal_the_moves_up_to_the_last_seal_stand(moves, standing):
    batch = play_batch(played(), "A", moves)
    assert (logged(batch), batch.refused) == (standing, len(moves) - 1)
    assert batch.accepted == batch.match.length == len(standing)


def test_auto_is_logged_as_the_moves_that_it_made():
    assert logged(play_batch(played(), "A", ["auto"])) == ["say", "end"]


def test_auto_after_the_end_of_the_turn_plays_nothing_for_the_next_seat():
    batch = play_batch(played(), "A", ["end", "auto"])
    assert (logged(batch), batch.refusal) == (["end"], None)


@pytest.mark.parametrize("move", ["say", "auto", "undo"])
def test_a_seat_that_is_not_on_turn_plays_nothing(move):
    batch = play_batch(played("A say"), "B", [move])
    assert (logged(batch), batch.refused) == ([], 0)
