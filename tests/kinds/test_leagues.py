"""Leagues of games for two, for a crowd, and with other outcomes than the highest score."""

import pytest

from app.game_settings import GameSettings
from app.rendering.league_posts import LeaguePosts
from app.service.leagues.proposals import next_round
from app.service.leagues.seating import table_sizes
from tests.kinds.games.noughts import Noughts
from tests.kinds.playing import ALL_SEATS, DRAWN
from tests.leagues.club import NINE, Club
from tests.world import NAMES, Table


@pytest.mark.parametrize(
    ("members", "most", "sizes"),
    [(12, 26, [12]), (27, 26, [14, 13]), (8, 8, [8]), (9, 8, [5, 4]), (6, 2, [2, 2, 2])],
)
def test_a_crowd_gets_few_tables(members, most, sizes):
    assert table_sizes(members, range(2, most + 1)) == sizes


def play(club, game_id, *moves):
    """Each move is made by the first awaited seat, whichever member has it."""
    for move in moves:
        seen = club.seen(game_id)
        name = seen.names[seen.turns.to_move]
        Table(club.world, game_id).play(next(s for s in NAMES if NAMES[s] == name), move)


def test_26_members_earn_points_at_one_table(small_world):
    club = Club(small_world, [NAMES[seat] for seat in ALL_SEATS], "pig")
    [game_id] = club.next_round()
    club.finish(game_id)
    assert sum(row.points for row in club.standings()) == pytest.approx(sum(range(1, 27)))


def test_byes_go_round(small_world):
    club, byes = Club(small_world, NINE[:3], "noughts"), set()
    for _round in range(3):
        [game_id] = club.next_round()
        byes |= set(NINE[:3]) - set(club.finish(game_id).names.values())
    assert byes == set(NINE[:3])


def test_an_odd_member_is_not_seated(small_world):
    coming = Club(small_world, NINE[:5], "noughts").do(next_round)
    assert [len(table) for table in coming.propose("standings", Noughts())] == [2, 2]


@pytest.fixture
def drawn(small_world):
    club = Club(small_world, NINE[:2], tie_breaks=["wins"], defaults=GameSettings(game="noughts"))
    [game_id] = club.next_round()
    play(club, game_id, *(f"mark {square}" for square in DRAWN))
    return club


def test_a_draw_is_no_win(drawn):
    assert [(row.points, row.tie_breaks["wins"]) for row in drawn.standings()] == [(1.5, 0)] * 2


def test_no_score_is_booked(drawn):
    assert [place.score for place in drawn.season().all_bookings[0].places] == [None, None]


def test_the_league_s_post_has_no_scores(drawn):
    post = LeaguePosts(drawn.site, drawn.season()).summary(1)
    assert "League points: 1.5" in post.bbcode
    assert "score" not in post.bbcode


def test_the_lowest_score_has_the_largest_share(small_world):
    club = Club(small_world, NINE[:2], "snowballs", tie_breaks=["score_share"])
    [game_id] = club.next_round()
    play(club, game_id, "throw B", "stand", "rest")
    assert [row.tie_breaks["score_share"] for row in club.standings()] == [1, 0]
