import pytest

from tests.web.forms import Page, text
from tests.world import MASTER, address

SEATS = {
    "players.0.name": "An",
    "players.0.email": address("A"),
    "players.1.kind": "strong",
    "players.1.email": "left over from before the choice",
    "players.3.kind": "easy",
}


def send(master, fields, query=""):
    form = Page(master.get(f"/games/new{query}"), "/games/new")
    return master.post("/games/new", data=form.fields | fields)


@pytest.mark.parametrize("waiting", [{"wait_for_all": "on"}, {"players.4.kind": "open"}])
def test_a_game_waits_for_answers_or_for_an_open_seat(small_world, waiting):
    page = text(send(small_world.signed_in(MASTER), SEATS | waiting))
    assert "A An Invited B Computer 1 Strong computer C Computer 2 Easy computer" in page
    assert ("D Open seat" in page) == ("players.4.kind" in waiting)


def test_a_rematch_keeps_the_computers_and_the_limits(small_world):
    master = small_world.signed_in(MASTER)
    first = send(master, SEATS | {"rounds": " 6 ", "missed_turns": "3"})
    master.post(f"{first.url.path}/desk/cancel", data={"reason": "Again"})
    second = send(master, {}, f"?rematch={first.url.path.rpartition('/')[2]}")
    clocks = master.get(f"{second.url.path}/clocks")
    assert "Strong computer 0 seconds B Computer 2 Easy computer 0 seconds C An" in text(clocks)
    assert small_world.sql("SELECT round_limit, missed_limit FROM games") == [(6, 3), (6, 3)]


@pytest.mark.parametrize("name", ["rounds", "missed_turns"])
@pytest.mark.parametrize("typed", ["0", "veel"])
def test_a_bad_limit_is_marked_and_nothing_is_lost(small_world, name, typed):
    fields = SEATS | {name: typed}
    page = send(small_world.signed_in(MASTER), fields)
    assert (page.status_code, f'id="problem-{name}"' in page.text) == (422, True)
    assert Page(page, "/games/new").fields.items() >= fields.items()
