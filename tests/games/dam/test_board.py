import re
from functools import cache

import pytest

from app.engine.batch import play_batch
from app.engine.match import Match
from app.engine.seat_view import SeatView
from tests.games.dam.boards import buttons, shown
from tests.games.dam.tables import DAM, after, crowded, legal, random_game, table


@cache
def boards_of_a_game():
    """Each match of a game, with the view of the seat on turn and the moves of its buttons."""
    *running, _finished = random_game(seed=2, players=4)
    seat_views = [SeatView(match, match.turns.to_move) for match in running]
    return list(zip(running, seat_views, map(buttons, seat_views), strict=True))


def test_every_move_but_end_has_buttons():
    for _match, seat_view, on_board in boards_of_a_game():
        assert {moves[0] for moves in on_board} == set(seat_view.legal_moves) - {"end"}


def test_every_button_can_be_played():
    for match, seat_view, on_board in boards_of_a_game():
        assert not any(play_batch(match, seat_view.seat, moves).refusal for moves in on_board)


def test_only_final_buttons_say_so():
    for match, seat_view, _on_board in boards_of_a_game():
        found = re.findall(r'value="([^"]+)" aria-label="([^"]+)"', shown("board.html", seat_view))
        for moves, label in found:
            played = play_batch(match, seat_view.seat, moves.split(";")).match
            assert ("cannot be undone" in label) == (played.sealed is not match.sealed), moves


def test_what_the_others_changed_is_marked():
    before = table("3 beaver", dam="wood1", discards="")
    marks = DAM.marks(
        before.view("B"), after(before, "swap B", "buy wood3", "attach wood3 left").view("B")
    )
    assert (marks.row, marks.built["A"], marks.swapped) == (["stone4"], ["wood3"], ["A", "B"])
    assert (marks.hands, marks.has_new_discard) == ({"A": -3, "B": 0}, True)


@pytest.mark.parametrize("viewer", ["B", None])
def test_others_have_no_buttons(viewer):
    assert buttons(SeatView(Match(crowded(), ()), viewer)) == set()


@pytest.mark.parametrize("viewer", ["B", None])
def test_others_see_who_is_playing(viewer):
    board = shown("board.html", SeatView(Match(crowded(), ()), viewer))
    [place] = [part for part in board.split("<section") if "playing now" in part]
    assert "Ann" in place


@pytest.mark.parametrize("viewer", ["B", None])
def test_an_open_replay_shows_every_hand(viewer):
    position = after(crowded(), "buy wood2")
    seat_view = SeatView(Match(position, ()), viewer)
    assert "6 birds" not in shown("board.html", seat_view)
    assert "6 birds" in shown("board.html", seat_view, view=position.view(viewer, cards_open=True))


def turns(position, options, taps=0, decisions=()):
    """Each way through a turn, with its buttons: the actions, and the end for each purchase."""
    if position.turns.to_move != "A":
        yield decisions, taps
        return
    for moves in options(position):
        reached, made = position, decisions
        for move in moves:
            reached = after(reached, move)
            if not move.startswith("attach"):
                made += (move,)
            elif made[-1].split()[:2] == ["buy", move.split()[1]]:
                made += (move.split()[2],)
        yield from turns(reached, options, taps + 1, made)


@pytest.mark.parametrize(
    "position",
    [
        table("3 beaver, 4 bird", dam="wood1", row="wood1, wood2", buildings="", animals="mole"),
        crowded(hand="2 beaver, 2 bird", aside="leaves2, stone2", dam="wood1", row="wood2, wood1"),
    ],
    ids=["two purchases that fit both ends", "cards set aside follow"],
)
def test_a_turn_takes_two_taps(position):
    def by_the_rules(position):
        return {(move,) for move in legal(position) if move != "end"}

    def on_the_board(position):
        return buttons(SeatView(Match(position, ()), "A"))

    possible = dict(turns(position, by_the_rules))
    assert max(possible.values()) > 2, "move by move, this position takes more"
    assert {turn for turn, taps in turns(position, on_the_board) if taps <= 2} == set(possible)
