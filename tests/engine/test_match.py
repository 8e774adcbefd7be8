import pytest

from app.engine.entries import LogEvent
from app.engine.match import BadEntry
from app.engine.seat_view import SeatView
from tests.engine.toy import played

DEADLINE = LogEvent("deadline")


def kinds(match, viewer):
    return [event.kind for event in match.events_for(viewer)]


def test_others_see_the_game_only_up_to_the_last_seal():
    match = played("A draw", "A say")
    assert (SeatView(match, "A").view, match.version_for("A")) == (("A draw", "A say"), 2)
    for other in ("B", None):
        assert (SeatView(match, other).view, match.version_for(other)) == (("A draw",), 1)
        assert kinds(match, other) == ["turn", "draw"]
        assert SeatView(match, other).score_parts("A")[0].amount == 0


@pytest.mark.parametrize("seal", ["A draw", "A end"])
def test_a_draw_or_the_end_of_the_turn_seals_all_moves_before_it(seal):
    match = played("A say", seal)
    assert (SeatView(match, None).view, match.version_for(None)) == (("A say", seal), 2)
    assert not SeatView(match, "A").can_undo


def test_a_move_that_was_undone_is_never_told():
    match = played("A say", "A undo", "A end")
    assert kinds(match, "B") == ["turn", "end", "turn"]
    assert match.position.digest() == played("A end").position.digest()


def test_a_note_is_public_at_once_seals_nothing_and_makes_nothing_stale():
    match = played("A say", DEADLINE)
    assert kinds(match, "B") == ["turn", "deadline", "last_round"]
    assert (match.version_for("A"), match.version_for("B"), match.fresh_from("A")) == (2, 1, 1)
    assert SeatView(match, "A").can_undo


def test_a_note_survives_an_undo():
    match = played("A say", "A say", DEADLINE, "A undo")
    assert match.position.turns.last_round
    assert kinds(match, "A") == ["turn", "say", "deadline", "last_round"]


def test_a_second_trigger_of_the_last_round_changes_nothing():
    match = played(DEADLINE, "A say", "A end", DEADLINE, "B end")
    assert kinds(match, None).count("last_round") == kinds(match, None).count("game_over") == 1
    assert [placing.points for placing in match.position.result()] == [2, 1]


def test_a_drawn_card_is_its_owners_secret_until_the_game_is_over():
    running, over = played("A draw"), played("A draw", DEADLINE, "A end", "B end")
    assert [running.events_for(seat)[1].facts for seat in ("A", "B", None)] == [
        {"card": "g"},
        {},
        {},
    ]
    assert over.events_for(None)[1].facts == {"card": "g"}


def test_the_digest_tells_apart_games_that_differ_only_in_a_closed_pile():
    assert played().position.digest() != played(secret=b"1" * 32).position.digest()


@pytest.mark.parametrize(
    ("log", "reason"),
    [
        (["B say"], "Entry 1 (B: say): It is seat A’s turn."),
        (["A say", "A fly"], "Entry 2 (A: fly): No such move."),
        (["A draw", "A undo"], "There is no move to take back"),
        (["A say", "A end", "B undo"], "There is no move to take back"),
        ([LogEvent("timeout", "Z")], "There is no seat Z."),
        ([DEADLINE, "A end", "B end", "A say"], "The game is over."),
    ],
)
def test_a_replay_names_the_entry_that_cannot_follow(log, reason):
    with pytest.raises(BadEntry) as refused:
        played(*log)
    assert reason in str(refused.value.reason)
    assert refused.value.number == len(log)
