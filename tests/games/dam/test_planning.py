"""What a plan is about, and when a turn is passed by itself."""

import pytest

from app.engine.match import Match
from app.engine.plans import BadPlan, check_plan, try_plan
from app.engine.seat_view import SeatView
from tests.games.dam.tables import DAM, table


def tried(position, *moves):
    return try_plan(SeatView(Match(position, ()), "A"), moves)


@pytest.mark.parametrize(
    ("position", "passes"),
    [
        (table(animals="", discards=""), True),
        (table(animals="mole", discards=""), False),
        (table(animals="", discards="mouse"), False),
        (table(animals="", discards="", hand="mole", row="earth1"), False),
        # After a swap for the mouse, two of them pay for the card.
        (table(animals="", discards="", hand="2 mouse", row="earth1", seats="ABCD"), False),
        (table(animals="", discards="", hand="mouse", row="earth1", seats="ABCD"), True),
    ],
)
def test_a_turn_is_passed_only_if_nothing_can_be_had(position, passes):
    assert (DAM.idle_move(position.view("A")) is not None) == passes


@pytest.mark.parametrize("top", ["mole", "bird"])
def test_a_purchase_that_needs_a_lucky_draw_is_refused_whatever_comes(top):
    with pytest.raises(BadPlan, match="short"):
        tried(table(row="earth1", animals=f"{top}, 3 bird"), "draw", "buy earth1")


def test_the_card_that_refills_the_row_cannot_be_named():
    position = table(hand="3 mole", row="earth1, wood3", buildings="earth2")
    with pytest.raises(BadPlan, match="only the cards in the row"):
        tried(position, "buy earth1", "buy earth2")


@pytest.mark.parametrize(
    ("move", "changed", "why"),
    [
        ("take", {"discards": "mouse, mole"}, "Another animal"),
        ("buy earth1 pairs=1", {"swap": "mouse"}, "another swap card"),
        ("buy earth1 pairs=1", {"row": "wood3"}, "only the cards in the row"),
    ],
)
def test_a_plan_stops_at_what_has_changed(move, changed, why):
    basis = tried(table(hand="2 bird, 2 mouse"), move).basis
    with pytest.raises(BadPlan, match=why):
        check_plan(Match(table(hand="2 bird, 2 mouse", **changed), ()), "A", [move], basis)
