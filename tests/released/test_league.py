"""The release's league goes on."""

from contextlib import contextmanager

import pytest

from app.service.leagues.members import members_of
from app.settings import Settings
from app.store.database import Database
from tests.released.conftest import store
from tests.released.release import ANSWERS, Upgraded, changes, on_sqlite_alone
from tests.world import MASTER

LEAGUE, FORMER = ANSWERS["league"], ANSWERS["former_master"]
PATH = f"/api/v1/leagues/{LEAGUE['id']}"


def league(world):
    return world.api.get(PATH, headers=world.auth(MASTER)).json()


@contextmanager
def released_database(folder, database_url):
    """The release's database, to change before it is migrated."""
    store(folder, database_url)
    settings = Settings(data_dir=folder / "data", database_url=database_url)
    with Database(settings) as database, database.write() as tx:
        yield tx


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


def test_the_league_becomes_its_first_season(restored):
    restored.game("League 2").finish()
    before = league(restored)["standings"]
    closed = restored.api.post(f"{PATH}/seasons", headers=restored.auth(MASTER)).json()
    assert [season["standings"] for season in closed["seasons"]] == [before]
    assert (closed["games"], closed["lines"], closed["rounds"]) == ([], [], 0)


@pytest.mark.parametrize("is_corrected", [False, True])
def test_an_address_changed_before_the_upgrade_earns_for_its_member(
    database_url, tmp_path, is_corrected
):
    game = ANSWERS["games"]["League 2"]
    with released_database(tmp_path, database_url) as tx:
        seat = f"FROM seats WHERE game_id = '{game['id']}' AND seat = 'A'"
        other = f"SELECT id FROM people WHERE email = '{FORMER['email']}'"
        name = tx.exec_driver_sql(f"SELECT name {seat}").scalar()
        tx.exec_driver_sql(f"UPDATE league_members SET person_id = ({other}) WHERE name = '{name}'")
        tx.exec_driver_sql(f"UPDATE seats SET is_corrected = {is_corrected} WHERE seat = 'A'")
    with Upgraded(tmp_path, None, database_url) as world:
        world.game("League 2").finish()
        assert len(league(world)["standings"]) == len(LEAGUE["standings"])
        members = members_of(world.site, world.person(MASTER), LEAGUE["id"])
        [email] = [each.email for each in members if each.name == name]
        assert email == (game["players"]["A"] if is_corrected else FORMER["email"])


def test_a_resignation_before_the_upgrade_is_shown(database_url, tmp_path):
    game = ANSWERS["games"]["League 1"]["id"]
    with released_database(tmp_path, database_url) as tx:
        tx.exec_driver_sql(
            "INSERT INTO entries (game_id, number, at, author, seat, event)"
            " SELECT id, log_length + 1, created_at, 'player', 'B', 'resigned'"
            f" FROM games WHERE id = '{game}'"
        )
    with Upgraded(tmp_path, None, database_url) as world:
        assert world.client().get(f"/leagues/{LEAGUE['id']}").text.count(">Resigned<") == 1
