"""The caller's own details and games, and the installed games."""

import pytest

from tests.api.calls import Caller
from tests.world import MASTER, address


@pytest.fixture
def an(small_world):
    return Caller(small_world, address("A"))


def test_a_change_leaves_the_rest_as_it_was(an):
    an.do("PATCH", "/me", {"name": " An  P. ", "timezone": "brussel"})
    an.do("PATCH", "/me", {"language": "nl", "wants_mail": False})
    me = an.get("/me")
    assert (me["name"], me["email"], me["timezone"]) == ("An P.", address("A"), "Europe/Brussels")
    assert (me["language"], me["wants_mail"], me["wants_invitations"]) == ("nl", False, True)
    assert me["token"] == {"name": None, "access": "run", "expires_at": None}


def test_a_refused_change_changes_nothing(an):
    before = an.get("/me")
    answer = an.send("PATCH", "/me", {"timezone": "Mars", "wants_mail": False})
    assert (answer.json()["fields"].keys(), an.get("/me")) == ({"timezone"}, before)


def test_quiet_hours_are_read_as_typed(an):
    hours = an.do("PUT", "/me/quiet-hours", {"from": "23u", "until": "7"})["quiet_hours"]
    assert hours == {"from": "23:00", "until": "07:00"}
    assert an.do("DELETE", "/me/quiet-hours")["quiet_hours"] is None


def test_a_holiday_holds_for_every_game(an, small_world):
    game = small_world.new_game()
    holiday = an.do("PUT", "/me/holiday", {"until": "2 april", "meanwhile": "computer"})["holiday"]
    assert game.state()["computer"] == {"A": "easy"}
    assert an.do("PUT", "/me/holiday", holiday)["holiday"] == holiday
    assert an.do("DELETE", "/me/holiday")["holiday"] is None
    assert game.state()["computer"] == {}


def test_a_channels_address_is_not_shown_again(an):
    answer = an.send("PUT", "/me/channels/ntfy", {"address": "a-secret-topic"})
    assert [each["host"] for each in answer.json()["channels"]] == ["ntfy.sh"]
    assert "secret" not in answer.text + str(an.get("/me/channels"))
    assert an.do("DELETE", "/me/channels/ntfy") == {"channels": []}


def test_a_webhook_elsewhere_is_refused(small_world):
    path = f"/games/{small_world.new_game().id}/channels/webhook"
    answer = Caller(small_world, MASTER).send("PUT", path, {"address": "https://example.org/x"})
    assert (answer.status_code, answer.json()["fields"].keys()) == (422, {"address"})


def test_the_list_has_the_callers_games_newest_first(world):
    ids = []
    for number in range(5):
        ids.append(world.new_game(seats="AB").id)
        world.pass_time(minutes=number % 2)
    world.new_game(seats="CD")
    found = Caller(world, address("A")).all_of("/games", "games", limit=2)
    assert sorted(each["id"] for each in found) == sorted(ids)
    assert [each["created_at"] for each in found] == sorted(
        (each["created_at"] for each in found), reverse=True
    )
    assert len(Caller(world, MASTER).all_of("/games", "games", limit=2)) == 6


def test_playing_the_waiting_games_shifts_no_page(an, small_world):
    games = {game.id: game for game in (small_world.new_game() for _ in range(5))}
    small_world.new_game(seats="BA")
    page = {"next": f"{small_world.settings.base_url}/api/v1/games?waiting=true&limit=2"}
    while page["next"]:
        for each in (page := an.get(page["next"]))["games"]:
            assert (each["you"], each["awaited"], bool(each["turn_due"])) == ("A", ["A"], True)
            games.pop(each["id"]).play("A", "auto")
    assert (games, an.get("/games", waiting=True)) == ({}, {"games": [], "next": None})


def test_the_list_can_be_of_one_status(an, small_world):
    small_world.new_game()
    ended = small_world.new_game(round_limit=1)
    ended.finish()
    [found] = an.get("/games", status="finished")["games"]
    assert (found["id"], found["awaited"]) == (ended.id, [])
    assert all(seat["rank"] for seat in found["seats"])


def test_each_installed_game_can_be_started_as_it_is_listed(small_world):
    master = Caller(small_world, MASTER)
    listed = small_world.api.get("/api/v1/rules").json()["rules"]
    assert [each["name"] for each in listed][:3] == ["evolution", "dam", "refereed"]
    for each in listed:
        players = [
            {"name": f"P{n}", "email": f"p{n}@example.org"} for n in range(each["players"][0])
        ]
        new = {"game": each["name"], "players": players, "options": each["options"]}
        settings = master.get(f"/games/{master.post('/games', new)['id']}/settings")
        assert (settings["options"], settings["rounds"]) == (each["options"], None)


def test_a_body_that_is_not_sent_as_json_says_so(an, small_world):
    answer = small_world.api.patch("/api/v1/me", data={'{"name": "An"}': ""}, headers=an.headers)
    assert "Content-Type: application/json" in answer.json()["detail"]
