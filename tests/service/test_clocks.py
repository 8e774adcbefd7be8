from datetime import timedelta

from tests.world import address, plain_text

DEADLINE = "2022-03-21T12:00:00+00:00"


def turns(state):
    return [seat["turns"] for seat in state["seats"]]


def test_the_deadline_passes_with_no_request_and_all_are_told_who_still_has_a_turn(world):
    game = world.new_game(deadline=DEADLINE)
    game.pass_turns(2)
    world.deliver()
    world.pass_until(DEADLINE)
    world.sweep()
    mails = {mail["To"].addresses[0].addr_spec: plain_text(mail) for mail in world.deliver()}
    assert sorted(mails) == [address(seat) for seat in "ABCD"]
    assert all("Still to play: Carla and Dirk." in text for text in mails.values())
    assert "You have played your last turn." in mails[address("B")]
    assert "You still have a turn." in mails[address("D")]


def test_when_the_deadline_passes_while_b_eats_the_round_is_finished_and_no_more(world):
    game = world.new_game(deadline=DEADLINE)
    game.pass_turns(5)
    eating = game.play("B", "eat")
    world.pass_until(DEADLINE)
    world.sweep()
    assert game.send("B", "auto", version=eating["version"]).json()["to_move"] == "C"
    assert game.play("C", "auto")["to_move"] == "D"
    state = game.play("D", "auto")
    assert (state["status"], state["to_move"], turns(state)) == ("finished", None, [2, 2, 2, 2])
    assert sum(place["points"] for place in state["result"]) == 10
    assert game.send("A", "auto").status_code == 409


def test_a_round_counts_as_begun_once_its_first_seat_is_on_turn(world):
    game = world.new_game(deadline=DEADLINE)
    game.pass_turns(4)
    world.pass_until(DEADLINE)
    assert turns(game.finish()) == [2, 2, 2, 2]


def test_a_late_scheduler_does_not_give_an_extra_round(world):
    game = world.new_game(deadline=DEADLINE)
    game.pass_turns(3)
    world.pass_until(DEADLINE)
    assert game.play("D", "auto")["status"] == "finished"


def test_a_brussels_deadline_after_the_clock_change_falls_at_18_utc(world):
    game = world.new_game(deadline="zaterdag 2 april 20u", turn_limit=timedelta(days=30))
    assert game.state()["deadline"] == "2022-04-02T18:00:00Z"
    world.pass_until("2022-04-02T17:59:59Z")
    world.sweep()
    assert not game.state()["last_round"]
    world.pass_time(seconds=1)
    world.sweep()
    assert game.state()["last_round"]


def test_a_24_hour_turn_across_the_clock_change_lasts_24_hours(world):
    world.pass_until("2022-03-26T20:00+01:00")
    game = world.new_game(turn_limit=timedelta(hours=24))
    assert game.state()["turn_due"] == "2022-03-27T19:00:00Z"
    assert "until Sunday 27 March at 21:00" in plain_text(world.deliver()[0])


def test_a_player_who_overruns_48_hours_gets_the_cautious_turn(world):
    game = world.new_game()
    world.wait(hours=48, seconds=-1)
    world.sweep()
    assert game.log() == []
    world.wait(seconds=1)
    world.sweep()
    assert game.log() == ["timeout", "eat", "feed A1", "end"]
    assert "An ran out of time" in plain_text(world.deliver()[0])


def test_the_next_seat_gets_its_whole_time_however_late_the_sweep(world):
    game = world.new_game()
    world.wait(days=30)
    world.sweep()
    assert (game.state()["to_move"], game.state()["turn_due"]) == ("B", "2022-04-21T12:00:00Z")


def test_a_move_after_its_time_is_refused_and_the_time_out_stands(world):
    game = world.new_game()
    world.wait(hours=49)
    assert game.send("A", "eat").status_code == 409
    assert game.log()[0] == "timeout"


def test_what_is_overdue_is_entered_in_the_order_that_it_fell_due(world):
    game = world.new_game(seats="AB", deadline="2022-03-22T13:00Z")
    game.pass_turns(1)
    world.wait(days=3)
    world.sweep()
    assert [entry for entry in game.log() if entry in ("timeout", "deadline")] == [
        "timeout",
        "deadline",
    ]
    assert turns(game.finish()) == [2, 2]


def test_a_game_in_which_nobody_answers_ends_with_equal_turns(world):
    game = world.new_game(deadline="over 9 dagen")
    for _ in range(8):
        world.wait(hours=48)
        world.sweep()
    state = game.state()
    assert (state["status"], turns(state)) == ("finished", [2, 2, 2, 2])
    booked = world.sql("SELECT points FROM seats ORDER BY seat")
    assert [points for (points,) in booked] == [place["points"] for place in state["result"]]


def test_a_late_sweep_times_out_nobody_who_was_not_told(small_world):
    game = small_world.new_game(
        seats="AB", turn_limit=timedelta(hours=1), deadline="in 150 minutes"
    )
    small_world.wait(minutes=160)
    small_world.sweep()
    state = game.state()
    assert game.log().count("timeout") == 1
    assert (state["to_move"], state["turn_due"]) == ("B", "2022-03-20T15:40:00Z")
    assert turns(game.finish()) == [1, 1]
