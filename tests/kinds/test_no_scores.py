"""A game for two with no scores, which is won or drawn."""

from app.language import Voice
from app.service.result_lines import result_lines
from app.service.table.looking import look
from tests.kinds.playing import DRAWN, last_mail, mark, page, shown
from tests.world import address


def test_a_line_wins(noughts):
    mark(noughts, "14253")
    assert "An wins. Result RankPlayerLeague points" in shown(noughts, "B")


def test_a_draw_is_called_a_draw(noughts):
    mark(noughts, DRAWN)
    for said in (shown(noughts, "A"), shown(noughts, "A", "/posts"), last_mail(noughts, "B")):
        assert "It is a draw." in said


def test_the_result_has_no_chart(noughts):
    mark(noughts, DRAWN)
    assert 'class="chart"' not in page(noughts, "A").text


def test_the_result_lines_have_points_alone(noughts):
    mark(noughts, "14253")
    lines = result_lines(look(noughts.world.site, noughts.id, noughts.visitor("A")))
    assert Voice("en").say(lines) == "1. An: league points 2 and 2. Bert: league points 1"


def test_the_summary_has_no_gain(noughts):
    mark(noughts, "5")
    assert "An marks square 5." in last_mail(noughts, "B")


def test_resigning_warns_that_the_game_ends(noughts):
    assert "The game ends at once, and you rank last." in shown(noughts, "B", "/seat")


def test_resigning_ends_the_game(noughts):
    noughts.decide("A", "resign")
    mail = last_mail(noughts, "B")
    assert "Bert wins." in mail
    assert "An resigned, which ends the game." in mail


def test_its_box_says_two_players(small_world):
    assert ">2 players<" in small_world.client().get("/").text


def test_my_games_shows_a_draw(noughts):
    mark(noughts, DRAWN)
    assert "It is a draw." in noughts.world.signed_in(address("A")).get("/").text
