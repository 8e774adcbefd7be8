import pytest

from tests.games.dam.tables import DAM, table


@pytest.mark.parametrize(
    ("position", "move"),
    [
        (table("mole", dam="wood1", aside="wood3"), "attach wood3 left"),
        (table("mole, 3 beaver, 2 bird"), "buy wood3"),
        (table("mole, 2 beaver, 2 bird"), "buy wood3 pairs=1"),
        (table("mole, 3 beaver", dam="stone1"), "buy earth1"),
        (table("3 beaver", dam="stone1"), "draw"),
        (table(animals=""), "take"),
        (table("3 beaver", dam="stone1", animals="", discards=""), "end"),
    ],
)
def test_cautious_moves_follow_their_order(position, move):
    assert str(DAM.cautious_move(position.view("A"))) == move
