from app.engine.piles import Piles, commitment, shuffled


def test_the_shuffle_gives_the_order_in_the_rules_whatever_order_the_cards_came_in():
    assert "".join(shuffled("01234567", bytes(32), "deck", 0)) == "60153724"
    assert "".join(shuffled("76543210", bytes(32), "deck", 0)) == "60153724"


def test_each_pile_counts_its_own_shuffles():
    piles = Piles(bytes(32), {}).shuffle("other", "ab").shuffle("deck", "01234567")
    card, piles = piles.draw("deck")
    assert (card, piles.sizes()) == ("6", {"other": 2, "deck": 7})
    again = piles.shuffle("deck", "01234567").get("deck").cards
    assert again == shuffled("01234567", bytes(32), "deck", 1) != tuple("60153724")


def test_the_commitment_is_the_sha256_of_the_secret():
    assert commitment(bytes(32)).startswith("66687aadf862bd776c8fc18b8e9f8e20")
