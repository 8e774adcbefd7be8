import json
from concurrent.futures import ThreadPoolExecutor

from app.service.notices import mail_choices
from tests.web.forms import Page, text
from tests.world import MASTER, NAMES, Table, address

FORM = "/games/new"


def fields(response):
    return Page(response, FORM).fields


def filled(world, **typed):
    client = world.signed_in(MASTER)
    form = fields(client.get(FORM)) | {"game": "evolution"}
    for row, seat in enumerate("ABCD"):
        form |= {f"players.{row}.name": NAMES[seat], f"players.{row}.email": address(seat)}
    return client, form | typed


def started(world, response):
    assert (response.status_code, response.url.path != FORM) == (200, True)
    return Table(world, response.url.path.rpartition("/")[2])


def test_the_deadline_is_echoed_in_full_before_it_counts(small_world):
    client, form = filled(small_world, deadline="zaterdag 2 april 20u")
    echo = client.post(FORM, data=form)
    assert "Saturday 2 April 2022 at 20:00" in text(echo)
    echo = client.post(FORM, data=fields(echo) | {"timezone": "Europe/London"})
    assert small_world.sql("SELECT id FROM games") == []
    game = started(small_world, client.post(FORM, data=fields(echo)))
    assert game.state()["deadline"] == "2022-04-02T19:00:00Z"


def test_the_moment_that_was_echoed_is_the_one_that_counts(small_world):
    client, form = filled(small_world, deadline="over 2 uur")
    echo = client.post(FORM, data=form)
    small_world.pass_time(hours=1)
    game = started(small_world, client.post(FORM, data=fields(echo)))
    assert game.state()["deadline"] == "2022-03-20T14:00:00Z"


def test_an_echoed_moment_that_has_passed_is_read_and_echoed_afresh(small_world):
    client, form = filled(small_world, deadline="over 2 uur")
    echo = client.post(FORM, data=form)
    small_world.pass_time(hours=3)
    echo = client.post(FORM, data=fields(echo))
    assert "Sunday 20 March 2022 at 18:00" in text(echo)
    game = started(small_world, client.post(FORM, data=fields(echo)))
    assert game.state()["deadline"] == "2022-03-20T17:00:00Z"


def test_a_form_with_errors_names_them_all_and_keeps_all_that_was_typed(small_world):
    client, form = filled(
        small_world, title='"><b>é', deadline="ooit", turn_limit="lang", language="nl", by_lot="on"
    )
    form |= {"players.0.name": "", "players.0.email": "", "players.2.email": "carla@"}
    form |= {"players.1.language": "nl", "evolution.fat_store": "9" * 5000}
    response = client.post(FORM, data=form)
    assert (response.status_code, fields(response)) == (422, form)
    for cause in ("“carla@” is not", "not a length of time", "whole number from 0 to 20"):
        assert cause in text(response)


def test_options_and_the_turn_limit_reach_the_game(small_world):
    client, form = filled(small_world, turn_limit="1,5 dag")
    form |= {"evolution.fat_store": " 7 ", "evolution.deck.carnivore": "0"}
    game = started(small_world, client.post(FORM, data=form | {"evolution.longneck_food": ""}))
    options = json.loads(small_world.sql("SELECT options FROM games")[0][0])
    assert (options["fat_store"], options["longneck_food"]) == (7, 2)
    assert options["deck"]["carnivore"] == 0
    assert game.state()["turn_due"] == "2022-03-22T00:00:00Z"
    assert [seat["name"] for seat in game.state()["seats"]] == ["An", "Bert", "Carla", "Dirk"]


def test_lots_change_the_seats_and_each_name_keeps_its_address(small_world):
    client, form = filled(small_world, by_lot="on")
    for number in range(8):
        client.post(FORM, data=form | {"form_id": str(number)}, follow_redirects=False)
    seats = small_world.sql(
        "SELECT seat, seats.name, email FROM seats JOIN people ON people.id = person_id"
    )
    assert len(set(seats)) > 4
    assert all(email == f"{name.lower()}@example.org" for _seat, name, email in seats)


def test_a_form_sent_twice_makes_one_game_and_one_mail_a_seat(world):
    client, form = filled(world, by_lot="on")
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: client.post(FORM, data=form), range(2))
    assert started(world, first).id == started(world, second).id
    assert len(world.sql("SELECT id FROM games")) == 1
    assert len(world.deliver()) == len(world.sql("SELECT seat FROM seats"))


def test_only_a_game_master_can_send_the_form(small_world):
    _client, form = filled(small_world)
    assert small_world.client().post(FORM, data=form).status_code == 401
    assert small_world.signed_in(address("A")).post(FORM, data=form).status_code == 403


def test_the_form_survives_a_player_who_refuses_invitations(small_world):
    an = small_world.person("an@example.org")
    mail_choices.choose(small_world.site, an.id, mail=True, invitations=False)
    client, form = filled(small_world, title="Lente")
    answer = client.post("/games/new", data=form)
    assert "an@example.org has asked not to be invited" in text(answer)
    assert Page(answer, "/games/new").fields["title"] == "Lente"
