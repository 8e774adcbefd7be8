import pytest

from app.service.starting.new_games import Guest
from tests.web.forms import text
from tests.world import MASTER, NAMES, SELF_RUNNING, address

every_game = pytest.mark.parametrize("name", SELF_RUNNING)


def posts(game, email=MASTER, **query):
    return game.world.api.get(f"{game.path}/posts", params=query, headers=game.world.auth(email))


@every_game
def test_the_opening_post_has_order_deadline_link_and_commitment(small_world, name):
    game = small_world.new_game(name, "ABC", language="nl", deadline="2022-04-02T18:00Z")
    state, answer = game.state(), posts(game).json()
    assert (answer["table"], answer["result"]) == (None, None)
    for post in answer["opening"].values():
        for fact in ("in het kort", "2 april 2022 om 20:00", state["url"], state["commitment"]):
            assert fact in post
        first = min("ABC", key=lambda seat: post.index(f"{seat} · {NAMES[seat]}"))
        assert first == state["to_move"]


@every_game
def test_a_turns_post_is_the_same_for_all_and_the_end_opens_no_card_in_it(small_world, name):
    game, then = small_world.new_game(name, "AB", round_limit=3), []
    while seat := game.state()["to_move"]:
        # Unlike a cautious turn, this may play cards face down.
        for _ in range(2):
            if moves := game.state(seat)["legal_moves"]:
                game.play(seat, moves[0])
        if game.state()["to_move"] == seat:
            game.play(seat, "auto")
        then.append(posts(game, address(seat)).json()["table"])
        assert then[-1] == posts(game).json()["table"]
        assert NAMES[seat] in then[-1]["markdown"].split("\n\n")[1]
    assert len({post["bbcode"] for post in then}) == 6
    assert [posts(game, turn=turn).json()["table"] for turn in range(1, 7)] == then
    assert posts(game, turn=7).status_code == 404
    result = posts(game).json()["result"]["bbcode"]
    for place in game.state()["result"]:
        assert f"{place['rank']}. {NAMES[place['seat']]}: score {place['score']}," in result


@every_game
def test_a_game_that_has_not_started_tells_nothing_of_its_cards(small_world, name):
    players, seen = [Guest("An", address("A")), Guest(is_open=True), Guest(is_open=True)], set()
    for number in range(4):
        game = small_world.new_game(name, players=players, secret=bytes([number]) * 32)
        page = text(small_world.client().get(f"/games/{game.id}/posts"))
        seen.add(page.replace(game.id, "").replace(game.state()["commitment"], ""))
    (page,) = seen
    assert "B · Open seat" in page
    assert posts(game, turn=1).status_code == 409


@every_game
def test_markup_in_a_name_or_title_stays_text_in_every_post(small_world, name):
    odd = "[/code][i]@all :) x.be </textarea>"
    players = [Guest(odd, address("A")), Guest("Bert", address("B"))]
    game = small_world.new_game(name, players=players, title=odd, round_limit=1)
    game.finish()
    answer = posts(game).json()
    for kind in ("opening", "table", "result"):
        assert answer[kind]["bbcode"].replace("\u200b", "").count(odd) >= 2
        for post in answer[kind].values():
            assert not [code for code in ("[i]", "@all", ":)", "x.be", "</text") if code in post]
