"""Tie-breaks, best results, ratings and a member's page."""

from types import SimpleNamespace

import pytest
from openskill.models import PlackettLuce

from app.service.leagues.careers import career
from app.service.leagues.corrections import correct
from app.service.leagues.ranking import running_totals, total
from app.service.leagues.typed_points import read_points
from tests.leagues.club import send
from tests.web.forms import text

# Bert and Carla have 7 points each. Carla has won twice, but Bert was ahead of her twice.
LEVEL = (
    {"An": 10, "Bert": 9, "Carla": 1},
    {"An": 10, "Bert": 9, "Carla": 1},
    {"Carla": 10, "Dirk": 9, "Els": 8},
    {"Carla": 10, "Dirk": 9},
    {"Bert": 10, "Dirk": 9, "Els": 8},
)


@pytest.mark.parametrize(
    ("tie_breaks", "bert", "carla"),
    [
        ([], 1, 1),
        (["wins"], 2, 1),
        (["head_to_head"], 1, 2),
        (["score_share"], 1, 2),
        (["wins", "head_to_head"], 2, 1),
        (["head_to_head", "wins"], 1, 2),
    ],
)
def test_tie_breaks_decide_in_order(club, tie_breaks, bert, carla):
    club.book(*LEVEL)
    club.change(tie_breaks=tie_breaks)
    assert (club.ranks()["Bert"], club.ranks()["Carla"]) == (bert, carla)


def test_the_standings_show_the_tie_breaks(club, master):
    club.book(*LEVEL)
    chosen = {"tie_break.0": "head_to_head", "tie_break.1": "wins", "tie_break.2": "score_share"}
    shown = text(send(master, f"{club.path}/settings", **chosen))
    share = round(100 * (9 / 20 + 9 / 20 + 10 / 27) / 3, 2)
    assert f"Bert between them +2 · 1 win · {share}% of the scores 3 7" in shown
    assert "Tie-break 1: Results between them." in shown
    assert "Bert,3,7,2,1,0.423457" in master.get(f"{club.path}/standings.csv").text


def test_a_circle_of_wins_stays_level(club):
    club.book({"An": 2, "Bert": 1}, {"Bert": 2, "Carla": 1}, {"Carla": 2, "An": 1})
    club.change(tie_breaks=["head_to_head"])
    assert set(club.ranks().values()) == {1}


def test_scores_of_nothing_are_shared_equally(club):
    club.book({"An": 0, "Bert": -3})
    club.change(tie_breaks=["score_share"])
    assert [row.tie_breaks for row in club.standings()[:2]] == [{"score_share": 0.5}] * 2


def test_only_the_best_games_count_with_every_correction(club):
    club.book(*LEVEL)
    club.do(correct, "Carla", -0.5, "Late")
    club.change(best_of=2)
    carla = next(row for row in club.standings() if row.name == "Carla")
    assert (carla.games, carla.points) == (4, 3 + 2 - 0.5)
    assert club.season().running_totals(carla.member_id) == [1, 2, 4, 4.5]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"best_of": "vijf"}, "whole number from 1"),
        ({"best_of": "0"}, "whole number from 1"),
        ({"tie_break.0": "wins", "tie_break.2": "wins"}, "each tie-break once"),
    ],
)
def test_bad_ranking_settings_are_refused(club, master, typed, why):
    assert why in text(send(master, f"{club.path}/settings", **typed))


def test_shown_points_can_be_corrected_away(club, master):
    club.change(points_table=[[10, 0, 0]])
    club.book({"An": 1, "Bert": 1, "Carla": 1})
    assert "An 1 3.333" in text(master.get(club.path))
    send(master, f"{club.path}/correction", member="An", points="-3,333", reason="No member")
    assert club.standings()[-1][1:4] == ("An", 1, 0)


def test_three_decimals_that_are_no_share_stay_as_typed():
    assert read_points("1.001") == 1.001


def test_the_rating_is_that_of_openskill(club):
    club.book({"An": 3, "Bert": 2, "Carla": 2}, {"An": 1, "Bert": 2})
    model = PlackettLuce()
    an, bert, _carla = model.rate([[model.rating()] for _ in range(3)], ranks=[1, 2, 2])
    [an], [bert] = model.rate([an, bert], ranks=[2, 1])
    own = career(club.season(), club.member("An").id)
    assert (own.rating, own.rating_rank) == (round(an.mu * 40), 1 + (bert.mu > an.mu))


def test_a_members_page_has_their_record(club):
    club.book(*LEVEL, {"Bert": 5, "Carla": 5})
    page = club.world.client().get(f"{club.path}/players/{club.member('Bert').id}")
    assert "An002 Carla210 Dirk100 Els100" in text(page)
    assert "Provisional rating" in text(page)
    assert (page.text.count('class="panel import"'), "@example.org" in page.text) == (4, False)


@pytest.mark.parametrize("best_of", [None, 2])
def test_each_running_total_is_the_total_so_far(best_of):
    own = [
        SimpleNamespace(members={"an": SimpleNamespace(points=points)}, is_played=points > 0)
        for points in (1 / 3, 5, -1, 1 / 3, 7, 2)
    ]
    so_far = [total("an", own[:count], best_of) for count in (1, 3, 4, 5, 6)]
    assert running_totals("an", own, best_of) == so_far
