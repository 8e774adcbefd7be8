from app.games.dam.sale import row_cards
from tests.games.dam.tables import after, ann, table


def row(position, on_turn=True):
    return {row_card.card: row_card for row_card in row_cards(position.view("A"), on_turn=on_turn)}


def shortcuts(position, card):
    return {side: offer.moves for side, offer in row(position)[card].payments[0].shortcuts.items()}


def test_what_lacks_allows_for_pairs():
    lacking = {card: row_card.lacking for card, row_card in row(table("beaver, 3 bird")).items()}
    assert lacking == {"wood3": 1, "stone2": 1, "earth1": 0, "leaves4": 1}


def test_the_card_itself_is_paid_with_the_fewest_pairs():
    payments = row(table("2 beaver, 4 bird"))["wood3"].payments
    assert [each.offer.moves for each in payments] == [
        ("buy wood3 pairs=1",),
        ("buy wood3 pairs=2",),
    ]


def test_a_waiting_player_sees_what_lacks():
    assert row(table("mole"), on_turn=False)["wood3"].lacking == 3


def test_a_waiting_player_cannot_buy():
    assert row(table("mole"), on_turn=False)["earth1"].payments == ()


def test_only_a_purchase_that_leaves_a_choice_has_shortcuts():
    assert shortcuts(table("mole"), "earth1") == {}
    assert shortcuts(table("mole", dam="wood2"), "earth1") == {}
    assert shortcuts(table("mole", dam="wood2, wood1"), "earth1") == {}
    assert shortcuts(table("mole", dam="wood1"), "earth1") == {
        "left": ("buy earth1", "attach earth1 left"),
        "right": ("buy earth1", "attach earth1 right"),
    }


def test_a_shortcut_takes_the_best_order():
    position = table("2 beaver", dam="wood1", aside="earth2, stone2, earth3", row="wood2")
    moves = shortcuts(position, "wood2")["left"]
    assert moves == ("buy wood2", "attach wood2 left", "attach stone2 left")
    assert row(position)["wood2"].wins
    assert ann(after(position, *moves)).dam == ("earth3", "earth2", "stone2", "wood2", "wood1")
