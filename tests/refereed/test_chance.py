"""Dice, shuffled lists, and checking a record."""

import hmac
import json

import pytest

from app.engine.refusals import Refusal
from app.games.refereed.chance import read_dice
from app.records.reading import read_record
from app.records.verifying import verify
from tests.released.release import run
from tests.world import plain_text


def test_dice_follow_from_the_secret(quiz):
    keys = [hmac.digest(bytes(32), f"die:{n}".encode(), "sha256") for n in range(3)]
    one, two, three = (int.from_bytes(key) for key in keys)
    quiz.do("roll", dice="2d6")
    draws = quiz.do("roll", dice="d20+3")["view"]["draws"]
    assert draws[0]["faces"] == [one % 6 + 1, two % 6 + 1]
    assert draws[1]["total"] == three % 20 + 4


def test_a_list_follows_from_the_secret(quiz):
    items = list("pqrstuv")
    keys = [hmac.digest(bytes(32), f"list:0:{n}".encode(), "sha256") for n in range(7)]
    [draw] = quiz.do("shuffle", items=items)["view"]["draws"]
    assert draw["items"] == [item for _key, item in sorted(zip(keys, items, strict=True))]


@pytest.mark.parametrize("typed", ["2d6", " 2D6 ", "2 d 6", "2x d6", "2d6.", "２ｄ６", "2d6+0"])
def test_dice_as_people_type_them(typed):
    assert str(read_dice(typed)) == "2d6"


@pytest.mark.parametrize("typed", ["", "6", "0d6", "101d6", "2d1", "2d6 or so", "d" + "9" * 50])
def test_bad_dice_are_refused(quiz, typed):
    assert quiz.request("roll", dice=typed).status_code == 422


@pytest.mark.parametrize("typed", ["a\r\n\r\nb \nc", "a, b, c", "a; b; c;"])
def test_lists_as_people_type_them(quiz, typed):
    [draw] = quiz.do("shuffle", items=typed)["view"]["draws"]
    assert sorted(draw["items"]) == ["a", "b", "c"]


def test_a_retry_rolls_once(quiz):
    for _try in range(2):
        draws = quiz.do("roll", dice="d6", headers={"Idempotency-Key": "1"})["view"]["draws"]
    assert len(draws) == 1


def test_a_roll_leaves_an_answer_in_place(quiz):
    quiz.ask()
    quiz.answer(A="Lima")
    quiz.do("roll", dice="d6", seat="a", reason="Your speed")
    view = quiz.view("A")
    assert (view["rounds"][0]["answers"], view["draws"][0]["reason"]) == (
        {"A": "Lima"},
        "Your speed",
    )
    assert f"Your speed: {view['draws'][0]['total']}" in plain_text(quiz.mail_to("A"))


@pytest.fixture
def record(quiz):
    quiz.do("roll", dice="3d6", seat="B")
    quiz.round(messages={"A": "You are the wolf"})
    quiz.do("shuffle", items=["red", "green", "blue"])
    quiz.do("score", scores={"A": 1}, last=True)
    return quiz.record()


def test_the_record_verifies(record, tmp_path):
    (tmp_path / "record.json").write_text(json.dumps(record))
    assert run("verify", tmp_path / "record.json").exit_code == 0
    assert "Guess of B" in run("replay", "--json", tmp_path / "record.json").output


def facts_of(record, event):
    return next(each["facts"] for each in record["entries"] if each.get("event") == event)


@pytest.mark.parametrize(
    ("forge", "why"),
    [
        (lambda r: facts_of(r, "rolled")["faces"].append(6), "not the dice"),
        (lambda r: facts_of(r, "shuffled")["order"].reverse(), "not the order"),
        (lambda r: facts_of(r, "scored")["scores"].update(B=5), "result is wrong"),
        (lambda r: facts_of(r, "asked").update(text=7), "facts are not"),
        (lambda r: next(iter(r["texts"].values())).update(salt="0" * 32 + ":No"), "salt"),
        (lambda r: next(iter(r["texts"].values())).update(text="Other"), "does not fit"),
    ],
)
def test_a_forged_record_is_refused(record, forge, why):
    forge(record)
    with pytest.raises(Refusal, match=why):
        verify(read_record(json.dumps(record).encode()))
