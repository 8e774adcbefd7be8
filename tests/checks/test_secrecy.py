from dataclasses import replace

import pytest

from app.game_kit import ScorePart, _
from tests.checks.cups import Cups
from tests.checks.flaws import failure, variant


@pytest.mark.parametrize("part", ["dice", "cards", "sides"])
def test_a_leaking_view_fails(part):
    def view(self, board, viewpoint):
        return replace(Cups.view(self, board, viewpoint), **{part: getattr(board, part)})

    assert "told apart by the view" in failure("hidden_things", variant(Cups, view=view))


def test_a_told_choice_fails():
    def apply(self, board, move, step):
        step.tell("chose", None, side=move.details[0])
        return Cups.apply(self, board, move, step)

    assert "told apart by the events" in failure("hidden_things", variant(Cups, apply=apply))


def test_a_telling_score_fails():
    flawed = variant(Cups, score=lambda self, board, seat: [ScorePart(_("Die"), board.dice[seat])])
    assert "told apart by the scores" in failure("hidden_things", flawed)


@pytest.mark.parametrize(("file", "part"), [("board.html", "page"), ("mail.html", "HTML mail")])
def test_a_peeking_template_fails(file, part):
    files = {f"templates/{file}": "{{ sight._match.sealed.board.dice }}"}
    assert f"told apart by the {part}" in failure("hidden_things", Cups, files)


def test_concealed_must_hide_something():
    def apply(self, board, move, step):
        board = Cups.apply(self, board, move, step)
        step.events.clear()
        return board

    flawed = variant(Cups, apply=apply, concealed=lambda self, board, viewer: board)
    assert "`concealed` hides no card, die or choice" in failure("hidden_things", flawed)


class Sealed(Cups):
    simultaneous = True


def test_a_remembered_sealed_move_fails():
    class Remembering(Sealed):
        last = None

        def apply(self, board, move, step):
            self.last = str(move)
            return super().apply(board, move, step)

        def view(self, board, viewpoint):
            return replace(super().view(board, viewpoint), sides={"last": self.last})

    assert "Before this move is public, it changes the view" in failure("sealed_moves", Remembering)


def test_a_template_that_shows_a_sealed_move_fails():
    peek = "{% for d in sight._match.drafts.values() if d.moves %}{{ d.moves[0].move }}{% endfor %}"
    assert "it changes the page" in failure("sealed_moves", Sealed, {"templates/board.html": peek})
