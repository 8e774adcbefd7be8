import json

from app.service.accounts import personal_data, profile
from app.service.leagues import league_settings, members
from app.service.leagues.standings import season
from app.service.starting.new_games import Guest
from app.store import backup
from tests.web.forms import text
from tests.world import MASTER, address, links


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
    profile.save_details(world.site, world.person(address("C")).id, "Carla B", None, "")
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
    profile.save_details(world.site, world.person(email).id, name, None, zone)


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
    members.change_member(site, master, league_id, member.id, Guest("Carla", carla), True)
    personal_data.erase(site, small_world.person(carla))
    assert "Lotte" not in stored(small_world)


def test_a_longer_name_from_another_table_stays(world):
    world.new_game(players=[Guest("Carla Smets", "cs@example.org"), Guest("An", address("A"))])
    game = world.new_game(title="Carla beats Carla Smets")
    personal_data.erase(world.site, world.person(address("C")))
    assert game.state()["title"] == "✕ beats Carla Smets"
