from tests.games.dam.tables import after, ann, cards, legal, table


def test_one_fitting_end_attaches_by_itself():
    by_material = after(table("3 beaver", dam="wood1, stone1"), "buy wood3")
    assert ann(by_material).dam == cards("wood3, wood1, stone1")
    by_score = after(table("3 beaver", dam="stone1, stone3"), "buy wood3")
    assert ann(by_score).dam == cards("stone1, stone3, wood3")


def test_two_fitting_ends_ask_a_choice():
    position = after(table("3 beaver", dam="wood1"), "buy wood3")
    assert legal(position) == ["attach wood3 left", "attach wood3 right"]
    position = after(position, "attach wood3 left")
    assert (ann(position).dam, position.board.actions) == (cards("wood3, wood1"), 1)


def test_a_misfit_goes_aside_unscored():
    position = after(table("3 beaver", dam="stone1"), "buy wood3")
    assert (ann(position).aside, position.scores()["A"]) == (("wood3",), 1)


def test_play_goes_on_after_a_misfit():
    assert "draw" in legal(after(table("3 beaver", dam="stone1"), "buy wood3"))


def test_a_loose_card_attaches_once_fitting():
    position = after(table("3 beaver", dam="wood1, stone1", aside="earth3"), "buy wood3")
    assert ann(position).dam == cards("earth3, wood3, wood1, stone1")


def test_equal_cards_attach_by_themselves():
    position = table("2 mouse", dam="stone1, earth1", aside="2 wood2")
    assert ann(after(position, "buy stone2")).dam == cards("2 wood2, stone2, stone1, earth1")
