from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from app.service.refusals import Conflict
from app.service.starting import lobby
from app.service.starting.new_games import Guest
from tests.world import MASTER, NAMES, address, plain_text


def answer(game, seat, decision):
    response = game.world.api.post(
        f"{game.path}/seat/{decision}", headers=game.world.auth(address(seat))
    )
    assert response.status_code == 200
    return response.json()


def test_a_game_waits_until_all_have_accepted_and_shows_no_card_before(small_world):
    game = small_world.new_game(seats="AB", wait_for_all=True, deadline="2 april 20u")
    invitations = small_world.deliver()
    assert [mail["Subject"].count("Evolution") for mail in invitations] == [1, 1]
    for term in ("48 hours", "2 April 2022 at 20:00", "After 2 in a row", "who tie share"):
        assert term in plain_text(invitations[0])
    for _ in range(2):
        state = answer(game, "A", "accept")
    assert (state["status"], state["view"], state["legal_moves"]) == ("waiting", {}, [])
    assert game.send("A", "auto").status_code == 409
    small_world.pass_time(days=3)
    assert answer(game, "B", "accept")["turn_due"] == "2022-03-25T12:00:00Z"
    turn, welcome = small_world.deliver()
    assert ("Your turn" in turn["Subject"], welcome["Subject"]) == (
        True,
        "You are playing Evolution",
    )


def test_the_game_master_hears_each_change_of_mind(small_world):
    game = small_world.new_game(wait_for_all=True)
    small_world.deliver()
    for decision in ("decline", "decline", "accept", "decline"):
        answer(game, "B", decision)
    mails = small_world.deliver()
    assert {mail["To"] for mail in mails} == {MASTER}
    assert ["declined" in mail["Subject"] for mail in mails] == [True, False, True]


def test_the_lobby_tells_a_second_thought(small_world):
    game = small_world.new_game(wait_for_all=True)
    for decision in ("decline", "accept"):
        answer(game, "B", decision)
    assert "seat B was accepted after all" in small_world.client().get(f"/games/{game.id}").text


def test_changes_of_mind_cannot_flood_the_game_master(small_world):
    game = small_world.new_game(wait_for_all=True)
    small_world.deliver()
    for decision in ("decline", "accept") * 20:
        small_world.api.post(f"{game.path}/seat/{decision}", headers=small_world.auth(address("B")))
    assert len(small_world.deliver()) == 11


def test_a_game_that_has_not_started_by_its_deadline_is_cancelled(small_world):
    game = small_world.new_game(seats="AB", wait_for_all=True, deadline="over 1 uur")
    small_world.pass_time(hours=1)
    small_world.sweep()
    assert (game.state("A")["status"], game.state("A")["view"]) == ("cancelled", {})
    assert ["cancelled" in mail["Subject"] for mail in small_world.deliver()] == [True] * 3


@pytest.mark.parametrize(
    ("claimants", "open_seats", "status"), [("BC", 1, "playing"), ("BB", 2, "waiting")]
)
def test_claims_that_come_at_once_get_one_seat_each(world, claimants, open_seats, status):
    game = world.new_game(players=[Guest(computer="easy"), *[Guest(is_open=True)] * open_seats])
    people = [(world.person(address(seat)), NAMES[seat]) for seat in claimants]

    def claim(claimant):
        with suppress(Conflict):
            lobby.claim(world.site, game.id, *claimant, "nl")

    with ThreadPoolExecutor() as pool:
        list(pool.map(claim, people))
    assert world.sql("SELECT count(person_id) FROM seats") == [(1,)]
    assert game.state()["status"] == status


def test_an_open_seat_that_is_given_up_opens_again_but_not_for_ever(small_world):
    game = small_world.new_game(players=[Guest(is_open=True)] * 2)
    lobby.claim(small_world.site, game.id, small_world.person(address("B")), "Bert", "nl")
    assert answer(game, "B", "decline")["you"] is None
    assert small_world.sql("SELECT state FROM seats") == [("open",), ("open",)]
    small_world.pass_time(days=30)
    small_world.sweep()
    assert game.state()["status"] == "cancelled"
