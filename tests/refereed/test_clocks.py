"""Time-outs, the deadline, and the wait for the game master."""

from datetime import timedelta

import pytest

from tests.refereed.quiz import Quiz
from tests.web.forms import text
from tests.world import MASTER, plain_text


@pytest.fixture
def quiz(small_world):
    return Quiz(small_world, turn_limit=timedelta(hours=4), deadline="in 10 hours")


def subjects(world, email=MASTER):
    return [mail["Subject"] for mail in world.deliver() if email in mail["To"]]


def test_a_time_out_is_no_answer(quiz):
    quiz.ask()
    quiz.answer(A="Lima", B="Quito")
    quiz.world.run(hours=4)
    assert quiz.latest()["answers"] == {"A": "Lima", "B": "Quito", "C": None}
    assert "no answer to question 1" in plain_text(quiz.mail_to("C"))


def test_the_master_is_mailed_the_answers(quiz):
    quiz.round()
    mail = quiz.mail_to(MASTER)
    assert mail["Subject"].startswith("The answers are in")
    assert "Bert: “Guess of B”" in plain_text(mail)


def test_only_the_master_is_reminded(quiz):
    quiz.round()
    quiz.world.run(hours=3)
    [mail] = quiz.world.deliver()
    assert (MASTER in mail["To"], "waiting for you" in mail["Subject"]) == (True, True)


def test_reminders_grow_rarer(small_world):
    Quiz(small_world, turn_limit=timedelta(days=1))
    small_world.deliver()
    days = []
    for day in range(1, 20):
        small_world.run(days=1)
        days += [day] * len(subjects(small_world))
    assert days == [1, 2, 4, 8, 16]


def test_my_games_lists_it_as_waiting(quiz):
    assert "Waiting for you Refereed game" in text(quiz.world.signed_in(MASTER).get("/"))


def test_no_question_after_the_deadline(quiz):
    quiz.round()
    quiz.world.wait(hours=10)
    assert "After the deadline" in quiz.request("ask", text="One more?").text


def test_points_after_the_deadline_end_the_game(quiz):
    quiz.world.run(hours=9)
    quiz.ask()
    quiz.world.run(hours=2)
    quiz.answer(A="1", B="2", C="3")
    assert quiz.do("score", scores={"B": 1})["status"] == "finished"


def test_an_absent_master_ends_the_game(world):
    quiz = Quiz(world, turn_limit=timedelta(hours=4), deadline="in 10 hours")
    quiz.round()
    quiz.do("score", scores={"B": 2})
    world.run(hours=17, minutes=59)
    assert quiz.state()["status"] == "playing"
    world.run(minutes=1)
    assert [each["rank"] for each in quiz.state()["result"]] == [2, 1, 2]
    assert quiz.mail_to(MASTER)["Subject"].startswith("The game has ended without you")


def test_the_masters_time_starts_when_the_round_closes(quiz):
    quiz.world.run(hours=9)
    quiz.ask()
    quiz.world.run(hours=4)
    quiz.world.run(hours=7)
    assert quiz.state()["status"] == "playing"


def test_an_outage_is_not_held_against_the_master(quiz):
    quiz.round()
    quiz.world.run(hours=11)
    quiz.world.be_down(hours=20)
    quiz.world.sweep()
    assert quiz.state()["status"] == "playing"
    quiz.world.run(hours=7)
    assert quiz.state()["status"] == "finished"


def test_a_pause_stops_the_masters_time(quiz):
    quiz.round()
    quiz.rule("pause", when="in 30 hours")
    quiz.world.run(hours=30)
    quiz.world.run(hours=7)
    assert quiz.state()["status"] == "playing"


def test_the_computer_passes_for_an_absent_player(quiz):
    quiz.rule("away", "C", when="in 5 hours", meanwhile="computer")
    quiz.ask()
    quiz.world.let_computer_play()
    assert quiz.state()["awaited"] == ["A", "B"]


def test_points_and_a_question_make_one_mail(quiz):
    quiz.round()
    quiz.world.deliver()
    quiz.do("score", scores={"A": 1}, comment="It is Lima")
    quiz.ask("And of Chile?")
    [mail] = quiz.world.mails_to("A")
    assert all(part in plain_text(mail) for part in ("And of Chile?", "It is Lima", "An (+1)"))
