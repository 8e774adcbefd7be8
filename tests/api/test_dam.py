from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests.world import links


def new_game(world, **wishes):
    game = world.new_game("dam", seats="AB", **wishes)
    return game, game.state()["to_move"]


def hand(game, seat):
    return game.state(seat)["view"]["players"]["AB".index(seat)]["hand"]


def test_a_draw_sent_twice_at_once_draws_one_card_and_both_get_the_same_answer(world):
    game, seat = new_game(world)
    version, together = game.state(seat)["version"], Barrier(2)

    def draw(_request):
        together.wait()
        return game.send(seat, "draw", version=version)

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(draw, range(2))
    assert (first.status_code, second.status_code) == (200, 200)
    assert first.json() == second.json()
    assert "draw" in first.json()["legal_moves"]
    assert (game.log(), len(hand(game, seat))) == (["draw"], 5)


def test_a_draw_stands_when_the_purchase_sent_with_it_fails_so_nobody_can_peek(world):
    game, seat = new_game(world, options={"scores": [6, 6, 6, 6]})
    card = game.state(seat)["view"]["row"][0]
    response = game.send(seat, "draw", f"buy {card}")
    assert response.status_code == 422
    assert "short" in response.json()["detail"]
    assert game.send(seat, "undo").status_code == 422
    assert (game.log(), len(hand(game, seat))) == (["draw"], 5)
    assert game.state(seat)["view"]["actions_left"] == 1


def test_a_take_shows_no_new_card_so_it_falls_with_a_failed_purchase(small_world):
    game, seat = new_game(small_world)
    assert game.send(seat, "take", "buy wood6").status_code == 422
    assert game.log() == []


def test_the_log_holds_the_canonical_form_of_dutch_moves(small_world):
    game, seat = new_game(small_world)
    other = "AB".replace(seat, "")
    game.play(seat, "Neem", f"ruil met {other.lower()}")
    assert game.log() == ["take", f"swap {other}"]


def test_the_turn_mail_has_a_move_link_for_every_legal_move(small_world):
    game, seat = new_game(small_world)
    [mail] = small_world.deliver()
    pages = [small_world.client().get(link).text for link in links(mail) if "move=" in link]
    moves = game.state(seat)["legal_moves"]
    assert len(pages) == len(moves)
    assert all(any(f'value="{move}"' in page for page in pages) for move in moves)
