from datetime import timedelta

import pytest

from app.service.accounts.sign_in import new_api_token
from app.service.starting.new_games import Guest
from tests.web.forms import Page
from tests.world import MASTER, Table, address


@pytest.mark.parametrize(
    ("name", "options"),
    [("evolution", {"fat_store": 2, "deck": {"horns": 0}}), ("dam", {"scores": [2, 2, 5, 6]})],
)
@pytest.mark.parametrize("limit", [timedelta(days=9), timedelta(minutes=90)])
def test_a_rematch_keeps_the_settings_and_rotates_the_seats(small_world, name, options, limit):
    game = small_world.new_game(name, "ABC", title="Lente (2)", options=options, turn_limit=limit)
    master = small_world.signed_in(MASTER)
    assert master.get(f"/games/new?rematch={game.id}").status_code == 409
    game.rule("cancel")
    form = Page(master.get(f"/games/new?rematch={game.id}"), "/games/new")
    started = master.post("/games/new", data=form.fields)
    state = Table(small_world, started.url.path.rpartition("/")[2]).state()
    assert [seat["name"] for seat in state["seats"]] == ["Bert", "Carla", "An"]
    assert state["title"] == "Lente (3)"
    settings = small_world.sql("SELECT game, options, turn_limit_seconds FROM games")
    assert settings[0] == settings[1]


def test_another_game_master_gets_no_addresses_by_asking_for_a_rematch(small_world):
    game = small_world.new_game()
    new_api_token(small_world.site, address("E"), game_master=True)
    page = small_world.signed_in(address("E")).get(f"/games/new?rematch={game.id}")
    assert (page.status_code, address("A") in page.text) == (403, False)


def test_a_seat_that_nobody_took_is_open_again(small_world):
    game = small_world.new_game(players=[Guest("An", address("A")), Guest(is_open=True)])
    game.rule("cancel")
    form = Page(small_world.signed_in(MASTER).get(f"/games/new?rematch={game.id}"), "/games/new")
    assert form.fields["players.0.kind"] == "open"
