"""A game that orders its own turns, puts seats out, and lets the lowest win."""

import re
from datetime import timedelta

import pytest

from app.engine.refusals import Refusal
from app.rendering.pace import pace_of
from app.service.table import own_seat, take_backs
from app.service.table.looking import look
from tests.kinds.playing import last_mail, page, play, shown, soak_c
from tests.web.at_desk import Master
from tests.web.forms import text
from tests.world import address


def turn_mails(game, seat):
    mails = game.world.mails_to(seat)
    return [mail for mail in mails if mail["Subject"].startswith("Your turn")]


def test_two_turns_in_a_row_get_a_mail_each(snowballs):
    play(snowballs, "throw B")
    first = turn_mails(snowballs, "B")
    play(snowballs, "stand")
    assert len(first + turn_mails(snowballs, "B")) == 2


def test_a_joint_reaction_is_hidden(snowballs):
    play(snowballs, "volley", "duck")
    assert "Bert ducks" not in shown(snowballs, "C", "/log")


def test_a_joint_reaction_hints_at_the_seal(snowballs):
    play(snowballs, "volley")
    assert "Nobody sees it until everyone has played." in shown(snowballs, "C")


def test_a_joint_turn_s_post_names_its_players(snowballs):
    play(snowballs, "volley", "duck", "stand")
    assert "Round 1: Bert and Carla" in shown(snowballs, "A", "/posts")


def test_a_gain_is_told_once(snowballs):
    play(snowballs, "throw B", "stand", "rest", "rest")
    assert "Bert is hit. Bert +1 rests." in shown(snowballs, "A")


def test_the_lowest_wears_the_crown(snowballs):
    play(snowballs, "volley", "stand", "stand")
    assert re.findall(r"(\w+) \d leads", shown(snowballs, "A")) == ["An"]


def test_the_welcome_promises_no_time(reply_world):
    game = reply_world.new_game("snowballs", "ABC", welcomes=True)
    assert "You get a mail when it is your turn." in last_mail(game, "C")


def test_the_last_round_has_the_game_s_rule(snowballs):
    play(snowballs, "rest")
    snowballs.rule("last-round")
    mail = last_mail(snowballs, "A")
    assert "Snowballs that are in the air still land." in mail
    assert "You get a mail if the game gives you another turn." in mail


def test_a_plan_is_refused(snowballs):
    assert "cannot be planned" in snowballs.plan("B", "rest").json()["detail"]


def test_a_fast_game_s_pace_is_worked_out_by_rounds(reply_world):
    game = reply_world.new_game("snowballs", "AB", deadline="in 300 days")
    play(game, "rest", "rest")
    seen = look(reply_world.site, game.id, game.visitor("A"))
    pace = pace_of(seen.game, seen.seat_view, reply_world.clock(), timedelta())
    assert "plenty of time" in str(pace)


def test_a_desk_form_does_not_play_the_next_turn(snowballs):
    own_seat.let_master_move(snowballs.world.site, snowballs.id, snowballs.visitor("B"), True)
    play(snowballs, "throw B")
    version = snowballs.state()["version"]
    play(snowballs, "stand")
    with pytest.raises(Refusal, match="moved on"):
        snowballs.rule("move", "B", moves="auto", round=1, version=version)


def test_resigning_says_what_it_does(snowballs):
    assert "You get no more turns, and you rank last." in shown(snowballs, "B", "/seat")
    snowballs.decide("B", "resign")
    assert "the seat gets no more turns" in shown(snowballs, "A", "/log")


def test_resigning_on_turn_does_not_hold_the_game_up(snowballs):
    snowballs.decide("A", "resign")
    snowballs.world.let_computer_play()
    assert "A" not in snowballs.state()["awaited"]


@pytest.fixture
def without_c(snowballs):
    soak_c(snowballs)
    return snowballs


def test_a_seat_is_shown_as_out(without_c):
    assert 'class="seat-C is-out"' in page(without_c, "A").text
    assert "Carla 3 (out)" in last_mail(without_c, "B")
    assert "Out of the game" in text(Master(without_c).desk())


def test_a_seat_that_is_out_has_nothing_to_decide(without_c):
    said = shown(without_c, "C", "/seat")
    assert "You are out of the game" in said
    assert "Resign" not in said


def test_a_seat_that_is_out_is_promised_no_turn(without_c):
    without_c.rule("last-round")
    assert "You are out of the game, and get no more turns." in last_mail(without_c, "C")


def test_a_seat_that_is_out_has_no_substitute(without_c):
    with pytest.raises(Refusal, match="out of the game"):
        without_c.rule("person", "C", name="Els", email=address("E"))


def test_a_take_back_does_not_wait_for_who_is_out(without_c):
    play(without_c, "rest")
    site, version = without_c.world.site, without_c.state("B")["version"]
    take_backs.ask(site, without_c.id, without_c.visitor("B"), version)
    assert look(site, without_c.id, without_c.visitor("B")).to_answer == ["A"]


def test_a_rewind_brings_a_seat_back(without_c):
    without_c.rule("rewind")
    assert without_c.state()["awaited"] == ["C"]


def test_the_game_waits_if_all_who_are_in_are_away(without_c):
    for seat in "AB":
        own_seat.go_away(without_c.world.site, without_c.id, without_c.visitor(seat), "")
    assert "Everyone is away, so the game waits." in shown(without_c, "C")


def test_a_seat_that_is_out_is_told(without_c):
    assert "You are out of the game" in shown(without_c, "C")
    assert "You are out of the game" in last_mail(without_c, "C")


def test_no_turn_is_called_the_last(snowballs):
    snowballs.rule("last-round")
    play(snowballs, "rest")
    assert "your last turn" not in shown(snowballs, "B") + last_mail(snowballs, "B")


def test_what_is_done_to_the_reader_is_told_once(snowballs):
    play(snowballs, "throw B")
    assert shown(snowballs, "B").count("throws at Bert") == 1


def test_a_seat_that_is_out_cannot_resign(without_c):
    with pytest.raises(Refusal, match="out of the game"):
        own_seat.resign(without_c.world.site, without_c.id, without_c.visitor("C"))
