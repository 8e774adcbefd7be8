"""The release's league goes on."""

from tests.released.release import ANSWERS, changes, on_sqlite_alone
from tests.world import MASTER

LEAGUE, FORMER = ANSWERS["league"], ANSWERS["former_master"]
PATH = f"/api/v1/leagues/{LEAGUE['id']}"


def league(world):
    return world.api.get(PATH, headers=world.auth(MASTER)).json()


def test_the_league_is_as_it_was(both_on_view):
    assert changes(LEAGUE, league(both_on_view)) == []


def test_a_running_game_books_the_leagues_points(restored):
    restored.game("League 2").finish()
    booked = league(restored)["lines"][len(LEAGUE["lines"]) :]
    assert sum(line["points"] for line in booked) == sum(LEAGUE["points_table"][0])


@on_sqlite_alone
def test_the_next_round_has_the_defaults(restored):
    auth = restored.auth(MASTER)
    games = restored.api.post(f"{PATH}/rounds", json={}, headers=auth).json()["games"]
    [game_id] = [game["id"] for game in games if game["round"] == 3]
    state = restored.api.get(f"/api/v1/games/{game_id}", headers=auth).json()
    assert (state["game"], state["turn_due"]) == ("dam", "2022-03-24T10:15:30Z")


@on_sqlite_alone
def test_a_removed_game_master_cannot_change_the_league(restored):
    refused = restored.api.post(f"{PATH}/rounds", json={}, headers=restored.auth(FORMER["email"]))
    assert refused.status_code == 403


def test_the_leagues_game_master_runs_the_round_of_a_removed_one(on_view):
    desk = on_view.signed_in(MASTER).get(f"{on_view.game('League 2').page}/desk")
    assert desk.status_code == 200


def test_a_removed_game_master_loses_the_desk(on_view):
    desk = on_view.signed_in(FORMER["email"]).get(f"{on_view.game('League 2').page}/desk")
    assert (FORMER["desk_status"], desk.status_code) == (200, 403)
