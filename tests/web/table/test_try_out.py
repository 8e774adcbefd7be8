import pytest

from app.service.starting import try_out
from app.store.tables import metadata
from tests.web.forms import Page, press, text
from tests.world import SELF_RUNNING


def rows(world):
    return {name: world.sql(f"SELECT * FROM {name}") for name in metadata.tables}


def send(client, page, move):
    return client.post(Page(page, "/moves").action, data={"move": move})


@pytest.mark.parametrize("name", SELF_RUNNING)
def test_a_visitor_plays_to_the_end_and_leaves_no_row(small_world, name):
    visitor, before = small_world.client(), rows(small_world)
    assert f'href="/try/{name}"' in visitor.get("/").text
    page = visitor.get(f"/try/{name}")
    for _turn in range(try_out.MOST_ROUNDS):
        if Page(page, "/moves").moves:
            page = send(visitor, page, "auto")
    assert ("Play again" in text(page), "League points" in text(page)) == (True, False)
    assert (rows(small_world), dict(visitor.cookies)) == (before, {})


def test_a_move_is_undone_and_a_reload_keeps_the_game(small_world):
    visitor = small_world.client()
    start = visitor.get("/try/evolution")
    played = press(visitor, start, Page(start, "/moves").moves[0])
    assert visitor.get(played.url).text == played.text != start.text
    assert press(visitor, played, "undo").text == start.text


def test_an_illegal_move_is_refused_at_the_table(small_world):
    visitor = small_world.client()
    refused = send(visitor, visitor.get("/try/evolution"), "grow B7 fat")
    assert (refused.status_code, "There is no species B7" in text(refused)) == (422, True)


@pytest.mark.parametrize("change", [lambda url: url[:-1], lambda url: url.replace(".", "-0.", 4)])
def test_a_changed_address_is_refused(small_world, change):
    visitor = small_world.client()
    page = visitor.get(change(visitor.get("/try/dam").url.raw_path.decode()))
    assert (page.status_code, "cannot go on" in text(page)) == (404, True)


def test_the_number_of_moves_is_bounded(small_world, monkeypatch):
    monkeypatch.setattr(try_out, "MOST_MOVES", 2)
    visitor = small_world.client()
    assert "long enough" in text(send(visitor, visitor.get("/try/evolution"), "auto"))


def test_the_game_goes_on_in_another_language(small_world):
    visitor = small_world.client()
    page = visitor.get("/try/dam")
    dutch = visitor.post(Page(page, "/language").action, data={"language": "nl"})
    assert (dutch.url, "Jij bent aan de beurt" in text(dutch)) == (page.url, True)
