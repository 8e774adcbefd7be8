"""Who can read what, by every page, mail, API answer and error."""

import json

import pytest

from app.records.reading import read_record
from app.records.verifying import verify
from app.service.accounts import personal_data
from app.service.incoming.replies import receive
from tests.leagues.club import send
from tests.mail.replying import reply
from tests.refereed.quiz import Quiz
from tests.world import MASTER, address, html, links, plain_text

SECRET = "zanzibar"
STRANGER = "stranger@example.org"
PAGES = ["", "/log", "/recap", "/rules", "/clocks", "/talk", "/seat", "/posts", "/record", "/plan"]
PAGES += [f"/replay?step={step}" for step in range(5)]
PAGES += ["/desk", "/desk/move?seat=A", "/desk/rewind", "/take-back", "/pulse"]
PEOPLE = {"A": address("A"), "B": address("B"), "master": MASTER, "stranger": STRANGER}


def all_that_reaches(quiz, email):
    world, headers = quiz.world, quiz.world.auth(email)
    world.deliver()
    client = world.signed_in(email)
    answers = [client.get(quiz.page + path) for path in PAGES]
    answers += [client.get("/"), client.get("/desk")]
    answers += [world.api.get(quiz.path + p, headers=headers) for p in ("", "/posts", "/record")]
    version = answers[-3].json()["version"]
    for move in ("nonsense", "undo undo", "answer"):
        body = {"version": version, "moves": [move]}
        answers.append(world.api.post(f"{quiz.path}/moves", json=body, headers=headers))
    answers.append(quiz.request("score", by=email, scores={"Z": 1}))
    assert all(each.status_code < 500 for each in answers)
    mails = [f"{m['Subject']} {plain_text(m)} {html(m)}" for m in world.smtp.to(email)]
    own_data = json.dumps(personal_data.download(world.site, world.person(email)), default=str)
    return " ".join([*(each.text for each in answers), *mails, own_data])


def readers(quiz):
    return {who for who, email in PEOPLE.items() if SECRET in all_that_reaches(quiz, email)}


def test_a_sealed_answer_reaches_only_its_author(quiz):
    quiz.ask()
    quiz.reply(quiz.mail_to("A"), SECRET)
    quiz.do("roll", dice="d6", seat="B")
    quiz.do("reword", text="Which island?")
    quiz.reply(quiz.mail_to("B"), "Madagascar")
    assert readers(quiz) == {"A"}
    quiz.answer(C="Crete")
    assert readers(quiz) == set(PEOPLE)


def test_a_cancelled_game_opens_no_answer(quiz):
    quiz.ask()
    quiz.answer(A=SECRET)
    quiz.rule("cancel")
    assert readers(quiz) == {"A"}


def test_a_replaced_answer_is_never_shown(quiz):
    quiz.ask()
    quiz.answer(A=SECRET)
    quiz.answer(A="Lima", B="Lima", C="Lima")
    quiz.do("score", last=True)
    assert readers(quiz) == {"A"}


@pytest.mark.parametrize("where", ["answer", "message", "list", "reason"])
def test_private_words_stay_private_after_the_game(quiz, where):
    quiz.ask(private=True, messages={"A": SECRET if where == "message" else "Hello"})
    quiz.do("shuffle", seat="A", items=["Crete", SECRET if where == "list" else "Malta"])
    quiz.do("roll", seat="A", dice="d6", reason=SECRET if where == "reason" else "Speed")
    quiz.answer(A=SECRET if where == "answer" else "Lima", B="Lima", C="Lima")
    quiz.do("score", last=True)
    assert readers(quiz) == {"A", "master"}


def test_a_private_roll_is_hidden_until_the_end(quiz):
    quiz.round()
    total = str(quiz.do("roll", dice="100d1000000", seat="A")["view"]["draws"][0]["total"])
    assert total not in all_that_reaches(quiz, address("B"))
    quiz.do("score", last=True)
    assert str(quiz.view("B")["draws"][0]["total"]) == total


def test_nobody_can_answer_with_a_hash(quiz):
    quiz.ask()
    quiz.answer(A=SECRET)
    quiz.answer(B=quiz.log()[-1].removeprefix("answer "))
    assert SECRET not in json.dumps(quiz.state("B"))


def test_the_log_holds_no_words(quiz):
    quiz.ask(SECRET, messages={"A": SECRET}, reason=SECRET)
    receive(quiz.world.site, reply(quiz.mail_to("A"), SECRET))
    quiz.answer(B=SECRET, C=SECRET)
    quiz.do("shuffle", items=[SECRET, SECRET])
    quiz.do("score", comment=SECRET)
    for table in ("entries", "outbox", "games", "rulings"):
        assert SECRET not in str(quiz.world.sql(f"SELECT * FROM {table}"))
    assert len({move for move in quiz.log() if move.startswith("answer")}) == 3


def test_erasure_takes_the_words_and_leaves_the_game(world):
    quiz = Quiz(world)
    quiz.ask()
    quiz.answer(A="Ask Bert", B=SECRET, C="Lima")
    quiz.do("score", scores={"B": 1}, last=True)
    personal_data.erase(world.site, world.person(address("B")))
    assert quiz.latest()["answers"] == {"A": "Ask ✕", "B": "✕", "C": "Lima"}
    assert SECRET not in str(world.sql("SELECT * FROM game_texts"))
    assert verify(read_record(json.dumps(quiz.record()).encode())).turns.over


def test_words_stay_text(quiz):
    markup = "<b>[url=x]</b>"
    quiz.ask(markup, messages={"A": markup})
    quiz.answer(A=markup, B=markup, C=markup)
    quiz.do("shuffle", items=[markup, markup], reason=markup)
    quiz.do("score", comment=markup)
    quiz.ask(markup)
    client = quiz.world.signed_in(MASTER)
    pages = [client.get(quiz.page + path).text for path in ("", "/log", "/replay?step=9", "/posts")]
    for shown in (*pages, html(quiz.mail_to("A"))):
        assert markup not in shown and "&lt;" in shown
    posts = quiz.world.api.get(f"{quiz.path}/posts?turn=1", headers=quiz.world.auth(MASTER)).json()
    assert "[url=x]" not in posts["table"]["bbcode"]


def test_a_substitute_cannot_read_the_sealed_answer(quiz):
    quiz.ask()
    quiz.answer(A=SECRET)
    quiz.rule("person", "A", name="Other me", email=STRANGER)
    assert SECRET not in all_that_reaches(quiz, STRANGER)
    assert quiz.state()["awaited"] == ["A", "B", "C"]


def test_a_list_mailed_to_a_wrong_address_is_told(quiz):
    quiz.do("shuffle", seat="A", items=["wolf", "seer"])
    quiz.world.deliver()
    quiz.rule("address", "A", email=STRANGER)
    assert "mailed to the old address" in plain_text(quiz.mail_to("B"))


def test_the_operators_texts_follow_them_to_their_address(small_world):
    world, operator = small_world, small_world.signed_in()
    typed = {"game": "refereed", "rules_text": SECRET}
    for row, seat in enumerate("AB"):
        typed |= {f"players.{row}.name": seat * 2, f"players.{row}.email": address(seat)}
    send(operator, "/games/new", **typed)
    heir = world.person(STRANGER)
    operator.post("/profile/address", data={"email": STRANGER})
    world.deliver()
    operator.post(operator.get(links(world.smtp.to(STRANGER)[0])[0]).url)
    assert world.sql("SELECT person_id FROM game_texts") == [(heir.id,)]
