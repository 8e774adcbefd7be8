import pytest

from app.game_kit import Number, Rules, _
from app.games.dam.planning import DamPlanner
from tests.checks.cups import Cups, Table
from tests.checks.flaws import Pig, failure, variant
from tests.kinds.games.snowballs import Snowballs


@pytest.mark.parametrize(
    ("base", "members", "advice"),
    [
        (Pig, {"resigning": "eliminates"}, "set `own_order = True`"),
        (Pig, {"resigning": "loses"}, "`resigning` is 'loses'"),
        (Pig, {"planner": DamPlanner()}, "`has_dice` can have no `planner`"),
        (Snowballs, {"planner": DamPlanner()}, "`own_order` can have no `planner`"),
        (Pig, {"score": Rules.score}, "Write `score`, or `ranks`"),
        (Pig, {"passing": _("Pass for me")}, "write `idle_move`"),
        (Pig, {"options": (Number("target", _("Goal"), 3, 5, 9),)}, "“target” needs `low`"),
    ],
)
def test_a_misfit_is_named(base, members, advice):
    assert advice in failure("declarations", variant(base, **members))


@pytest.mark.parametrize("declaration", ["has_cards", "has_dice"])
def test_denied_chance_fails(declaration):
    denying = variant(Cups, **{declaration: False})
    assert f"set `{declaration} = True`" in failure("cards_and_dice", denying)


def test_secrets_need_concealed():
    silent = variant(Cups, concealed=Rules.concealed)
    assert "def concealed(self, board, viewer):" in failure("declared_secrets", silent)


def test_a_denied_secret_event_fails():
    said = failure("declared_secrets", variant(Cups, has_secrets=False))
    assert "“picked” has `secrets`. So set `has_secrets = True`" in said


class QuietCups(Cups):
    has_secrets = False

    def apply(self, board, move, step):
        board = super().apply(board, move, step)
        step.events[:] = [each for each in step.events if not each.secrets]
        return board


def test_a_denied_hidden_hand_fails():
    assert "hides something until the cards are open" in failure("declared_secrets", QuietCups)


def test_a_hand_that_never_opens_fails():
    def view(self, board, viewpoint):
        return Table({"own": board.dice.get(viewpoint.seat)}, {}, {}, board.points)

    said = failure("declared_secrets", variant(QuietCups, view=view))
    assert "what a spectator cannot know. So set `has_secrets = True`" in said
