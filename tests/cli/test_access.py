import pytest

from tests.world import NAMES, address

NEW_GAME = {
    "game": "evolution",
    "players": [{"name": NAMES[seat], "email": address(seat)} for seat in "AB"],
}


def bearer(result):
    assert (result.exit_code, result.stderr) == (0, "")
    [token] = result.stdout.split()
    return {"Authorization": f"Bearer {token}"}


@pytest.mark.parametrize(("flags", "status"), [([], 403), (["--game-master"], 201)])
def test_a_new_persons_token_creates_games_only_if_asked(turnpost, small_world, flags, status):
    headers = bearer(turnpost("token", "new@example.org", *flags))
    response = small_world.api.post("/api/v1/games", json=NEW_GAME, headers=headers)
    assert response.status_code == status


def test_a_token_is_for_the_person_with_that_address_however_it_is_typed(turnpost, small_world):
    table = small_world.new_game()
    headers = bearer(turnpost("token", " Bert@Example.ORG "))
    assert small_world.api.get(table.path, headers=headers).json()["you"] == "B"


def test_what_is_no_address_gets_no_token(turnpost):
    result = turnpost("token", "bert")
    assert (result.exit_code, result.stdout) == (1, "")
    [complaint] = result.stderr.splitlines()
    assert "address" in complaint


def test_the_printed_link_signs_the_operator_in(turnpost, small_world):
    [link] = turnpost("sign-in", base_url=small_world.settings.base_url).stdout.split()
    client = small_world.client()
    client.get(link)
    client.post("/signing-in")
    assert client.get("/games/new").status_code == 200
