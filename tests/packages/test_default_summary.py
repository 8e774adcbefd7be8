"""The summary of a game without `summarise_turn`."""

import pytest

from tests.kinds.playing import shown
from tests.packages.coin import FILES, Coin
from tests.packages.installing import installed


@pytest.mark.parametrize(
    ("seats", "line"),
    [
        ("C", "An had a turn. Carla passes."),
        ("AC", "An passes. Carla passes."),
        ("AAAA", "An passes; passes. (2 more in the log)"),
    ],
)
def test_a_line_follows_its_name(small_world, seats, line):
    class Telling(Coin):
        def apply(self, board, move, step):
            for seat in seats:
                step.tell("passed", seat)
            step.end_turn()
            return board + 1

    with installed(Telling, files=FILES):
        game = small_world.new_game("coin", "ABC")
        game.play("A", "pass")
        assert line in shown(game, "B")
