"""A reserve of time, and time that the game master adds."""

from datetime import time

import pytest

from app.service import quiet_hours
from tests.web.at_desk import Master
from tests.web.forms import Page, text
from tests.world import MASTER, address, plain_text

HOUR, DAY = 3600, 86400


@pytest.fixture
def game(small_world):
    return small_world.new_game(seats="AB", reserve_seconds=7 * DAY, deadline="2022-06-01T12:00Z")


def test_a_turn_that_runs_over_spends_what_it_needs(world):
    game = world.new_game(seats="AB", reserve_seconds=7 * DAY)
    world.run(days=3)
    assert (game.state()["reserves"], game.log()) == ({"A": 6 * DAY, "B": 7 * DAY}, [])
    world.run(days=1)
    assert game.play("A", "auto")["reserves"]["A"] == 5 * DAY
    assert world.sql("SELECT seconds_used FROM seats WHERE seat = 'A'") == [(4 * DAY,)]


@pytest.mark.parametrize("steps", [1, 9])
def test_the_time_out_comes_when_the_reserve_is_gone_however_late_the_sweep(game, steps):
    for _ in range(steps):
        game.world.run(seconds=(9 * DAY - 9) / steps)
    assert game.log() == []
    game.world.run(seconds=9)
    state = game.state()
    assert (game.log()[0], state["reserves"]["A"]) == ("timeout", 0)
    assert state["deadline"] == "2022-06-01T12:00:00Z"


def test_the_table_shows_what_is_left(game):
    game.world.run(days=4)
    page = text(game.world.client().get(f"/games/{game.id}"))
    assert "(on reserve)" in page
    assert "Reserve: An 5 days · Bert 7 days" in page


def test_each_reminder_says_what_comes_next(game):
    game.world.run(hours=36)
    assert "your reserve of 7 days is spent" in plain_text(game.world.deliver()[0])
    game.world.run(days=7)
    assert "played cautiously" in plain_text(game.world.deliver()[0])


def test_a_pause_and_an_outage_cost_no_reserve(game):
    game.world.run(days=3)
    game.rule("pause", when="over 2 dagen")
    game.world.run(days=1)
    assert game.state()["reserves"]["A"] == 6 * DAY
    game.rule("resume")
    game.world.deliver()
    game.world.be_down(days=10)
    game.world.sweep()
    assert game.play("A", "auto")["reserves"]["A"] == 6 * DAY


def test_added_time_is_used_before_the_reserve(game):
    Master(game).rule("more-time?seat=A", time="12 uur")
    assert "was given 12 hours more" in game.world.deliver()[-1]["Subject"]
    game.world.run(hours=61)
    assert game.play("A", "auto")["reserves"]["A"] == 7 * DAY - HOUR


def test_added_time_is_for_one_turn(small_world):
    game = small_world.new_game(seats="AB")
    game.rule("more-time", "A", seconds=DAY)
    assert game.state()["turn_due"] == "2022-03-23T12:00:00Z"
    game.pass_turns(2)
    assert game.state()["turn_due"] == "2022-03-22T12:00:00Z"


def test_quiet_hours_saved_during_a_turn_do_not_hold_back_its_reminder(small_world):
    game = small_world.new_game(turn_limit_seconds=8 * HOUR)
    small_world.wait(hours=1)
    quiet_hours.choose(small_world.site, small_world.person(address("A")).id, time(15), time(23))
    small_world.run(hours=5)
    assert ["played cautiously" in plain_text(mail) for mail in small_world.deliver()] == [True]
    assert game.state()["turn_due"] == "2022-03-20T20:00:00Z"


def test_a_first_time_out_is_told_to_its_player(small_world):
    small_world.new_game()
    small_world.run(hours=48)
    [mail] = small_world.mails_to("A")
    assert mail["Subject"] == "Your time ran out: Evolution, round 1"
    assert "If you miss your next turn too" in plain_text(mail)


def new_game_form(world, **typed):
    client = world.signed_in(MASTER)
    seats = {f"players.{n}.{part}": f"p{n}@example.org" for n in range(4) for part in ("email",)}
    seats |= {f"players.{n}.name": f"Speler {n}" for n in range(4)}
    fields = Page(client.get("/games/new"), "/games/new").fields | seats | typed
    return client.post("/games/new", data=fields)


@pytest.mark.parametrize(
    ("typed", "warning"),
    [
        ({"turn_limit": "12 uur"}, None),
        ({"turn_limit": "12 uur", "reserve": "7 dagen"}, "reserve, the deadline leaves only 2"),
        ({"turn_limit": "12 uur", "reserve": "7 dagen", "rounds": "2"}, None),
        ({"turn_limit": "4 dagen"}, "time, the deadline leaves only 2 rounds"),
    ],
)
def test_the_form_warns_of_few_rounds(small_world, typed, warning):
    page = text(new_game_form(small_world, deadline="over 31 dagen", **typed))
    assert warning in page if warning else "leaves only" not in page


@pytest.mark.parametrize(
    ("typed", "stored"), [("1 week", 7 * DAY), (" 36u", 36 * HOUR), ("0", None), ("Geen", None)]
)
def test_a_reserve_is_read_as_people_type_it(small_world, typed, stored):
    new_game_form(small_world, reserve=typed)
    assert small_world.sql("SELECT reserve_seconds FROM games") == [(stored,)]


def test_a_reserve_without_a_unit_is_asked_about(small_world):
    assert "“7 days” or “7 hours”" in text(new_game_form(small_world, reserve="7"))


def test_a_league_gives_its_games_a_reserve(small_world):
    def post(path, **body):
        return small_world.api.post(f"/api/v1{path}", json=body, headers=small_world.auth(MASTER))

    league = post("/leagues", name="Lente", defaults={"reserve_seconds": DAY}).json()["id"]
    members = [{"name": name, "email": f"{name}@example.org"} for name in ("an", "bert")]
    post(f"/leagues/{league}/members", members=members)
    post(f"/leagues/{league}/rounds")
    assert small_world.sql("SELECT reserve_seconds FROM games") == [(DAY,)]


def test_added_time_gives_no_spent_reserve_back(game):
    game.world.run(days=8)
    game.rule("more-time", "A", seconds=5 * DAY)
    game.world.run(days=5, hours=6)
    assert game.play("A", "auto")["reserves"]["A"] == 18 * HOUR
    assert game.world.sql("SELECT max(seconds_used) FROM seats") == [(13 * DAY + 6 * HOUR,)]


def test_a_wait_for_mail_is_made_good_once(game):
    game.state("A")
    game.world.run(days=6)
    game.rule("revoke", "A")
    game.world.pass_time(days=2)
    game.rule("more-time", "A", seconds=HOUR)
    assert game.state()["reserves"]["A"] == 3 * DAY


def test_seating_the_same_person_anew_fills_no_reserve(game):
    game.world.run(days=8)
    game.rule("person", "A", name="An", email=address("A"))
    assert game.state()["reserves"]["A"] == DAY
