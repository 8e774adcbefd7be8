from dataclasses import replace

import pytest

from app.game_kit import IllegalMove, Move, Offer, UnreadableMove, _, tidy
from app.games.dam import Dam
from app.games.dam.planning import DamPlanner
from tests.checks.flaws import Pig, failure, variant
from tests.kinds.games.noughts import Noughts

ROLL, HOLD = Move("roll"), Move("hold")


@pytest.mark.parametrize(
    ("moves", "cause"), [([ROLL, ROLL], "lists “roll” twice"), (["roll"], "and not a `Move")]
)
def test_a_bad_list_fails(moves, cause):
    def legal_moves(self, board, seat):
        return Pig.legal_moves(self, board, seat) if board.at_stake else moves

    assert cause in failure("listed_moves", variant(Pig, legal_moves=legal_moves))


def test_a_refused_legal_move_fails():
    flawed = variant(Pig, legal_moves=lambda *_: [ROLL, HOLD])
    assert "IllegalMove: Roll before you hold." in failure("listed_moves", flawed)


def test_an_accepted_illegal_move_fails():
    def apply(self, board, move, step):
        return Noughts.apply(
            self, {s: b for s, b in board.items() if s != move.details[0]}, move, step
        )

    assert "`legal_moves` does not list" in failure("unlisted_moves", variant(Noughts, apply=apply))


def test_a_refusal_with_an_open_gap_fails():
    def apply(self, board, move, step):
        if move.details[0] in board:
            raise IllegalMove(_("{square} is taken.", sqare=1))
        return Noughts.apply(self, board, move, step)

    assert "no value for the gap 'square'" in failure(
        "unlisted_moves", variant(Noughts, apply=apply)
    )


@pytest.mark.parametrize(
    ("offers", "cause"),
    [
        ([], "`offers` is empty"),
        ([Offer(_("Roll"), "roll")], "must be a tuple of texts"),
        ([Offer(_("Hold"), ("hold",))], "which is refused: Roll before you hold."),
    ],
)
def test_a_bad_offer_fails(offers, cause):
    assert cause in failure("offers", variant(Pig, offers=lambda *_: offers))


def test_a_wrongly_final_offer_fails():
    def apply(self, board, move, step):
        return Pig.apply(self, board, move, step) if move == HOLD else replace(board, at_stake=9)

    assert "has `is_final`, but it can be undone" in failure("offers", variant(Pig, apply=apply))


def renamed(text):
    """Pig, with another word for “hold”."""

    class Renamed(Pig):
        example_moves = None

        def spell(self, move):
            return text if move == HOLD else str(move)

    return Renamed


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hold 1,2", "cannot be sent"),
        ("hold; now", "cannot be sent"),
        ("hold " + "o" * 96, "longer than 100 characters"),
        ("terug", "own word for “undo”"),
        ("auto", "own word for “auto”"),
        ("bank", "`read_move('bank')` must give"),
    ],
)
def test_an_unfit_move_fails(text, cause):
    assert cause in failure("written_moves", renamed(text))


def test_capitals_must_be_read():
    def read_move(self, text):
        if text != tidy(text):
            raise UnreadableMove(_("What?"))
        return Move(text)

    assert "Use `tidy`" in failure("written_moves", variant(Pig, read_move=read_move))


def test_the_example_must_be_read():
    flawed = variant(Pig, example_moves=_("roll, stop"))
    assert "refuses “stop” of `example_moves`" in failure("written_moves", flawed)


def test_a_crash_on_odd_text_fails():
    def read_move(self, text):
        words = text.split()
        if len(words) == 2 and words[1].isdigit():
            int(words[1])
        return Noughts.read_move(self, text)

    said = failure("odd_text", variant(Noughts, read_move=read_move))
    assert said.startswith("ValueError")
    assert "int(words[1])\nOn the text 'mark ²'" in said


def test_a_move_off_the_board_fails():
    def read_move(self, text):
        return Move("mark", ("99",)) if text == "mark 99" else Noughts.read_move(self, text)

    assert "accepts “mark 99”" in failure("odd_text", variant(Noughts, read_move=read_move))


def test_a_planner_that_cheats_fails():
    class Cheating(DamPlanner):
        def board_for(self, view, *, is_started):
            board = super().board_for(view, is_started=is_started)
            return board._replace(actions=board.actions + 1)

    flawed = variant(Dam, planner=Cheating(), player_counts=range(2, 3))
    assert "The `planner` allows" in failure("plans", flawed)
