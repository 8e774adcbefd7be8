"""What a step reveals."""

import pytest

from app.engine.piles import Pile, Piles
from app.engine.step import Step
from app.engine.turns import Turns


@pytest.mark.parametrize(
    ("pile", "count", "cards"),
    [("deck", 3, ("a", "b")), ("deck", 0, ()), ("deck", -1, ()), ("empty", 1, ())],
)
def test_a_draw_seals_only_if_it_takes_a_card(pile, count, cards):
    step = Step(Turns(("A",)), Piles(bytes(32), {"deck": Pile(("a", "b"), shuffles=1)}))
    assert (step.draw_up_to(pile, count), step.revealed) == (cards, bool(cards))
