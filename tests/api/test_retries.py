"""Requests that come twice, or at the same instant."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from app.service import retries
from tests.api.calls import Caller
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


def test_a_late_retry_does_not_undo_what_came_after(world):
    game, an = world.new_game(), Caller(world, address("A"))
    an.post(f"/games/{game.id}/seat/away", key="a")
    an.post(f"/games/{game.id}/seat/return", key="b")
    assert an.post(f"/games/{game.id}/seat/away", key="a")["computer"] == {}
    assert an.post(f"/games/{game.id}/seat/away", key="c")["computer"] == {"A": "easy"}


def test_a_key_is_the_callers_own(small_world):
    game = small_world.new_game()
    for seat in "AB":
        state = Caller(small_world, address(seat)).post(f"/games/{game.id}/seat/away", key="a")
    assert state["computer"].keys() == {"A", "B"}


def test_a_refused_request_can_be_tried_again_with_its_key(world):
    game, an = world.new_game(seats="AB", wait_for_all=True), Caller(world, address("A"))
    assert an.send("POST", f"/games/{game.id}/seat/resign", key="a").status_code == 409
    game.decide("A", "accept"), game.decide("B", "accept")
    assert an.post(f"/games/{game.id}/seat/resign", key="a")["resigned"] == ["A"]


@pytest.mark.parametrize(
    ("path", "body", "count"),
    [
        ("talk", {"text": "Hoi"}, "SELECT count(*) FROM remarks"),
        ("seat/new-link", None, "SELECT count(*) FROM entries"),
    ],
    ids=["talk", "new link"],
)
def test_one_key_four_times_at_once_counts_once(world, path, body, count):
    game, an, together = world.new_game(), Caller(world, address("A")), Barrier(4, timeout=20)

    def send(_number):
        together.wait()
        return an.send("POST", f"/games/{game.id}/{path}", body, key="a")

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(send, range(4)))
    assert all(each.is_success or each.headers["Retry-After"] == "1" for each in answers)
    world.pass_time(minutes=2)  # Longer than a double tap.
    an.post(f"/games/{game.id}/{path}", body, key="a")
    assert world.sql(count) == [(1,)]


def test_a_request_whose_process_died_is_taken_over(world):
    done = []

    def die():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        retries.once(world.site, "tag", die)
    with pytest.raises(retries.StillInHand):
        retries.once(world.site, "tag", lambda: done.append("too soon"))
    for _ in range(2):
        world.pass_time(minutes=1)
        retries.once(world.site, "tag", lambda: done.append("done"))
    assert done == ["done"]


@pytest.mark.parametrize("whose", ["own", "a member's"])
def test_changes_to_someones_details_at_once_all_count(world, whose):
    club, master, together = Club(world, NINE[:1]), Caller(world, MASTER), Barrier(2, timeout=20)
    path = "/me" if whose == "own" else f"{club.path}/members/{club.member('An').id}"
    other = "wants_mail" if whose == "own" else "skips_round"

    def change(body):
        together.wait()
        master.do("PATCH", path, body)

    for n in range(4):
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(change, [{"name": f"N{n}"}, {other: n % 2 == 1}]))
        details = master.do("PATCH", path, {})
        assert (details["name"], details[other]) == (f"N{n}", n % 2 == 1)
