"""Asking, answering and scoring."""

import pytest

from app.service.refusals import BadFields
from app.service.starting.new_games import Guest
from app.service.starting.rematch import rematch_of
from tests.leagues.club import Club
from tests.refereed.quiz import Quiz
from tests.world import MASTER, address, plain_text


def test_a_whole_game(world):
    quiz = Quiz(world)
    assert (quiz.state()["awaited"], quiz.state()["to_move"]) == ([], None)
    assert quiz.ask()["awaited"] == ["A", "B", "C"]
    quiz.answer(A="Lima", B="Quito", C="Lima, I think; or Cusco")
    assert quiz.latest("B")["answers"] == {
        "A": "Lima",
        "B": "Quito",
        "C": "Lima, I think; or Cusco",
    }
    quiz.do("score", scores={"A": 3, "c": 1})
    quiz.round()
    end = quiz.do("score", scores={"B": 2, "C": -1}, last=True)
    assert (end["status"], end["round"]) == ("finished", 2)
    assert [(each["score"], each["rank"]) for each in end["result"]] == [(3, 1), (2, 2), (0, 3)]


def test_the_api_takes_the_rules_text(small_world):
    players = [{"name": seat, "email": address(seat)} for seat in "AB"]
    new = {"game": "refereed", "players": players, "rules_text": "Be brief.\r\nBe kind."}
    created = small_world.api.post("/api/v1/games", json=new, headers=small_world.auth(MASTER))
    assert created.json()["view"]["rules_text"] == "Be brief.\nBe kind."


def test_another_game_refuses_a_rules_text(small_world):
    with pytest.raises(BadFields, match="has its own rules"):
        small_world.new_game("dam", rules_text="Be brief.")


def test_a_rematch_keeps_the_rules_text(quiz):
    quiz.rule("cancel")
    again = rematch_of(quiz.world.site, quiz.world.person(MASTER), quiz.id)
    assert again.rules_text == "One point for each right answer."


def test_twenty_six_can_play(small_world):
    guests = [Guest(f"Player {n}", f"p{n}@example.org") for n in range(26)]
    assert len(Quiz(small_world, players=guests).ask()["awaited"]) == 26


@pytest.mark.parametrize("guest", [Guest("Me", MASTER), Guest(computer="easy")])
def test_master_and_computer_get_no_seat(small_world, guest):
    with pytest.raises(BadFields, match="cannot take a seat"):
        Quiz(small_world, players=[Guest("An", address("A")), guest])
    assert small_world.sql("SELECT id FROM games") == []


def test_the_master_cannot_claim_an_open_seat(small_world):
    quiz = Quiz(small_world, players=[Guest("An", address("A")), Guest(is_open=True)])
    claimed = small_world.signed_in(MASTER).post(f"{quiz.page}/claim", data={"name": "Me"})
    assert "cannot take a seat" in claimed.text


@pytest.mark.parametrize(("kind", "fields"), [("person", {"name": "Me"}), ("address", {})])
def test_the_master_cannot_take_a_seat_over(quiz, kind, fields):
    refused = quiz.request(kind, seat="A", email=MASTER, reason="Why not", **fields)
    assert refused.status_code in (409, 422)
    assert quiz.state()["you"] is None


def test_a_seated_league_master_cannot_referee(small_world):
    club = Club(small_world, ["An", "Bert"], "refereed")
    quiz = Quiz(small_world, "AB", league_id=club.id)
    small_world.sql(
        "INSERT INTO league_masters VALUES (:league, :person)",
        league=club.id,
        person=small_world.person(address("A")).id,
    )
    assert quiz.request("ask", by=address("A"), text="Mine?").status_code == 409
    quiz.ask(messages={"B": "You are the wolf"})
    assert quiz.latest("A")["messages"] == {}


def test_a_player_cannot_referee(quiz):
    assert quiz.request("ask", by=address("A"), text="Mine?").status_code == 403


@pytest.mark.parametrize("kind", ["ask", "score", "roll"])
def test_other_games_have_no_referee(small_world, kind):
    game, fields = small_world.new_game("dam"), {"ask": {"text": "?"}, "roll": {"dice": "d6"}}
    body = {"kind": kind, **fields.get(kind, {})}
    refused = small_world.api.post(
        f"{game.path}/rulings", json=body, headers=small_world.auth(MASTER)
    )
    assert refused.status_code == 409


def test_nobody_answers_before_the_question(quiz):
    assert quiz.send("A", "answer Lima").status_code == 409


def test_an_open_round_takes_no_question_or_points(quiz):
    quiz.ask()
    assert quiz.request("ask", text="Another?").status_code == 409
    assert quiz.request("score", scores={"A": 1}).status_code == 409


def test_a_new_answer_replaces_the_old(quiz):
    seen = quiz.ask()["version"]
    quiz.answer(A="Quito")
    assert quiz.send("A", "Antwoord: Lima", version=seen).status_code == 200
    assert quiz.latest("A")["answers"] == {"A": "Lima"}


def test_a_late_retry_does_not_bring_an_old_answer_back(quiz):
    seen = quiz.ask()["version"]
    quiz.answer(A="Quito")
    quiz.answer(A="Lima")
    assert quiz.send("A", "answer Quito", version=seen).status_code == 200
    assert quiz.latest("A")["answers"] == {"A": "Lima"}


def test_an_answer_does_not_go_to_the_next_question(quiz):
    seen = quiz.ask()["version"]
    quiz.answer(A="1", B="2", C="3")
    quiz.ask("And of Chile?")
    assert quiz.send("A", "answer Lima", version=seen).status_code == 409


def test_undo_withdraws_an_answer(quiz):
    quiz.ask()
    quiz.answer(A="Quito")
    assert quiz.play("A", "undo")["awaited"] == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        (["answer " + "x" * 2001], "at most 2000 characters"),
        (["answer  "], "Write your answer"),
        (["Lima"], "followed by your answer"),
        (["answer Lima", "answer Quito"], "one answer"),
    ],
)
def test_a_bad_answer_is_refused(quiz, moves, why):
    quiz.ask()
    refused = quiz.send("A", *moves)
    assert (refused.status_code, why in refused.text) == (422, True)


def test_the_longest_answer_fits(quiz):
    quiz.ask()
    quiz.answer(A="é" * 2000)
    assert quiz.latest("A")["answers"]["A"] == "é" * 2000


@pytest.mark.parametrize(
    "scores", [{"D": 1}, {"A": 1.5}, {"A": "1"}, {"A": True}, {"A": 10**7}, {"A": 1, "a": 2}]
)
def test_bad_points_are_refused(quiz, scores):
    quiz.round()
    assert quiz.request("score", scores=scores).status_code == 422
    assert quiz.latest()["points"] is None


def test_scoring_again_corrects(quiz):
    quiz.round()
    quiz.do("score", scores={"A": 3})
    quiz.do("score", scores={"B": 3})
    assert quiz.scores() == [0, 3, 0]


@pytest.mark.parametrize("fields", [{}, {"scores": {}}])
def test_ending_keeps_the_points_given(quiz, fields):
    quiz.round()
    quiz.do("score", scores={"A": 3}, comment="It is Lima")
    quiz.do("score", last=True, **fields)
    assert (quiz.scores(), quiz.latest()["comment"]) == ([3, 0, 0], "It is Lima")


def test_points_for_an_earlier_round_are_refused(quiz):
    quiz.round()
    quiz.round()
    assert quiz.request("score", scores={"A": 3}, round=1).status_code == 409


def test_a_corrected_question_keeps_the_answers(quiz):
    quiz.ask("Capital of Pery?")
    quiz.answer(A="Lima")
    quiz.do("reword", text="Capital of Peru?")
    assert (quiz.view("A")["question"], quiz.latest("A")["answers"]) == (
        "Capital of Peru?",
        {"A": "Lima"},
    )
    assert "Capital of Peru?" in plain_text(quiz.mail_to("A"))


@pytest.mark.parametrize("limit", [1, 2])
def test_a_round_limit_ends_it(small_world, limit):
    quiz = Quiz(small_world, round_limit=limit)
    for _round in range(limit):
        quiz.round()
    assert quiz.request("ask", text="More?").status_code == 409
    assert quiz.do("score", scores={"A": 1})["status"] == "finished"


def test_nothing_can_be_planned_or_taken_back(quiz):
    quiz.round()
    assert quiz.plan("A", "answer Lima").status_code in (409, 422)
    assert quiz.request("rewind", reason="Oops").status_code == 409


def test_it_cannot_be_practised(small_world):
    assert small_world.client().get("/try/refereed").status_code == 404
    practice = small_world.signed_in(MASTER).post("/practice", data={"game": "refereed"})
    assert practice.status_code == 404


def test_a_correction_of_case_is_no_retry(quiz):
    seen = quiz.ask()["version"]
    for text in ("co", "CO"):
        quiz.send("A", f"answer {text}", version=seen)
    assert quiz.latest("A")["answers"] == {"A": "CO"}


@pytest.mark.parametrize("text", [":-)", "_ _ A _   _ _", "👩\u200d🚀"])
def test_an_answer_stays_as_typed(quiz, text):
    quiz.ask()
    quiz.answer(A=text)
    assert quiz.latest("A")["answers"] == {"A": text}


def test_a_refused_answer_is_not_stored(quiz):
    quiz.ask()
    assert quiz.send("A", "undo", "answer Lima").status_code == 422
    assert quiz.world.sql("SELECT 1 FROM game_texts WHERE text = 'Lima'") == []
