"""Answering by mail."""

import pytest

from tests.world import MASTER


@pytest.fixture
def mail(quiz):
    quiz.ask()
    return quiz.mail_to("A")


def own(quiz):
    return quiz.latest("A")["answers"].get("A")


@pytest.mark.parametrize(
    "text",
    ["auto", "ja", "help", "undo", "pass", "answer", "1. Lima\n2. Quito\n\nGroetjes", "x" * 2000],
    ids=lambda text: text[:8],
)
def test_the_whole_text_is_the_answer(quiz, mail, text):
    assert "Your answer is in." in quiz.reply(mail, text)
    assert own(quiz) == text


@pytest.mark.parametrize("added", ["\n\nVerstuurd vanaf mijn iPhone", "\n-- \nAn Peeters\nGent"])
def test_a_signature_is_left_out(quiz, mail, added):
    quiz.reply(mail, f"Lima{added}")
    assert own(quiz) == "Lima"


def test_each_reply_replaces_the_last(quiz, mail):
    for text in ("Lima", "Quito", "Lima", "LIMA"):
        assert f"“{text}”" in quiz.reply(mail, text)
        assert own(quiz) == text


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "no text of your own"),
        ("x" * 2001, "at most 2000 characters"),
        ("x" * 5000, "at most 2000 characters"),
        ("Lima\nAlleen voor jou: wolf", "Our own mail"),
        ("https://scan.example/?u=%2Fplay%2Fabcdefghijklmnop.A.k.sig", "private link"),
        ("Verstuurd vanaf mijn iPhone", "no text of your own"),
        ("See https://example.org/play/abcdefghijklmnop.A.k.\nsig/turn", "private link"),
        ("I am out of the office until Monday.", "out-of-office"),
    ],
    ids=lambda text: text[:8],
)
def test_a_bad_reply_leaves_the_answer(quiz, mail, text, why):
    quiz.reply(mail, "Lima")
    assert why in quiz.reply(mail, text)
    assert own(quiz) == "Lima"


def test_a_reply_to_an_earlier_question_is_not_taken(quiz, mail):
    quiz.answer(A="1", B="2", C="3")
    quiz.ask("And of Chile?")
    assert "before this question" in quiz.reply(mail, "Lima")
    quiz.reply(quiz.mail_to("A"), "Santiago")
    assert own(quiz) == "Santiago"


def test_a_reply_after_the_close_is_not_taken(quiz, mail):
    quiz.answer(A="1", B="2", C="3")
    assert "No question is open" in quiz.reply(mail, "Lima")


def test_a_roll_does_not_make_a_reply_stale(quiz, mail):
    quiz.do("roll", dice="d6")
    assert "Your answer is in." in quiz.reply(mail, "Lima")


def test_a_reply_without_our_address_is_not_taken(quiz, mail):
    receipt = quiz.reply(mail, "Lima", To="play@example.org", In_Reply_To=mail["Message-ID"])
    assert ("not taken" in receipt, own(quiz)) == (True, None)


def test_coming_back_is_no_answer(quiz, mail):
    quiz.rule("away", "A", when="in 5 days")
    quiz.world.deliver()
    assert "An is back." in quiz.reply(mail, "I am back")
    assert own(quiz) is None


def test_the_masters_mail_takes_no_reply(quiz):
    assert quiz.mail_to(MASTER)["Reply-To"] is None
