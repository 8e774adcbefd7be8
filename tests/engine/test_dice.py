"""Dice from the game's secret."""

from collections import Counter

import pytest

from app.engine.match import BadEntry
from app.engine.piles import rolled
from tests.engine.marshal import after, rewound

# From `printf die:N | openssl dgst -sha256 -mac HMAC -macopt hexkey:00…00`, modulo the sides, + 1.
FACES = {6: [5, 2, 2, 3, 2, 2, 6, 3], 20: [3, 4, 6, 5, 20, 18, 10, 9]}


def faces(match):
    return [event.facts["outcome"] for event in match.events_for(None) if event.kind == "roll"]


@pytest.mark.parametrize("sides", FACES)
def test_faces_are_as_the_rules_page_says(sides):
    assert faces(after(*[f"roll {sides}"] * 8)) == FACES[sides]


def test_dice_of_all_sizes_share_one_count():
    assert faces(after("roll 20", ".", "roll 6", "roll 20")) == [3, 2, 6]


def test_a_shuffle_does_not_change_the_dice():
    assert faces(after("shuffle deck abc", "draw deck", "roll")) == [5]


def test_another_secret_gives_other_faces():
    assert [rolled(6, b"\1" * 32, number) for number in range(8)] != FACES[6]


def test_faces_are_even():
    counts = Counter(rolled(6, bytes(32), number) for number in range(6000))
    assert [900 < counts[face] < 1100 for face in range(1, 7)] == [True] * 6


def test_a_roll_seals_the_moves_before_it():
    assert after("say", "roll").sealed.board == ("A say", "A roll")


def test_a_roll_cannot_be_undone():
    with pytest.raises(BadEntry, match="no move to take back"):
        after("roll", "undo")


def test_a_rewind_brings_the_same_faces():
    assert faces(after("roll", ".", "roll", "roll", ".", rewound(), "roll")) == [5, 2]


def test_nobody_rolls_alone_in_a_joint_turn():
    with pytest.raises(RuntimeError, match="before every seat was done"):
        after("add_turn B C", ".", "roll")


def test_the_digest_counts_the_dice():
    assert after(at_set_up=["roll"]).digest() != after().digest()
