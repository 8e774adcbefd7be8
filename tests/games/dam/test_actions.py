from app.games.dam.moves import DRAW, TAKE, purchase
from tests.games.dam.tables import after, ann, cards, legal, table


def test_draw_gives_the_top_closed_card():
    assert ann(after(table(animals="mole, bird"), "draw")).hand == ("mole",)


def test_take_gives_the_top_discard():
    position = after(table(discards="beaver, mouse"), "take")
    assert (ann(position).hand, position.board.discards) == (("mouse",), ("beaver",))


def test_a_swap_exchanges_the_two_swap_cards():
    players = after(table(swap="mouse", seats="ABC"), "swap C").board.players
    assert [each.swap_card for each in players] == ["bird", "beaver", "mouse"]


def test_a_card_costs_its_score():
    position = after(table("3 mouse"), "buy stone2")
    assert (ann(position).hand, ann(position).dam) == (("mouse",), ("stone2",))


def test_a_bought_card_is_replaced():
    position = after(table("3 mouse", buildings="wood1"), "buy stone2")
    assert position.board.row == cards("wood3, wood1, earth1, leaves4")


def test_the_swap_card_serves_many_pairs():
    position = after(table("beaver, 4 bird", swap="bird", discards=""), "buy wood3 pairs=2")
    assert position.board.discards == cards("beaver, 4 bird")
    assert (ann(position).hand, ann(position).swap_card) == ((), "bird")


def test_of_two_equal_cards_the_leftmost_is_taken():
    position = table("mole", row="wood3, earth1, earth1", buildings="stone4")
    assert legal(position).count("buy earth1") == 1
    assert after(position, "buy earth1").board.row == cards("wood3, stone4, earth1")


def test_the_row_shrinks_once_the_building_pile_is_empty():
    assert len(after(table("mole", buildings=""), "buy earth1").board.row) == 3


def test_only_a_move_that_shows_a_card_is_sealed():
    assert table().play(DRAW).seals
    assert not table().play(TAKE).seals
    assert table("mole").play(purchase("earth1", 0)).seals
    assert not table("mole", buildings="").play(purchase("earth1", 0)).seals
