import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from app.service.accounts import personal_data, profile, sign_in
from app.service.leagues import league_settings, masters, members
from app.service.leagues.standings import season
from app.service.starting.creation import create_game
from app.service.starting.new_games import Guest, NewGame
from app.store import backup
from tests.web.forms import text
from tests.world import MASTER, address, links, plain_text


def test_a_player_who_is_renamed_and_then_erased_leaves_the_game_whole(world):
    master, carla = world.person(MASTER), world.signed_in(address("C"))
    league_id = league_settings.found(world.site, master, league_settings.LeagueSettings("Lente"))
    over, game, left = (
        world.new_game(seats="ABC", round_limit=2, league_id=league_id) for _ in range(3)
    )
    over.finish()
    game.pass_turns(2)
    old_link = next(links(mail)[0] for mail in world.deliver() if game.id in mail["References"])
    left.rule("computer", "C", reason="Carla B is ill")
    carla.post(f"/games/{game.id}/talk", data={"text": "Mine"})
    carla.post(f"/games/{game.id}/notes", data={"text": "Secret"})
    profile.save_details(world.site, world.person(address("C")).id, {"name": "Carla B"})
    assert game.state()["seats"][2]["name"] == "Carla B"
    world.signed_in(address("A")).post(f"/games/{game.id}/talk", data={"text": "Go, Carla B!"})
    points = sorted(each.points for each in season(world.site, league_id).standings)

    data = carla.get("/profile/data").json()
    assert (data["person"][0]["email"], len(data["seats"])) == (address("C"), 2)
    assert [data["talk"][0]["text"], data["notes"][0]["text"]] == ["Mine", "Secret"]
    assert address("A") not in json.dumps(data)
    assert "for good" in text(carla.post("/profile/erase"))
    assert "been erased" in text(carla.post("/profile/erase", data={"sure": "yes"}))

    kept = stored(world).lower()
    assert [word for word in ("carla", "mine", '"secret"}') if word in kept] == []
    assert (carla.get("/profile").status_code, world.client().get(old_link).status_code) == (
        401,
        403,
    )
    assert sorted(each.points for each in season(world.site, league_id).standings) == points
    while game.state()["to_move"]:
        world.let_computer_play()
        game.pass_turns(bool(game.state()["to_move"]))
    assert [seat["turns"] for seat in game.state()["seats"]] == [2, 2, 2]
    for each in (over, game, left):
        assert world.client().get(f"/games/{each.id}/replay?step=99").status_code == 200
    assert all(address("C") not in mail["To"] for mail in world.deliver())


def test_an_erased_guests_seat_waits_for_the_game_master(small_world):
    game = small_world.new_game(seats="AB", wait_for_all=True)
    personal_data.erase(small_world.site, small_world.person(address("B")))
    desk = small_world.signed_in(MASTER).get(f"/games/{game.id}/desk")
    assert (desk.status_code, "Bert" in desk.text, game.state()["status"]) == (
        200,
        False,
        "waiting",
    )


def test_signing_out_everywhere_ends_sessions_and_tokens(small_world):
    game = small_world.new_game()
    phone, laptop = (small_world.signed_in(address("A")) for _ in range(2))
    phone.post("/profile/sign-out-everywhere")
    assert laptop.get("/profile").status_code == 401
    assert small_world.api.get(game.path, headers=small_world.auth(address("A"))).status_code == 401


def test_the_operator_can_take_the_address_that_they_play_with(small_world):
    operator = small_world.signed_in()
    practice = operator.post("/practice", data={"game": "dam"}).url.path
    game = small_world.new_game()
    small_world.deliver()
    operator.post("/profile/address", data={"email": address("A")})
    operator.post(operator.get(links(small_world.deliver()[0])[0]).url)
    for client in (operator, small_world.signed_in()):
        assert client.get("/game-masters").status_code == 200
        assert all(path in client.get("/").text for path in (practice, f"/games/{game.id}"))


def test_the_operator_inherits_what_an_erased_game_master_ran(world):
    league_id = league_settings.found(
        world.site, world.person(MASTER), league_settings.LeagueSettings("Lente")
    )
    game = world.new_game()
    personal_data.erase(world.site, world.person(MASTER))
    for path in (f"/games/{game.id}/desk", f"/leagues/{league_id}/members"):
        assert world.signed_in().get(path).status_code == 200


def stored(world):
    return json.dumps(list(backup.lines_of(world.site.database)), ensure_ascii=False)


def rename(world, email, name, zone=""):
    profile.save_details(world.site, world.person(email).id, {"name": name, "timezone": zone})


def move(world, client, email):
    world.deliver()
    client.post("/profile/address", data={"email": email})
    client.post(client.get(links(world.deliver()[0])[0]).url)


def test_former_names_and_addresses_are_erased(world):
    game = world.new_game(title="Carla's cup")
    game.rule("computer", "B", reason=f"Carla asked, from {address('C')}")
    rename(world, address("C"), "Lotte")
    move(world, world.signed_in(address("C")), "lotte@example.org")
    personal_data.erase(world.site, world.person("lotte@example.org"))
    assert [name for name in ("carla", "lotte") if name in stored(world).lower()] == []


def test_the_download_has_former_names(small_world):
    small_world.new_game()
    rename(small_world, address("C"), "Lotte")
    data = personal_data.download(small_world.site, small_world.person(address("C")))
    assert {"name": "Carla"} in data["known_as"]


def test_a_members_former_name_is_kept_for_erasure(small_world):
    site, master, carla = small_world.site, small_world.person(MASTER), address("C")
    league_id = league_settings.found(site, master, league_settings.LeagueSettings("Lente"))
    small_world.new_game(title="Lotte's cup")
    members.enrol(site, master, league_id, [Guest("Lotte", carla)])
    (member,) = members.members_of(site, master, league_id)
    members.change_member(site, master, league_id, member.id, name="Carla", email=carla)
    personal_data.erase(site, small_world.person(carla))
    assert "Lotte" not in stored(small_world)


def test_a_longer_name_from_another_table_stays(world):
    world.new_game(players=[Guest("Carla Smets", "cs@example.org"), Guest("An", address("A"))])
    game = world.new_game(title="Carla beats Carla Smets")
    personal_data.erase(world.site, world.person(address("C")))
    assert game.state()["title"] == "✕ beats Carla Smets"


def test_the_operators_choices_carry_over(world):
    operator, game = world.signed_in(), world.new_game()
    operator.post("/profile", data={"name": "Jo", "language": "nl", "timezone": "Asia/Tokyo"})
    operator.post("/profile/quiet-hours", data={"quiet_from": "23:00", "quiet_until": "7:00"})
    move(world, operator, address("A"))
    an = world.person(address("A"))
    assert (an.name, an.language, an.timezone, an.quiet_from.hour) == ("Jo", "nl", "Asia/Tokyo", 23)
    assert game.state()["seats"][0]["name"] == "Jo"


def test_what_the_operator_never_chose_stays_the_players(small_world):
    small_world.new_game()
    rename(small_world, address("A"), "An", "Asia/Tokyo")
    move(small_world, small_world.signed_in(), address("A"))
    an = small_world.person(address("A"))
    assert (an.name, an.timezone, an.is_operator) == ("An", "Asia/Tokyo", True)


def test_the_operators_channel_carries_over(world):
    operator, an = world.signed_in(), world.person(address("A")).id
    add = "INSERT INTO destinations (id, channel, person_id, address) VALUES (:p, 'ntfy', :p, :p)"
    for person_id in ("operator", an):
        world.sql(add, p=person_id)
    move(world, operator, address("A"))
    assert world.sql("SELECT person_id, address FROM destinations") == [(an, "operator")]


def shared_league(world):
    master = world.person(MASTER)
    league_id = league_settings.found(world.site, master, league_settings.LeagueSettings("Lente"))
    sign_in.new_api_token(world.site, address("E"), game_master=True)
    masters.appoint(world.site, master, league_id, address("E"))
    return league_id


def test_the_erase_page_names_the_heirs(small_world):
    shared_league(small_world)
    rename(small_world, address("E"), "Els")
    small_world.new_game(title="Cup")
    page = text(small_world.signed_in(MASTER).post("/profile/erase"))
    assert "“Lente” passes to Els. “Cup” passes to the operator." in page


def test_a_leagues_games_stay_with_its_other_master(world):
    league_id = shared_league(world)
    over, _running = (world.new_game(league_id=league_id) for _ in range(2))
    over.rule("cancel")
    personal_data.erase(world.site, world.person(MASTER))
    assert world.sql("SELECT master_id FROM games") == [(world.person(address("E")).id,)] * 2


def test_game_masters_who_play_in_each_others_leagues_can_leave_at_once(world):
    def leave(person, together):
        together.wait()
        personal_data.erase(world.site, person)

    for number in range(5):
        emails = [f"{name}{number}@example.org" for name in ("ann", "bob")]
        for email in emails:
            sign_in.new_api_token(world.site, email, game_master=True)
        pair = [world.person(email) for email in emails]
        for master, other in (pair, pair[::-1]):
            league_id = league_settings.found(
                world.site, master, league_settings.LeagueSettings("Cup")
            )
            players = [Guest("Rival", other.email), Guest(computer="easy")]
            create_game(
                world.site, master, NewGame(game="dam", players=players, league_id=league_id)
            )
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(leave, pair, [Barrier(2, timeout=20)] * 2))
    assert world.sql("SELECT count(*) FROM seats WHERE person_id IS NOT NULL") == [(0,)]


def test_someone_without_a_name_can_choose_a_zone(small_world):
    profile.save_details(
        small_world.site,
        small_world.person(MASTER).id,
        {"name": " ", "language": "nl", "timezone": "Amsterdam"},
    )
    assert small_world.person(MASTER).timezone == "Europe/Amsterdam"


def test_each_heir_is_mailed_their_share(small_world):
    league_id, game = shared_league(small_world), small_world.new_game()
    move(small_world, small_world.signed_in(), "op@example.org")
    personal_data.erase(small_world.site, small_world.person(MASTER))
    mails = {mail["To"]: plain_text(mail) for mail in small_world.deliver()}
    assert {to: (league_id in body, game.id in body) for to, body in mails.items()} == {
        address("E"): (True, False),
        "op@example.org": (False, True),
    }


def test_an_erased_operator_leaves_a_league_to_the_next(small_world):
    operator = small_world.signed_in()
    move(small_world, operator, "op@example.org")
    settings = league_settings.LeagueSettings("Lente")
    league_id = league_settings.found(
        small_world.site, small_world.person("op@example.org"), settings
    )
    operator.post("/profile/erase", data={"sure": "yes"})
    assert small_world.signed_in().get(f"/leagues/{league_id}/members").status_code == 200
