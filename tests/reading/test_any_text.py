"""Shuffled words of real turns, in real positions."""

import os
import random

import pytest

from app.engine.batch import play_batch
from app.engine.moves import AUTO, UNDO
from tests.reading.reader import read
from tests.reading.written_turns import position, rows

TURNS = rows("open")


@pytest.mark.parametrize("seed", range(int(os.environ.get("EXAMPLES", "3"))))
def test_any_reading_can_be_played_and_a_sure_one_leaves_no_doubt(seed):
    chance = random.Random(seed)
    for turn in chance.sample(TURNS, 15):
        match, names = position(turn)
        words = f"{turn['reply']} {chance.choice(TURNS)['reply']}".split(" ")
        text = " ".join(chance.choices(words, k=chance.choice([2, 4, 8, 16, 40])))
        reading = read(text, match, names)
        assert not (reading.is_sure and reading.unclear), text
        for moves in (reading.moves, *reading.options):
            tried = play_batch(match, match.turns.to_move, moves)
            # A drawn card may stand in the way of what follows it.
            assert not tried.refusal or tried.accepted or {AUTO, UNDO} & set(moves), text
