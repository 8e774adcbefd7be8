"""One holiday for all games, and games in which everyone is away."""

import pytest

from app.service.accounts import personal_data
from app.service.refusals import Conflict
from app.service.starting.creation import create_practice_game
from app.service.starting.new_games import Guest
from tests.web.at_desk import Master
from tests.web.forms import Page, text
from tests.web.seated import by_link
from tests.world import Table, address, plain_text

DAY = 86400


def holiday(world, seat, until="2 april", **typed):
    client = world.signed_in(address(seat))
    return client.post("/profile/holiday", data={"until": until, **typed})


def test_a_holiday_given_in_advance_holds_for_all_games(world):
    games = [world.new_game(seats="AB", turn_limit_seconds=30 * DAY) for _ in range(2)]
    holiday(world, "B", meanwhile="computer", level="strong", **{"from": "25 maart"})
    world.deliver()
    world.pass_until("2022-03-24T22:59Z")
    world.sweep()
    assert [game.state()["away_until"] for game in games] == [{}, {}]
    world.run(minutes=1)
    games.append(world.new_game(seats="AB"))
    for game in games:
        assert game.state()["computer"] == {"B": "strong"}
        assert "Bert is away until Sat 2 Apr at 24:00" in text(
            world.client().get(f"/games/{game.id}")
        )
    world.pass_until("2022-04-02T22:00Z")
    world.sweep()
    assert [game.log() for game in games[:2]] == [["away", "returned"]] * 2


def test_the_table_waits_as_far_as_the_reserve_goes(small_world):
    game = small_world.new_game(seats="AB", reserve_seconds=3 * DAY)
    holiday(small_world, "A")
    small_world.run(days=5, seconds=-1)
    assert game.log() == ["away"]
    small_world.run(seconds=1)
    assert (game.state()["to_move"], game.state()["computer"]) == ("B", {"A": "easy"})
    assert "timeout" not in game.log()


def test_a_move_from_the_beach_does_not_end_the_wait(small_world):
    game = small_world.new_game(seats="AB")
    holiday(small_world, "A")
    assert game.play("A", "auto")["away_until"] == {"A": "2022-04-02T22:00:00Z"}


def test_coming_back_to_one_table_leaves_the_others(small_world):
    here, there = (small_world.new_game(seats="AB") for _ in range(2))
    holiday(small_world, "B", meanwhile="computer")
    here.decide("B", "return")
    small_world.run(hours=1)
    assert (here.state()["computer"], there.state()["computer"]) == ({}, {"B": "easy"})


def test_a_holiday_can_be_changed_and_ended(small_world):
    game = small_world.new_game(seats="AB")
    for until in ("2 april", "2 april", "5 april"):
        small_world.wait(minutes=1)
        holiday(small_world, "B", until)
    assert game.state()["away_until"] == {"B": "2022-04-05T22:00:00Z"}
    small_world.signed_in(address("B")).post("/profile/holiday/end")
    assert game.log() == ["away", "away", "returned"]


def test_the_form_takes_back_what_it_shows(small_world):
    shown = holiday(small_world, "B", "zondag", **{"from": "vanaf 1 juli"})
    assert "from Friday 1 July 2022 until Sunday 3 July 2022 at 24:00" in text(shown)
    stored = small_world.sql("SELECT * FROM people")
    again = holiday(small_world, "B", **Page(shown, "/profile/holiday").fields)
    assert (again.status_code, small_world.sql("SELECT * FROM people")) == (200, stored)


@pytest.mark.parametrize(
    ("start", "until", "why"),
    [
        ("10 april", "2 april", "before the holiday starts"),
        ("", "", "Give the last day"),
        ("ooit", "2 april", "“ooit” was not understood"),
        ("", "2 april 2024", "at most a year"),
    ],
)
def test_bad_dates_are_refused_and_kept(small_world, start, until, why):
    page = holiday(small_world, "B", until, **{"from": start})
    assert (page.status_code, why in text(page)) == (422, True)
    assert Page(page, "/profile/holiday").fields["from"] == start


def test_a_bad_absence_date_is_not_called_a_deadline(small_world):
    game = small_world.new_game()
    page = text(by_link(game, "A").post(f"/games/{game.id}/away", data={"until": "ooit"}))
    assert ("“ooit” was not understood" in page, "deadline" in page) == (True, False)


def test_a_practice_game_neither_follows_a_holiday_nor_waits(small_world):
    an = small_world.person(address("A"))
    game = Table(
        small_world, create_practice_game(small_world.site, an, "evolution", "easy", "en").game.id
    )
    holiday(small_world, "A", meanwhile="computer")
    assert game.log() == []
    game.decide("A", "away")
    small_world.let_computer_play()
    assert game.state()["status"] == "finished"


def test_the_game_master_marks_a_player_away(small_world):
    game = small_world.new_game(seats="AB")
    Master(game).rule("away?seat=A", when="2 april")
    assert "marked away until" in small_world.mails_to("A")[-1]["Subject"]
    small_world.run(hours=48)
    assert (game.state()["to_move"], "timeout" in game.log()) == ("B", False)


def all_away(world, **asked):
    game = world.new_game(seats="AB", **asked)
    for seat in "AB":
        game.decide(seat, "away")
    world.run(days=10)
    return game


def test_a_game_waits_while_everyone_is_away(world):
    game = all_away(world)
    assert game.log() == ["away", "away", "idle"]
    assert (game.state()["turn_due"], game.state()["idle_until"]) == (None, "2022-04-19T12:00:00Z")
    assert "the game waits" in world.smtp.to(address("B"))[-1]["Subject"]


def test_it_waits_too_when_the_last_active_player_misses_two_turns(small_world):
    game = small_world.new_game(seats="AB")
    game.decide("B", "away")
    for _ in range(4):
        small_world.run(hours=48)
    assert (game.log()[-1], game.state()["round"]) == ("idle", 2)


def test_it_goes_on_with_a_whole_turn_when_someone_returns(small_world):
    game = all_away(small_world, reserve_seconds=DAY)
    state = game.decide("A", "return").json()
    assert (state["turn_due"], state["reserves"]["A"]) == ("2022-04-01T12:00:00Z", DAY)
    assert "It is your turn" in plain_text(small_world.mails_to("A")[-1])


def test_a_move_is_a_return(small_world):
    game = all_away(small_world)
    game.play("A", "auto")
    small_world.let_computer_play()
    assert (game.state()["round"], game.state()["to_move"]) == (2, "A")


@pytest.mark.parametrize(("deadline", "days"), [("", 30), ("2022-05-19T12:00Z", 60)])
def test_it_ends_at_the_deadline_or_after_thirty_days(small_world, deadline, days):
    game = all_away(small_world, deadline=deadline)
    small_world.run(days=days - 10, seconds=-1)
    assert game.state()["status"] == "playing"
    small_world.run(seconds=1)
    assert [seat["turns"] for seat in game.state()["seats"]] == [1, 1]
    assert game.state()["status"] == "finished"


def test_it_ends_at_the_deadline_also_in_a_round_that_is_the_last_anyway(small_world):
    game = all_away(small_world, deadline="2022-04-01T12:00Z", round_limit=1)
    assert game.state()["status"] == "playing"
    small_world.run(days=2)
    assert game.state()["status"] == "finished"


def test_it_stops_waiting_when_nobody_can_return(small_world):
    game = all_away(small_world)
    game.decide("A", "resign")
    personal_data.erase(small_world.site, small_world.person(address("B")))
    small_world.let_computer_play()
    assert game.state()["status"] == "finished"


def test_a_game_of_computers_does_not_wait(small_world):
    game = small_world.new_game(players=[Guest(computer="easy")] * 2)
    small_world.let_computer_play()
    assert game.state()["status"] == "finished"


def test_a_resigned_seat_can_go_to_a_substitute(world):
    game = world.new_game(seats="AB", round_limit=1)
    game.decide("B", "resign")
    master = Master(game)
    master.rule("person?seat=B", name="Els", email=address("E"))
    assert "Has resigned" not in text(master.desk())
    game.play("A", "auto")
    world.let_computer_play()
    assert [place["rank"] for place in game.play("E", "auto")["result"]] == [1, 1]


def test_a_longer_holiday_does_not_undo_a_return(small_world):
    game = small_world.new_game(seats="AB")
    holiday(small_world, "B", meanwhile="computer")
    game.decide("B", "return")
    small_world.wait(hours=1)
    page = holiday(small_world, "B", "3 april", meanwhile="computer")
    assert (game.state()["computer"], "You are back at this table" in text(page)) == ({}, True)


def test_a_later_holiday_does_not_end_the_present_one(small_world):
    game = small_world.new_game(seats="AB")
    holiday(small_world, "B")
    page = holiday(small_world, "B", "17 juli", **{"from": "3 juli"})
    assert ("one holiday at a time" in text(page), game.log()) == (True, ["away"])


def test_a_holiday_replaces_an_absence_unless_that_lasts_longer(small_world):
    undated, longer = (small_world.new_game(seats="AB") for _ in range(2))
    undated.decide("B", "away")
    longer.rule("away", "B", when="30 april")
    holiday(small_world, "B", meanwhile="computer", level="strong")
    assert undated.state()["computer"] == {"B": "strong"}
    assert longer.state()["away_until"] == {"B": "2022-04-30T22:00:00Z"}


def test_a_game_without_a_deadline_waits_for_an_announced_return(small_world):
    game = small_world.new_game(seats="AB")
    for seat in "BA":
        holiday(small_world, seat, "25 april", meanwhile="computer")
    assert "If nobody is back by Tuesday 26 April" in plain_text(small_world.mails_to("A")[-1])
    small_world.run(days=37)
    assert (game.state()["computer"], game.state()["last_round"]) == ({}, False)


def test_waiting_for_everyone_costs_nobody_time(small_world):
    game = small_world.new_game(seats="AB")
    game.pass_turns(1)
    for seat in "AB":
        game.decide(seat, "away")
    small_world.run(days=10)
    game.rule("rewind")
    assert small_world.sql("SELECT sum(seconds_used) FROM seats") == [(0,)]


def test_a_resigned_seat_does_not_go_back_to_who_resigned(small_world):
    game = small_world.new_game(seats="AB")
    game.decide("B", "resign")
    with pytest.raises(Conflict, match="final"):
        game.rule("person", "B", name="Bert", email=address("B"))


def test_a_return_that_is_called_off_leaves_the_others_time(small_world):
    game = small_world.new_game(seats="AB")
    game.decide("B", "away")
    holiday(small_world, "A", "20 juli", meanwhile="computer")
    small_world.run(days=40)
    assert game.decide("A", "resign").json()["idle_until"] == "2022-05-29T12:00:00Z"


def test_a_return_holds_through_a_later_absence(small_world):
    game = small_world.new_game(seats="AB")
    holiday(small_world, "B", meanwhile="computer")
    game.decide("B", "return")
    game.rule("away", "B", when="over 1 uur")
    small_world.run(hours=2)
    assert game.log() == ["away", "returned", "away", "returned"]
