"""A league's people, through the API."""

import pytest

from app.service.accounts import sign_in
from tests.api.calls import Caller
from tests.leagues.club import NINE, Club
from tests.world import MASTER, address


@pytest.fixture
def club(small_world):
    return Club(small_world, NINE[:4])


@pytest.fixture
def master(small_world):
    return Caller(small_world, MASTER)


def test_the_callers_leagues_are_listed(club, master, small_world):
    small_world.pass_time(minutes=1)
    other = Club(small_world, NINE[4:6], name="Zomer")
    assert [e["id"] for e in master.all_of("/leagues", "leagues", limit=1)] == [club.id, other.id]
    assert [e["name"] for e in Caller(small_world, address("A")).get("/leagues")["leagues"]] == [
        "Lente"
    ]


def test_removing_members_shifts_no_page(club, master):
    page, names = master.get(f"{club.path}/members", limit=2), []
    for member in page["members"]:
        master.do("DELETE", f"{club.path}/members/{member['id']}")
        names.append(member["name"])
    assert names + [each["name"] for each in master.get(page["next"])["members"]] == NINE[:4]


def test_a_change_to_a_member_leaves_the_rest(club, master):
    path = f"{club.path}/members/{club.member('An').id}"
    master.do("PATCH", path, {"skips_round": True})
    member = master.do("PATCH", path, {"name": "Anneke"})
    assert (member["name"], member["email"], member["skips_round"]) == (
        "Anneke",
        address("A"),
        True,
    )


def test_a_merged_member_passes_on_their_results(club, master):
    club.book({"Ann": 9, "Bert": 8})
    an = club.member("An").id
    league = master.post(f"{club.path}/members/{club.member('Ann').id}/merge", {"into": an})
    assert (league["standings"][0]["member_id"], league["standings"][0]["games"]) == (an, 1)
    [rivalry] = master.get(f"{club.path}/members/{an}/career")["rivalries"]
    assert (rivalry["name"], rivalry["ahead"]) == ("Bert", 1)


def test_someone_joins_sits_out_and_leaves(club, master, small_world):
    els, path = Caller(small_world, address("E")), f"{club.path}/me"
    assert els.post(path, {"wish": "join", "name": "Els"})["has_asked"]
    [asked] = master.get(f"{club.path}/requests")["requests"]
    master.post(f"{club.path}/requests/{asked['person_id']}", {"admit": True})
    assert els.get(path)["member_id"] == club.member("Els").id
    assert els.send("POST", path, {"wish": "skip", "number": 2}).status_code == 409
    assert els.post(path, {"wish": "skip", "number": 1})["skips_round"]
    assert els.post(path, {"wish": "leave"})["member_id"] is None


def test_a_dismissed_game_master_is_refused(club, master, small_world):
    other = Caller(
        small_world, token=sign_in.new_api_token(club.site, "max@example.org", game_master=True)
    )
    master.post(f"{club.path}/masters", {"email": "max@example.org"})
    ids = {e["email"]: e["person_id"] for e in other.all_of(f"{club.path}/masters", "masters")}
    master.do("DELETE", f"{club.path}/masters/{ids['max@example.org']}")
    assert other.send("GET", f"{club.path}/members").status_code == 403


def test_a_message_is_mailed_to_the_members(club, master, small_world):
    master.post(f"{club.path}/messages", {"subject": "Zaterdag", "text": "Om acht uur."})
    assert sum("Zaterdag" in mail["Subject"] for mail in small_world.deliver()) == 4
    messages = master.get(f"{club.path}/messages")
    assert (messages["reached"], messages["latest"][0]["text"]) == (NINE[:4], "Om acht uur.")


def test_an_archived_league_takes_no_change_until_it_is_out_again(club, master):
    assert master.do("PUT", f"{club.path}/archive")["archived"]
    assert master.send("PATCH", club.path, {"name": "Zomer"}).status_code == 409
    master.do("DELETE", f"{club.path}/archive")
    assert master.do("PATCH", club.path, {"name": "Zomer"})["name"] == "Zomer"


def test_a_member_who_does_not_play_cannot_skip_a_round(club, master):
    path = f"{club.path}/members/{club.member('An').id}"
    master.do("PATCH", path, {"is_playing": False})
    assert master.send("PATCH", path, {"skips_round": True}).status_code == 422
