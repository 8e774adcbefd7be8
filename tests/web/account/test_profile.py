from concurrent.futures import ThreadPoolExecutor

from app.service.starting.new_games import Guest
from tests.web.forms import Page, text
from tests.world import address, plain_text


def fields(response):
    return Page(response, "/profile").fields


def save(client, **typed):
    return client.post("/profile", data=fields(client.get("/profile")) | typed)


def names(game):
    return [seat["name"] for seat in game.state()["seats"]]


def test_my_language_and_time_zone_hold_for_pages_and_mails_until_i_clear_them(small_world):
    game, client = small_world.new_game(seats="AB"), small_world.signed_in(address("A"))
    page = save(client, language="nl", timezone=" america/new york ")
    assert "Je gegevens zijn bewaard" in text(page)
    assert fields(page)["timezone"] == "America/New_York"
    assert "Op dit adres staat niets" in text(client.get("/nothing"))
    assert "dinsdag 22 maart om 08:00" in plain_text(small_world.deliver()[0])

    assert "Your details are saved" in text(save(client, language="", timezone=""))
    game.pass_turns(2)
    assert "Tuesday 22 March at 13:00" in plain_text(small_world.deliver()[0])


def test_a_new_name_shows_at_my_seats_unless_another_player_there_has_it(world):
    free = world.new_game(seats="AB")
    taken = world.new_game(players=[Guest("An", address("A")), Guest("ÉLISE", address("B"))])
    page = save(world.signed_in(address("A")), name="  e\u0301lise ")
    assert (names(free), names(taken)) == (["élise", "Bert"], ["An", "ÉLISE"])
    assert "In 1 game another player has that name" in text(page)


def test_saving_without_a_new_name_leaves_the_names_that_game_masters_gave(small_world):
    small_world.new_game()
    game = small_world.new_game(players=[Guest("Oma", address("A")), Guest("Bert", address("B"))])
    assert save(small_world.signed_in(address("A")), timezone="UTC").status_code == 200
    assert names(game) == ["Oma", "Bert"]


def test_of_two_players_who_take_one_name_at_once_one_gets_it(world):
    game = world.new_game(seats="AB")
    clients = [world.signed_in(address(seat)) for seat in "AB"]
    with ThreadPoolExecutor(2) as pool:
        pages = list(pool.map(lambda client: client.post("/profile", data={"name": "Jo"}), clients))
    assert [page.status_code for page in pages] == [200, 200]
    assert names(game).count("Jo") == 1


def test_a_form_with_errors_names_them_all_keeps_what_was_typed_and_saves_nothing(small_world):
    client = small_world.signed_in(address("A"))
    before = fields(client.get("/profile"))
    typed = {"name": '"><b>' * 9, "language": "nl", "timezone": "Mars"}
    page = save(client, **typed)
    assert (page.status_code, fields(page)) == (422, typed)
    assert "at most 40 characters" in text(page)
    assert "not a known time zone" in text(page)
    assert fields(client.get("/profile")) == before
