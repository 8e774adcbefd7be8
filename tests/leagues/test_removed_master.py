"""A game master who is removed from a league keeps nothing of the games that they started."""

import pytest

from app.service.accounts import sign_in
from app.service.leagues.masters import appoint, dismiss
from tests.leagues.club import NINE, Club
from tests.world import MASTER, address

HEIR = "heir@example.org"


@pytest.fixture(params=[HEIR, MASTER], ids=["removed", "stepped down"])
def game_id(world, request):
    club = Club(world, NINE[:3])
    [game_id] = club.next_round()
    sign_in.new_api_token(world.site, HEIR, game_master=True)
    club.do(appoint, HEIR)
    dismiss(world.site, world.person(request.param), club.id, club.master.id)
    return game_id


def test_their_pages_are_closed(world, game_id):
    removed, game = world.signed_in(MASTER), f"/games/{game_id}"
    for path in (f"{game}/desk", f"{game}/talk", f"/games/new?rematch={game_id}"):
        assert removed.get(path).status_code == 403
    for path in ("/", "/desk"):
        assert game_id not in removed.get(path).text


def test_they_cannot_rule(world, game_id):
    sent = world.signed_in(MASTER).post(f"/games/{game_id}/desk/cancel", data={"reason": "Wraak"})
    assert sent.status_code == 403


def test_the_heir_gets_the_mail(world, game_id):
    world.deliver()
    world.api.post(f"/api/v1/games/{game_id}/seat/resign", headers=world.auth(address("A")))
    assert [mail["To"].addresses[0].addr_spec for mail in world.deliver()] == [HEIR]
