from functools import cache

from app.engine.seat_view import SeatView
from tests.games.dam.tables import DAM, random_game, table


def test_the_best_offers_come_first():
    position = table("mole, 2 beaver, 2 bird, 2 mouse", dam="wood1")
    assert [str(offer.label) for offer in DAM.offers(position.view("A"))] == [
        "Buy wood 3 for 2 beavers and 2 birds",
        "Buy earth 1 for 1 mole",
        "Buy earth 1 for 2 birds",
        "Draw an animal",
        "Take the mouse from the discard pile",
        "Buy stone 2 for 2 mice (does not fit yet)",
        "Buy stone 2 for 1 mouse and 2 birds (does not fit yet)",
        "Swap with B for the beaver swap card",
        "End the turn",
    ]


@cache
def views_on_turn():
    return [SeatView(match, match.turns.to_move) for match in random_game(seed=2, players=4)]


def test_every_legal_move_has_one_offer():
    for seat_view in views_on_turn():
        offered = sorted(offer.moves for offer in seat_view.offers)
        assert offered == sorted(zip(seat_view.legal_moves))


def test_only_end_is_off_the_board():
    for seat_view in views_on_turn():
        assert {offer.moves for offer in seat_view.offers if not offer.on_board} <= {("end",)}


def test_no_offers_share_a_label():
    for seat_view in views_on_turn():
        assert len({str(offer.label) for offer in seat_view.offers}) == len(seat_view.offers)
