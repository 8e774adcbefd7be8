from contextlib import closing

import pytest

from app.computer.process import ComputerProcess
from app.computer.thinking import think
from app.games import GAMES
from app.records.format import Record
from app.records.verifying import verify
from app.service.refusals import TooOften
from app.service.starting.creation import create_practice_game
from app.service.starting.new_games import Guest
from app.service.table import own_seat
from app.service.visitors import Visitor
from tests.world import MASTER, SELF_RUNNING, Table, address, links, plain_text


def easily(question):
    return think(question._replace(level="easy"))


@pytest.mark.parametrize("name", SELF_RUNNING)
def test_a_game_in_which_nobody_ever_answers_ends_by_itself(world, name):
    game = world.new_game(name)
    for _ in range(8):
        world.deliver()
        world.run(hours=48)
    world.run(days=30)
    state = game.state()
    assert (state["status"], game.log().count("timeout")) == ("finished", 8)
    assert name != "evolution" or len({seat["turns"] for seat in state["seats"]}) == 1
    assert sum("The result" in mail["Subject"] for mail in world.deliver()) == 4


def test_the_computer_stands_in_after_two_missed_turns_until_the_player_returns(small_world):
    game = small_world.new_game(seats="AB")
    for _ in range(2):
        assert game.state()["computer"] == {}
        game.play("A", "auto")
        small_world.run(hours=48)
    told = {mail["To"].addresses[0].addr_spec: mail for mail in small_world.deliver()}
    for email in (address("B"), MASTER):
        assert "Bert missed 2 turns in a row" in plain_text(told[email])
    game.play("A", "auto")
    assert small_world.deliver() == []
    small_world.let_computer_play()
    assert game.state()["to_move"] == "A"
    assert game.decide("B", "return").json()["computer"] == {}
    game.play("A", "auto")
    small_world.run(hours=48)
    assert (game.state()["computer"], game.log().count("timeout")) == ({}, 3)


def test_keeping_all_cards_on_purpose_is_no_missed_turn(small_world):
    game = small_world.new_game(seats="AB")
    for _ in range(2):
        small_world.run(hours=48)
        game.pass_turns(3)
    assert game.state()["computer"] == {}


def test_an_announced_absence_ends_by_itself(small_world):
    game = small_world.new_game(seats="AB")
    bert = Visitor(small_world.person(address("B")))
    for _ in range(2):
        own_seat.go_away(small_world.site, game.id, bert, "morgen 20u")
    assert (game.state()["computer"], game.log()) == ({"B": "easy"}, ["away"])
    small_world.pass_until("2022-03-21T19:00Z")
    small_world.sweep()
    assert (game.state()["computer"], game.log()) == ({}, ["away", "returned"])


def test_leaving_and_returning_does_not_wind_up_the_clock(small_world):
    game = small_world.new_game()
    due = game.state()["turn_due"]
    small_world.wait(hours=40)
    game.decide("A", "away")
    assert game.decide("A", "return").json()["turn_due"] == due
    assert sum("Your turn" in mail["Subject"] for mail in small_world.deliver()) == 1


def test_a_resigned_last_seat_is_played_on_ranks_last_and_the_game_ends_once(world):
    game = world.new_game(seats="ABC", deadline="over 1 uur", options={"deck": _SMALL_DECK})
    for _ in range(2):
        assert game.decide("C", "resign").status_code == 200
    world.pass_time(hours=1)
    game.pass_turns(2)
    assert game.send("C", "auto").status_code == game.decide("C", "return").status_code == 409
    world.let_computer_play()
    world.run(hours=48)
    state = game.state()
    assert [seat["turns"] for seat in state["seats"]] == [1, 1, 1]
    assert state["result"][2]["score"] >= state["result"][0]["score"]
    assert world.sql("SELECT rank, points FROM seats WHERE seat = 'C'") == [(3, 1)]
    assert world.sql("SELECT count(*) FROM outbox WHERE kind = 'result'") == [(3,)]
    record = world.api.get(f"{game.path}/record", headers=world.auth(MASTER)).json()
    assert verify(Record.model_validate(record)).turns.resigned == ("C",)


_SMALL_DECK = dict.fromkeys(GAMES["evolution"].options[0].read(None), 2)


def test_deck_deadline_and_a_time_out_of_the_last_seat_in_one_round_end_the_game_once(world):
    game = world.new_game(seats="AB", deadline="over 1 uur", options={"deck": _SMALL_DECK})
    game.pass_turns(5)
    assert game.state()["last_round"]
    for _ in range(2):
        world.run(hours=48)
    assert [seat["turns"] for seat in game.state()["seats"]] == [3, 3]
    assert world.sql("SELECT sum(points) FROM seats") == [(3,)]
    assert world.sql("SELECT count(*) FROM outbox WHERE kind = 'result'") == [(2,)]


def test_the_computer_thinks_without_the_lock_and_yields_to_a_player_who_is_back(world):
    game = world.new_game(seats="AB")
    game.decide("A", "away")

    def thinking_while_an_returns(question):
        assert [player.hand is None for player in question.view.players] == [False, True]
        game.play("A", "eat")
        return ["auto"]

    world.let_computer_play(thinking_while_an_returns)
    assert game.log() == ["away", "returned", "eat"]


def test_a_computer_that_fails_plays_cautiously_and_logs_no_card(small_world, caplog):
    players = [Guest(computer="strong"), Guest("Bert", address("B"))]
    game = small_world.new_game(players=players)
    small_world.let_computer_play(lambda question: {}[question.view.own.hand])
    assert game.state()["to_move"] == "B"
    assert "failed in game" in caplog.text
    assert "('" not in caplog.text


def test_strong_thinks_in_another_process(small_world, caplog):
    game = small_world.new_game(players=[Guest(computer="strong"), Guest("Bert", address("B"))])
    with closing(ComputerProcess()) as process:
        small_world.let_computer_play(process.think)
    assert (game.state()["to_move"], caplog.text) == ("B", "")


def test_a_practice_game_sends_no_mail_and_is_rate_limited(small_world):
    an = small_world.person(address("A"))
    game = Table(
        small_world, create_practice_game(small_world.site, an, "dam", "strong", "nl").game.id
    )
    small_world.let_computer_play(easily)
    while game.state()["to_move"]:
        game.play("A", "auto")
        small_world.let_computer_play(easily)
    assert small_world.sql("SELECT * FROM outbox") == []
    with pytest.raises(TooOften):
        for _ in range(10):
            create_practice_game(small_world.site, an, "dam", "easy", "nl")


def test_a_player_can_revoke_their_own_links(small_world):
    game = small_world.new_game()
    old = links(small_world.deliver()[0])[0]
    small_world.sql("UPDATE people SET wants_mail = false")
    own_seat.revoke_links(small_world.site, game.id, Visitor(small_world.person(address("A"))))
    new = links(small_world.deliver()[0])[0]
    assert [small_world.client().get(link).status_code for link in (old, new)] == [403, 200]


def test_the_computer_is_not_timed_out_by_an_outage(small_world):
    game = small_world.new_game(players=[Guest(computer="easy"), Guest("Bert", address("B"))])
    small_world.be_down(days=3)
    small_world.sweep()
    assert game.log() == []
