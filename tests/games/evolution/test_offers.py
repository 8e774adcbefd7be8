from functools import cache

import pytest

from app.engine.batch import play_batch
from tests.games.evolution.tables import RULES, adapting, eating, random_game


def offers(table):
    return {";".join(offer.moves): str(offer.label) for offer in RULES.offers(table.view("A"))}


@pytest.mark.parametrize(
    "table",
    [
        {"hole": 9, "A1": "x2", "A2": "horns x3"},
        {"hole": 2, "A1": "fat x1", "A2": "x1"},
        {"hole": 1, "A1": "longneck x2", "A2": "x1"},
        {"A1": "carnivore x2", "B1": "x3", "B2": "flight x1"},
        {"A1": "carnivore x2", "B1": "x1", "B2": "x1"},
    ],
)
def test_feeding_is_one_button_where_there_is_no_real_choice(table):
    assert offers(adapting(**table)) == {"eat;auto": "Feed and end the turn"}
    assert offers(eating(**table)) == {"auto": "Feed and end the turn"}


@pytest.mark.parametrize("table", [{"A1": "x2"}, {"A1": "x1", "A2": "x1"}])
def test_deaths_that_no_choice_avoids_leave_it_one_button(table):
    assert list(offers(adapting(hole=1, **table))) == ["eat;auto"]


@pytest.mark.parametrize(
    "table",
    [
        {"hole": 1, "A1": "horns x1", "A2": "x1"},
        {"hole": 2, "A1": "fat x1"},
        {"A1": "carnivore x1", "B1": "x1", "B2": "x2"},
        {"hole": 1, "A1": "carnivore x1", "A2": "x1"},
    ],
)
def test_a_real_choice_is_left_to_the_player(table):
    assert list(offers(adapting(**table))) == ["eat", "eat;auto"]


def test_meals_are_offered_with_the_most_cautious_first():
    table = eating(hole=1, A1="x1", A2="carnivore x1", B1="x1")
    assert list(offers(table).items()) == [
        ("attack A2 B1", "Attack B1 with A2"),
        ("attack A2 A1", "Attack A1 with A2"),
        ("feed A1", "Feed A1"),
        ("auto", "End turn"),
    ]


def test_meals_are_left_to_the_board():
    table = eating(hole=1, A1="x1", A2="carnivore x1", B1="x1")
    assert [each.moves for each in RULES.offers(table.view("A")) if not each.on_board] == [
        ("auto",)
    ]


def test_storing_fat_is_offered_beside_ending_the_turn():
    assert offers(eating(hole=1, A1="fat x1 food1")) == {
        "feed A1": "Store 1 food in A1",
        "end": "End turn",
    }


@cache
def offers_of_a_game():
    *matches, _finished = random_game(seed=2)
    return [(match, RULES.offers(match.position.view(match.turns.to_move))) for match in matches]


def test_there_are_one_to_six_offers():
    assert all(1 <= len(offered) <= 6 for _match, offered in offers_of_a_game())


def test_every_offer_can_be_played():
    for match, offered in offers_of_a_game():
        for offer in offered:
            assert play_batch(match, match.turns.to_move, offer.moves).refusal is None


def test_no_offer_names_a_card():
    for _match, offered in offers_of_a_game():
        for offer in offered:
            assert not set(" ".join(offer.moves).split()) & set(RULES.card_titles)
