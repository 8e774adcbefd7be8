"""Requests that come twice, or at the same instant."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests.leagues.club import NINE, Club
from tests.world import MASTER, address

PLAYERS = [{"name": seat, "email": address(seat)} for seat in "AB"]


def post(world, path, key, **body):
    return world.api.post(
        f"/api/v1{path}", json=body, headers=world.auth(MASTER) | {"Idempotency-Key": key}
    )


def test_one_key_makes_one_game(world):
    ids = [post(world, "/games", key, game="dam", players=PLAYERS).json()["id"] for key in "aab"]
    assert ids[0] == ids[1] != ids[2]
    assert world.sql("SELECT count(*) FROM games") == [(2,)]


def test_a_retry_after_the_deadline_finds_its_game(small_world):
    new = {"game": "dam", "players": PLAYERS, "deadline": "2022-03-20T13:00Z"}
    first = post(small_world, "/games", "a", **new)
    small_world.pass_time(hours=2)
    assert post(small_world, "/games", "a", **new).json()["id"] == first.json()["id"]


def test_one_key_starts_one_round(small_world):
    club = Club(small_world, NINE[:3])
    rounds = [post(small_world, f"{club.path}/rounds", key).json()["rounds"] for key in "aab"]
    assert rounds == [1, 1, 2]


def test_changes_to_a_league_at_once_all_count(world):
    path, headers = f"/api/v1{Club(world, NINE[:3]).path}", world.auth(MASTER)
    together = Barrier(3, timeout=20)

    def change(body):
        together.wait()
        world.api.patch(path, json=body, headers=headers)

    for n in range(2, 8):
        bodies = [{"name": f"{n}"}, {"defaults": {"rounds": n}}, {"defaults": {"missed_turns": n}}]
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(change, bodies))
        league = world.api.get(path, headers=headers).json()
        defaults = league["defaults"]
        assert (league["name"], defaults["rounds"], defaults["missed_turns"]) == (f"{n}", n, n)
