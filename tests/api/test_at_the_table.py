"""What a player does besides moving, and what a game master does besides ruling."""

import pytest

from app.service.starting.new_games import Guest
from tests.api.calls import Caller
from tests.world import MASTER, address


@pytest.fixture
def callers(small_world):
    return [Caller(small_world, email) for email in (address("A"), address("B"), MASTER)]


def test_talk_is_read_on_from_the_last_remark(world):
    path, an = f"/games/{world.new_game().id}/talk", Caller(world, address("A"))
    for number in range(3):
        an.post(path, {"text": "gg"}, key=f"{number}")
    Caller(world, MASTER).post(path, {"text": "<b>Stil</b>"})
    said = Caller(world, address("B")).all_of(path, "remarks", limit=3)
    assert [(each["seat"], each["text"]) for each in said] == [
        *[("A", "gg")] * 3,
        (None, "<b>Stil</b>"),
    ]
    assert an.get(path, after=said[2]["id"])["remarks"] == said[3:]


def test_notes_from_another_device_are_not_overwritten(small_world, callers):
    path, (an, bert, _master) = f"/games/{small_world.new_game().id}/notes", callers
    version = an.get(path)["version"]
    an.do("PUT", path, {"text": "There", "version": version})
    assert an.send("PUT", path, {"text": "Here", "version": version}).status_code == 409
    assert (an.get(path)["text"], bert.get(path)["text"]) == ("There", "")


def test_a_turn_is_taken_back_when_the_table_agrees(small_world, callers):
    game, (an, bert, _master) = small_world.new_game(seats="AB"), callers
    path = f"/games/{game.id}/take-back"
    game.play("A", "auto")
    offer = an.get(path)
    assert offer["may_ask"] and "An’s turn in round 1" in offer["terms"][0]
    an.post(path, {"version": offer["version"]})
    asked = bert.get(path)
    assert (asked["request"]["seat"], asked["request"]["to_answer"]) == ("A", ["B"])
    state = bert.post(f"{path}/answer", {"version": asked["version"], "agrees": True})
    assert (state["to_move"], bert.get(path)["request"]) == ("A", None)


def test_an_absence_can_have_a_date(small_world, callers):
    game = small_world.new_game()
    state = callers[0].post(f"/games/{game.id}/seat/away", {"until": "zaterdag 2 april 20u"})
    assert state["away_until"] == {"A": "2022-04-02T18:00:00Z"}


@pytest.mark.parametrize(("body", "status"), [("until=morgen", 200), ('{"Untill": "morgen"}', 422)])
def test_a_date_that_is_sent_sloppily_is_not_lost(small_world, body, status):
    game, headers = small_world.new_game(), small_world.auth(address("A"))
    answer = small_world.api.post(f"{game.path}/seat/away", content=body, headers=headers)
    assert (answer.status_code, "until" in answer.text) == (status, True)
    assert game.state()["away_until"].keys() == game.state()["computer"].keys()


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "application/json"])
def test_a_decision_still_takes_a_body_without_meaning(small_world, kind):
    headers = small_world.auth(address("A")) | {"Content-Type": kind}
    path = f"{small_world.new_game().path}/seat"
    for body in ("", "{}", "x=1", "{bad", "[]", '{"game": "x", "version": 3, "name": 5}'):
        for decision in ("away", "return"):
            answer = small_world.api.post(f"{path}/{decision}", content=body, headers=headers)
            assert answer.status_code == 200, (body, decision)


def test_an_open_seat_is_claimed_by_name(small_world, callers):
    game = small_world.new_game(players=[Guest("An", address("A")), Guest(is_open=True)])
    assert (game.state()["invited"], game.state()["open_seats"]) == (["A"], ["B"])
    state = callers[1].post(f"/games/{game.id}/seat/claim", {"name": "Bertje"})
    assert (state["you"], state["seats"][1]["name"], state["open_seats"]) == ("B", "Bertje", [])


def test_a_seats_choices_are_kept_one_by_one(small_world, callers):
    path, an = f"/games/{small_world.new_game('dam').id}/seat", callers[0]
    an.do("PATCH", path, {"passes": True})
    an.do("PATCH", path, {"master_may_move": True})
    assert an.get(path) == {"master_may_move": True, "passes": True}


def test_passing_is_refused_in_a_game_without_it(small_world, callers):
    path = f"/games/{small_world.new_game().id}/seat"
    assert callers[0].send("PATCH", path, {"passes": True}).status_code == 422


def test_practice_is_against_the_computer(callers):
    state = callers[0].post("/practice", {"game": "Dam", "level": "easy"})
    assert (state["you"], state["computer"]) == ("A", dict.fromkeys("BCD", "easy"))


def test_a_rematch_rotates_the_seats_and_keeps_the_settings(small_world, callers):
    game, master = small_world.new_game(seats="ABC", round_limit=1, title="Lente"), callers[2]
    assert master.send("POST", f"/games/{game.id}/rematch").status_code == 409
    game.finish()
    state = master.post(f"/games/{game.id}/rematch", {"deadline": "morgen", "missed_turns": 5})
    assert [seat["name"] for seat in state["seats"]] == ["Bert", "Carla", "An"]
    settings = master.get(f"/games/{state['id']}/settings")
    assert (state["title"], settings["rounds"], settings["missed_turns"]) == ("Lente (2)", 1, 5)
    assert state["deadline"]


def test_the_desk_has_addresses_and_the_rulings_that_apply(small_world, callers):
    game = small_world.new_game(seats="AB")
    small_world.deliver()
    desk = callers[2].get(f"/games/{game.id}/desk")
    assert (desk["seats"][0]["email"], desk["seats"][0]["mail"]) == (address("A"), "sent")
    assert "pause" in desk["rulings"] and "resume" not in desk["rulings"]
    assert ["nudge" in kinds for kinds in desk["seat_rulings"].values()] == [True, False]


def test_a_rematch_changes_only_the_figures_that_it_names(small_world, callers):
    game = small_world.new_game(options={"deck": {"horns": 3}})
    game.rule("cancel")
    state = callers[2].post(f"/games/{game.id}/rematch", {"options": {"deck": {"carnivore": 4}}})
    deck = callers[2].get(f"/games/{state['id']}/settings")["options"]["deck"]
    assert (deck["horns"], deck["carnivore"]) == (3, 4)
