"""The pages around the table, in a game that can wait for no seat at all."""

import pytest

from app.engine.refusals import Refusal
from tests.kinds.playing import page, shown
from tests.refereed.quiz import Quiz


@pytest.fixture
def quiz(reply_world):
    quiz = Quiz(reply_world)
    quiz.round()
    return quiz


def test_every_tab_opens(quiz):
    tabs = ("/log", "/clocks", "/seat", "/take-back", "/recap", "/replay", "/posts")
    assert {page(quiz, "A", tab).status_code for tab in tabs} == {200}


def test_it_cannot_be_rewound(quiz):
    with pytest.raises(Refusal, match="no turn can be taken back"):
        quiz.rule("rewind")


def test_the_computer_gets_no_seat(quiz):
    with pytest.raises(Refusal, match="computer cannot play"):
        quiz.rule("computer", "B")


def test_the_terms_name_no_computer(quiz):
    assert "After 2 times in a row, nobody waits for you" in shown(quiz, "A", "/clocks")
