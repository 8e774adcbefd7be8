from tests.games.evolution.tables import adapting, after, hand, legal, shown


def test_a_card_can_be_a_species_a_population_or_a_trait():
    assert legal(adapting(hand="speed speed", A1="horns x1", B1="x1")) == [
        "species speed",
        "grow A1 speed",
        "trait A1 speed",
        "drop A1 horns",
        "eat",
    ]


def test_each_use_takes_one_card_from_the_hand():
    table = adapting(hand="speed speed fat horns", A1="x1")
    table = after(table, "species speed", "grow A1 fat", "trait A1 horns")
    assert (shown(table, "A1"), shown(table, "A2"), hand(table, "A")) == ("horns x2", "x1", "speed")


def test_a_dropped_trait_is_discarded_with_no_card_in_return():
    table = after(adapting(A1="horns x1"), "drop A1 horns")
    assert (shown(table, "A1"), hand(table, "A"), table.board.discards) == ("x1", "", ("horns",))


def test_dropping_fat_loses_stored_food():
    assert shown(after(adapting(A1="fat horns x1 stored3"), "drop A1 fat"), "A1") == "horns x1"


def test_dropping_horns_keeps_stored_food():
    table = after(adapting(A1="fat horns x1 stored3"), "drop A1 horns")
    assert shown(table, "A1") == "fat x1 stored3"


def test_the_name_of_an_extinct_species_is_never_used_again():
    table = after(adapting(A1="x1"), "eat", "end", "eat", "feed B1", "end")
    assert [species.name for species in table.board.species_of("A")] == ["A2"]
