import re

from tests.web.at_desk import Master
from tests.web.forms import text
from tests.world import MASTER, World, address


def removal(response):
    return re.search(r'action="(/game-masters/\w+/remove)"', response.text)[1]


def test_the_operator_names_and_removes_a_game_master(world):
    operator = world.signed_in()
    for _tap in range(2):
        listed = operator.post("/game-masters", data={"email": " An <AN@example.org> "})
    assert "an@example.org is a game master now" in text(listed)
    assert listed.text.count("/remove") == 1
    an = world.signed_in(address("A"))
    assert an.get("/games/new").status_code == 200
    assert address("A") not in text(operator.post(removal(listed)))
    assert an.get("/games/new").status_code == 403


def test_a_removed_game_master_still_runs_their_games(small_world):
    master, operator = Master(small_world.new_game(title="Spring")), small_world.signed_in()
    operator.post(removal(operator.get("/game-masters")))
    assert master.client.get("/games/new").status_code == 403
    assert "Spring" in text(master.client.get("/desk"))
    assert "was cancelled" in text(master.rule("cancel"))


def test_the_operator_cannot_be_removed(small_world):
    operator = small_world.signed_in()
    for person_id in ("operator", "%00"):
        assert operator.post(f"/game-masters/{person_id}/remove").status_code == 200
    assert operator.get("/games/new").status_code == 200


def test_a_mistyped_address_is_kept(small_world):
    response = small_world.signed_in().post("/game-masters", data={"email": "an.example.org"})
    assert (response.status_code, 'value="an.example.org"' in response.text) == (422, True)
    assert "is not an e-mail address" in text(response)


def test_the_list_says_who_comes_from_the_setting(tmp_path, smtp):
    with World(tmp_path, smtp, game_masters="An@example.org, @example.com") as world:
        shown = text(world.signed_in().post("/game-masters", data={"email": address("A")}))
    assert "an@example.org Also in TURNPOST_GAME_MASTERS" in shown
    assert "From the settings an@example.org Everyone at example.com" in shown


def test_it_is_for_the_operator_alone(small_world):
    master = small_world.signed_in(MASTER)
    remove = removal(small_world.signed_in().get("/game-masters"))
    for client, status in ((small_world.client(), 401), (master, 403)):
        assert "/game-masters" not in client.get("/").text
        assert client.get("/game-masters").status_code == status
        assert client.post("/game-masters", data={"email": address("A")}).status_code == status
        assert client.post(remove).status_code == status
    named = small_world.sql("SELECT email FROM people WHERE is_game_master AND NOT is_operator")
    assert named == [(MASTER,)]
