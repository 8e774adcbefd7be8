from tests.web.forms import Page, press
from tests.world import links


def test_the_page_offers_undo_only_while_there_is_a_move_to_take_back(small_world):
    game, phone = small_world.new_game(), small_world.client()
    opening = phone.get(links(small_world.deliver()[0])[0])
    moves = Page(opening, "/moves").moves
    assert "undo" not in moves
    card_move = next(move for move in moves if move.startswith("species"))
    after = press(phone, press(phone, opening, card_move), "undo")
    assert Page(after, "/moves").moves == moves
    assert game.log() == [card_move, "undo"]
