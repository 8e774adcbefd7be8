from collections import Counter

import pytest

from app.engine.position import Setup, opening
from app.engine.refusals import BadSetup
from tests.games.evolution.tables import RULES, after, eating, hand, shown


def start(players=2, **options):
    return opening(Setup(RULES, players, options, bytes(32))).position


def mix(position):
    table = position.board
    return Counter(
        position.piles.get("deck").cards + table.players[0].hand + table.species[0].cards
    )


def new_turn():
    return after(eating(deck="fat horns speed flight speed"), "end")


def test_a_turn_brings_two_food():
    assert new_turn().board.watering_hole == 2


def test_a_turn_brings_a_species():
    assert new_turn().board.named("B1").cards == ("fat",)


def test_a_turn_brings_three_cards():
    assert hand(new_turn(), "B") == "flight horns speed"


def test_the_deck_has_its_default_counts():
    cards = mix(start())
    assert (cards.pop("carnivore"), list(cards.values())) == (16, [8] * 9)


def test_a_card_left_out_of_the_deck_option_keeps_its_count():
    cards = mix(start(deck={"horns": 0, "fat": 40}))
    assert (cards["horns"], cards["fat"], cards["speed"]) == (0, 40, 8)


@pytest.mark.parametrize(
    "setup",
    [
        {"players": 1},
        {"players": 6},
        {"deck": {"fat": 41}},
        {"deck": dict.fromkeys(RULES.card_titles, 1)},
        {"fat_store": -1},
    ],
)
def test_a_game_outside_the_rules_cannot_start(setup):
    with pytest.raises(BadSetup):
        start(**setup)


def test_the_options_reach_the_table():
    view = start(longneck_food=1, fat_store=2).view(None)
    assert (view.longneck_food, view.fat_store) == (1, 2)


def test_fertile_species_grow_oldest_first():
    deck = "horns fat speed speed speed speed speed"
    table = after(eating(hole=1, deck=deck, B1="fertile x1", B2="fertile x1"), "end")
    assert [table.board.named(name).cards[1] for name in ("B1", "B2")] == ["horns", "fat"]


def test_fertile_growth_takes_no_food():
    table = after(eating(hole=1, deck="speed " * 7, B1="fertile x1", B2="fertile x1"), "end")
    assert table.board.watering_hole == 3


def test_a_fertile_species_does_not_grow_if_no_food_was_left():
    assert shown(after(eating(B1="fertile x1"), "end"), "B1") == "fertile x1"


def test_the_last_card_marks_the_last_round():
    assert not after(eating(deck="speed " * 5), "end").turns.last_round
    table = after(eating(deck="speed " * 4), "end")
    assert table.turns.last_round
    assert after(table, "eat", "feed B1", "end").turns.over


def test_an_empty_deck_is_made_anew_from_the_discards():
    table = after(eating(deck="speed", discards="fat horns flight"), "end")
    assert (hand(table, "B"), table.board.discards) == ("fat flight horns", ())


def test_without_cards_nothing_is_gathered():
    table = after(eating(deck="", hole=1, B1="fertile x1"), "end")
    assert (shown(table, "B1"), shown(table, "B2"), hand(table, "B")) == ("fertile x1", None, "")
