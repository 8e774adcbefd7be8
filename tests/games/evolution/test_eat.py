import pytest

from tests.games.evolution.tables import after, bag, eating, hand, legal, shown


def test_worked_example_the_player_chooses_who_starves():
    table = after(eating(hole=2, A1="horns flight x2", A2="x1"), "feed A1", "feed A1", "end")
    assert (shown(table, "A1"), shown(table, "A2")) == ("horns flight x2", None)
    assert (hand(table, "A"), bag(table, "A")) == ("", 2)


def test_worked_example_a_carnivore_eats_a_species_without_traits():
    table = after(eating(A1="carnivore x2", B1="x1", B2="x1"), "attack A1 B1")
    assert (shown(table, "A1"), shown(table, "B1")) == ("carnivore x2 food2", None)
    assert legal(table) == ["end"]


def test_a_carnivore_must_eat_its_own():
    assert legal(eating(A1="carnivore x2", A2="x1", B1="flight x3")) == ["attack A1 A2"]


@pytest.mark.parametrize("defence", ["burrowing", "flight", "nocturnal", "speed"])
def test_an_attacker_needs_the_defence_of_its_prey(defence):
    assert legal(eating(hole=2, A1="carnivore x1", B1=f"{defence} x1")) == ["end"]
    assert legal(eating(A1=f"carnivore {defence} x1", B1=f"{defence} x1")) == ["attack A1 B1"]


def test_horns_cost_the_attacker_one_population_before_it_eats():
    table = after(eating(A1="carnivore x2", B1="horns x1"), "attack A1 B1")
    assert shown(table, "A1") == "carnivore x1 food1"


def test_when_both_die_the_owner_of_the_prey_draws_first():
    table = eating(deck="fat flight speed", A1="carnivore x1", B1="horns x1")
    table = after(table, "attack A1 B1")
    assert (table.board.species, hand(table, "B"), hand(table, "A")) == ((), "fat", "flight")


def test_a_species_loses_its_newest_population_card():
    table = eating(A1="carnivore x1", B1="x1")
    table = table._replace(board=table.board.with_species(table.board.named("B1").grown("horns")))
    assert after(table, "attack A1 B1").board.discards == ("horns",)


def test_surplus_food_goes_into_the_bag():
    table = after(eating(A1="carnivore x1", B1="fat x2 food2 stored1"), "attack A1 B1")
    assert (shown(table, "B1"), bag(table, "B")) == ("fat x1 food1 stored1", 1)


@pytest.mark.parametrize(
    ("before", "options", "then"),
    [
        ("longneck x3", {}, "longneck x3 food2"),
        ("longneck x1", {}, "longneck x1 food1"),
        ("longneck x3", {"longneck_food": 1}, "longneck x3 food1"),
        ("longneck carnivore x2", {}, "longneck carnivore x2"),
        ("fat x2 stored3", {}, "fat x2 food2 stored1"),
        ("fat longneck x2 stored1", {}, "fat longneck x2 food2 stored1"),
        ("fat longneck x1 stored4", {}, "fat longneck x1 food1 stored4"),
    ],
)
def test_stored_fat_goes_before_long_necks(before, options, then):
    assert shown(eating(A1=before, **options), "A1") == then


def test_an_attack_feeds_every_scavenger():
    table = eating(A1="carnivore scavenger x3", B1="scavenger x2", B2="scavenger x1")
    table = after(table, "attack A1 B1")
    assert [species.food for species in table.board.species] == [3, 1, 1]


def test_scavenged_food_counts_next_turn():
    table = after(eating(A1="carnivore x1", B1="scavenger x2"), "attack A1 B1", "end", "eat")
    assert legal(table) == ["feed B2"]


def test_a_full_species_may_store_fat_up_to_the_limit():
    table = after(eating(hole=5, fat_store=2, A1="fat x1"), "feed A1")
    assert legal(table) == ["feed A1", "end"]
    table = after(table, "feed A1", "feed A1")
    assert (shown(table, "A1"), legal(table)) == ("fat x1 food1 stored2", ["end"])


def test_a_full_carnivore_with_fat_tissue_may_attack_again():
    table = after(eating(A1="carnivore fat x1", B1="x3"), "attack A1 B1")
    assert legal(table) == ["attack A1 B1", "end"]


def test_unfed_population_starves():
    table = after(eating(hole=1, A1="carnivore x3 food1"), "end")
    assert (shown(table, "A1"), bag(table, "A")) == ("carnivore x1", 1)


def test_left_food_stays_in_the_hole():
    assert after(eating(hole=1, A1="carnivore x3 food1"), "end").board.watering_hole == 1 + 2


def test_extinction_gives_a_card_per_trait():
    assert hand(after(eating(A1="horns flight x3"), "end"), "A") == "speed speed"


def test_species_starve_one_by_one():
    table = eating(deck="", A1="horns x1", A2="flight x1")
    events = table.play(table.legal_moves()[0]).events
    assert next(event.facts["count"] for event in events if event.kind == "reshuffled") == 2


def test_the_score_leaves_out_fat():
    table = after(eating(hole=1, hand="speed", A1="fat x2 food1 stored3"), "feed A1")
    assert [part.amount for part in table.score_parts("A")] == [2, 2, 1, 1]
    assert after(table, "end").scores()["A"] == 6
