"""What a league's game masters change afterwards."""

import pytest

from app.engine.refusals import Refusal
from app.service.accounts.sign_in import new_api_token
from app.service.leagues import league_settings, masters, members
from app.service.leagues.imports import import_results
from app.service.leagues.standings import season
from app.service.starting.new_games import Guest
from app.spreadsheets import read_results
from tests.leagues.club import send
from tests.web.forms import text
from tests.world import MASTER, address


@pytest.fixture
def league(small_world):
    rules = league_settings.LeagueSettings("Lente", points_table=[[70, 30]])
    return (
        small_world.site,
        small_world.person(MASTER),
        league_settings.found(small_world.site, small_world.person(MASTER), rules),
    )


def test_a_mistyped_name_is_merged_into_the_member_that_was_meant(league):
    site, _master, league_id = league
    import_results(*league, read_results("game,player,score\n1,An,2\n1,Bert,1\n2,An,2\n2,Berrt,1"))
    ids = {member.name: member.id for member in members.members_of(*league)}
    with pytest.raises(Refusal, match="same game"):
        members.remove_member(*league, ids["Berrt"], ids["An"])
    members.remove_member(*league, ids["Berrt"], ids["Bert"])
    standings = [(each.name, each.games, each.points) for each in season(site, league_id).standings]
    assert standings == [("An", 2, 140), ("Bert", 2, 60)]


def test_a_new_points_table_leaves_a_finished_games_page_as_it_was(small_world, league):
    game = small_world.new_game(seats="AB", round_limit=1, league_id=league[2])
    game.finish()
    before = text(small_world.client().get(f"/games/{game.id}"))
    league_settings.amend(*league, lambda _now: league_settings.LeagueSettings("Lente"))
    assert " 50 " in before
    assert text(small_world.client().get(f"/games/{game.id}")) == before


def test_another_master_of_the_league_can_talk_and_sees_its_open_seats(small_world, league):
    game = small_world.new_game(players=[Guest(is_open=True)] * 2, league_id=league[2])

    def listed():
        path = f"/api/v1/leagues/{league[2]}"
        return game.id in small_world.api.get(path, headers=small_world.auth(address("E"))).text

    assert not listed()
    new_api_token(small_world.site, address("E"), game_master=True)
    masters.appoint(*league, address("E"))
    page = small_world.signed_in(address("E")).post(f"/games/{game.id}/talk", data={"text": "Hoi"})
    assert (listed(), "Hoi" in text(page)) == (True, True)


def test_a_name_that_was_mended_away_leaves_the_standings(club, master):
    club.book({"An": 2, "Berrt": 1})
    [booking] = club.season().bookings
    send(master, f"{club.path}/results/{booking.id}", **{"name.2": "Bert", "reason": "Typo"})
    assert list(club.ranks()) == ["An", "Bert", "Carla"]
