"""A query too many is the usual way for a page to get slow. BEGIN and COMMIT are not counted."""

from contextlib import contextmanager

import pytest

from app.service.leagues import league_settings
from app.service.upkeep.sweep import sweep
from tests.parts.queries import before_each_query
from tests.world import MASTER, address

PAGES = {
    "/": 9,
    "/profile": 5,
    "/desk": 4,
    "/games/new": 4,
    "/rules/dam": 2,
    "/games/{game}": 4,
    "/games/{game}/pulse": 3,
    "/games/{game}/talk": 6,
    "/games/{game}/notes": 5,
    "/games/{game}/clocks": 4,
    "/games/{game}/recap?step=2": 4,
    "/games/{game}/log": 4,
    "/games/{game}/replay?step=3": 4,
    "/games/{game}/rules": 3,
    "/games/{game}/posts": 4,
    "/games/{game}/desk": 7,
    "/games/{finished}": 6,
    "/games/{waiting}": 6,
    "/leagues/{league}": 13,
    "/leagues/{league}/posts": 9,
    "/healthz": 6,
}


@contextmanager
def counted():
    queries = []

    def note(statement):
        if not statement.startswith("BEGIN"):
            queries.append(statement.split()[0])

    with before_each_query(note):
        yield queries


def test_a_move_takes_five_queries_and_four_more_if_it_ends_the_turn(world):
    game = world.new_game()
    version = game.state("A")["version"]
    with counted() as queries:
        version = game.send("A", "eat", version=version).json()["version"]
    assert queries == ["SELECT", "SELECT", "SELECT", "INSERT", "UPDATE"]
    with counted() as queries:
        game.send("A", "auto", version=version)
    # Clocks, posts, mail and news. SQLite changes each seat by itself.
    clocks = ["UPDATE"] if world.settings.database_url else ["UPDATE", "UPDATE"]
    assert queries[5:] == [*clocks, "SELECT", "INSERT", "INSERT"]


def test_an_idle_sweep_takes_one_query(world):
    world.new_game()
    with counted() as queries:
        sweep(world.site)
    assert queries == ["SELECT"]


@pytest.mark.parametrize("games", [1, 4])
def test_each_page_takes_a_fixed_number_of_queries(small_world, games):
    world = small_world
    league = league_settings.found(
        world.site, world.person(MASTER), league_settings.LeagueSettings("Lente")
    )
    for _ in range(games):
        game, waiting = world.new_game(), world.new_game(wait_for_all=True)
        finished = world.new_game(seats="AB", round_limit=1, league_id=league)
        game.pass_turns(games)
        finished.finish()
    ids = {"game": game.id, "finished": finished.id, "waiting": waiting.id, "league": league}
    an, master, found = world.signed_in(address("A")), world.signed_in(MASTER), {}
    for pattern in PAGES:
        client = master if pattern.endswith(("/desk", "/new")) else an
        assert client.get(pattern.format(**ids)).status_code == 200
        with counted() as queries:
            client.get(pattern.format(**ids))
        found[pattern] = len(queries)
    assert found == PAGES
