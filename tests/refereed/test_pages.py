"""The table's forms, and the posts for the forum."""

import pytest

from tests.leagues.club import Club, send
from tests.refereed.quiz import Quiz
from tests.web.forms import Page, text
from tests.world import MASTER, address


@pytest.fixture
def master(quiz):
    return quiz.world.signed_in(MASTER)


def submit(client, page, action, **typed):
    form = Page(page, action)
    return client.post(form.action, data=form.fields | typed)


def score(quiz, master, **typed):
    return submit(master, master.get(quiz.page), "/referee/round", **typed)


def test_the_form_takes_the_rules_text(small_world):
    master = small_world.signed_in(MASTER)
    typed = {"game": "refereed", "rules_text": "Guess <my> number."}
    for row, seat in enumerate("AB"):
        typed |= {f"players.{row}.name": seat * 2, f"players.{row}.email": address(seat)}
    table = send(master, "/games/new", **typed)
    assert "Guess <my> number." in text(master.get(f"{table.url.path}/rules"))


def test_a_league_round_takes_the_rules_text(small_world):
    club = Club(small_world, ["An", "Bert", "Carla"], "refereed")
    send(small_world.signed_in(MASTER), f"{club.path}/round", rules_text="Guess my number.")
    [game] = club.season().all_games
    assert club.seen(game.id).seat_view.view.rules_text == "Guess my number."


def test_the_masters_link_asks_to_sign_in(quiz):
    assert quiz.world.client().get(f"{quiz.page}/referee").status_code == 401


@pytest.mark.parametrize(
    ("typed", "points"), [("12", 12), (" +4 ", 4), ("−2", -2), ("5,0", 5), ("7 punten", 7), ("", 1)]
)
def test_points_as_people_type_them(quiz, master, typed, points):
    quiz.round()
    score(quiz, master, **{"picked.A": "1", "scores.A": typed})
    assert quiz.scores() == [points, 0, 0]


@pytest.mark.parametrize("typed", ["0,5", ".5", "1.000", "1 2", "veel"])
def test_bad_points_keep_the_form(quiz, master, typed):
    quiz.round()
    refused = score(quiz, master, **{"picked.B": "2", "scores.A": typed}, text="And of Chile?")
    assert "Points are whole numbers" in text(refused)
    assert "And of Chile?" in text(refused)
    assert Page(refused, "/referee/round").fields["picked.B"] == "2"
    assert (quiz.latest()["points"], quiz.state()["awaited"]) == (None, [])


def test_a_bad_question_gives_no_points(quiz, master):
    quiz.round()
    assert score(quiz, master, **{"picked.A": "1"}, text="x" * 4001).status_code == 422
    assert quiz.latest()["points"] is None


def test_a_double_tap_asks_once(quiz, master):
    page = master.get(quiz.page)
    answers = [submit(master, page, "/referee/round", text="Peru?") for _tap in range(2)]
    assert ([each.status_code for each in answers], quiz.log().count("asked")) == ([200, 200], 1)


def test_a_stale_form_scores_nothing_and_shows_its_text(quiz, master):
    quiz.round()
    stale = master.get(quiz.page)
    quiz.round()
    refused = submit(master, stale, "/referee/round", **{"picked.A": "3"}, text="Chile?")
    assert (refused.status_code, quiz.scores()) == (409, [0, 0, 0])
    assert "This was not sent:Chile?" in text(refused)
    assert Page(refused, "/referee/round").fields["picked.A"] == "0"


def test_a_typed_question_stops_the_end(quiz, master):
    quiz.round()
    assert score(quiz, master, text="Chile?", last="yes").status_code == 422
    assert quiz.state()["status"] == "playing"


def test_a_late_answer_is_shown_back(quiz):
    quiz.ask()
    an = quiz.browser_of("A")
    page = an.get(quiz.page)
    quiz.answer(A="1", B="2", C="3")
    assert "This was not sent:Lima" in text(submit(an, page, "/answer", answer="Lima"))


def test_a_long_answer_stays_in_its_box(quiz):
    quiz.ask()
    an = quiz.browser_of("A")
    refused = submit(an, an.get(quiz.page), "/answer", answer="x" * 2001)
    assert f">{'x' * 2001}</textarea>" in refused.text


def test_the_same_roll_twice_is_two_rolls(quiz, master):
    page = master.get(quiz.page)
    for _roll in range(2):
        page = submit(master, page, "/referee/draw", roll="yes")
    assert len(quiz.view()["draws"]) == 2


def test_the_posts_tell_each_question(quiz):
    def posts():
        return quiz.world.api.get(f"{quiz.path}/posts", headers=quiz.world.auth(MASTER)).json()

    assert "One point for each right answer." in posts()["opening"]["bbcode"]
    quiz.ask()
    assert "Capital of Peru?\n\nYou can answer until" in posts()["table"]["bbcode"]
    quiz.answer(A="Quito", B="Lima", C="Rome")
    quiz.do("score", scores={"B": 2})
    assert "2): Lima" in posts()["table"]["bbcode"].replace("\u200b", "")
    assert "Scores: Bert 2 · An 0 · Carla 0" in posts()["table"]["bbcode"]


def test_a_league_round_leaves_its_referee_out(small_world):
    club = Club(small_world, ["An", "Bert", "Master"], "refereed")
    [game_id] = club.next_round()
    assert sorted(club.seen(game_id).names.values()) == ["An", "Bert"]


def test_a_question_after_the_deadline_is_shown_back(small_world):
    quiz, master = Quiz(small_world, deadline="in 2 hours"), small_world.signed_in(MASTER)
    quiz.round()
    page = master.get(quiz.page)
    small_world.run(hours=2)
    refused = submit(master, page, "/referee/round", **{"picked.A": "3"}, text="Chile?")
    assert "This was not sent:Chile?" in text(refused)
    assert Page(refused, "/referee/round").fields["picked.A"] == "3"


def test_only_the_masters_address_becomes_a_link(quiz, master):
    quiz.ask("Who sings https://example.org/song?a=1&b=<2>")
    quiz.answer(A="https://example.org/spam", B="2", C="3")
    page = master.get(quiz.page).text
    assert 'href="https://example.org/song?a=1&amp;b=' in page
    assert "<2>" not in page and 'href="https://example.org/spam' not in page
