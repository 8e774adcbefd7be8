import pytest

from app.service.accounts import people, profile, sign_in
from app.service.starting.new_games import Guest
from app.store.migrate import upgrade
from tests.web.forms import text
from tests.world import MASTER, address, plain_text

NEW = "fien.peeters@example.org"


def open_game(world):
    players = [Guest("An", address("A")), Guest(is_open=True)]
    return world.new_game(players=players)


def take_seat(world, game, name):
    world.signed_in(NEW).post(f"/games/{game.id}/claim", data={"name": name})


def test_a_named_game_master_has_no_name(small_world):
    operator = small_world.person(MASTER)
    operator.is_operator = True
    assert people.name_game_master(small_world.site, operator, NEW).name == ""


def test_an_open_seat_suggests_no_name(small_world):
    game = open_game(small_world)
    sign_in.ask_for_link(small_world.site, NEW, "en", "client", admit_to=game.id)
    page = small_world.signed_in(NEW).get(f"/games/{game.id}").text
    assert "Take a seat" in page
    assert "fien" not in page


def test_the_first_name_at_a_table_becomes_ones_own(world):
    take_seat(world, open_game(world), "Fien")
    assert world.person(NEW).name == "Fien"


def test_my_games_asks_for_a_name(small_world):
    assert "Choose your name" in text(small_world.signed_in(NEW).get("/"))


def test_a_nameless_person_can_practise(small_world):
    assert "Player" in text(small_world.signed_in(NEW).post("/practice", data={"game": "dam"}))


@pytest.mark.parametrize(("name", "who"), [("", "The game master"), ("Jo", "Game master Jo")])
def test_a_nudge_says_who_gave_it(small_world, name, who):
    game = small_world.new_game()
    if name:
        profile.save_details(small_world.site, small_world.person(MASTER).id, {"name": name})
    small_world.deliver()
    game.rule("nudge", "A")
    assert f"{who} gives you a nudge." in plain_text(small_world.deliver()[0])


def test_an_upgrade_drops_names_made_from_addresses(world):
    game = open_game(world)
    take_seat(world, game, "fien.peeters")
    world.sql("UPDATE alembic_version SET version_num = '0011'")
    with world.site.database.write() as tx:
        upgrade(tx, "0012")
    assert (world.person(NEW).name, world.person(address("A")).name) == ("", "An")
    assert [name for (name,) in world.sql("SELECT name FROM seats ORDER BY seat")] == [
        "An",
        "fien.peeters",
    ]
