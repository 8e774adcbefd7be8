import pytest

from tests.web.forms import text
from tests.world import MASTER, address


@pytest.fixture
def table(world):
    return f"/games/{world.new_game().id}"


def test_talk_is_for_the_players_and_the_game_master_and_stays_text(world, table):
    an, master = world.signed_in(address("A")), world.signed_in(MASTER)
    an.post(f"{table}/talk", data={"text": "<b>Hoi</b>\r\nallemaal\x00"})
    master.post(f"{table}/talk", data={"text": "Veel plezier"})
    read = text(world.signed_in(address("B")).get(table))
    assert "<b>Hoi</b> allemaal" in read
    assert "Veel plezier" in read
    for outsider in (world.client(), world.signed_in(address("E"))):
        assert "Hoi" not in outsider.get(table).text
        assert outsider.post(f"{table}/talk", data={"text": "Psst"}).status_code == 403


def test_a_remark_that_is_sent_twice_is_said_once(world, table):
    an = world.signed_in(address("A"))
    for _ in range(2):
        page = an.post(f"{table}/talk", data={"text": "Goed gespeeld"})
    assert text(page).count("Goed gespeeld") == 1


def test_too_long_a_remark_is_refused_and_kept_in_the_form(world, table):
    page = world.signed_in(address("A")).post(f"{table}/talk", data={"text": "x" * 1001})
    assert page.status_code == 422
    assert "at most 1000 characters" in text(page)
    assert "x" * 1001 in page.text


def test_notes_are_their_writers_alone(world, table):
    an = world.signed_in(address("A"))
    an.post(f"{table}/notes", data={"text": "First thought"})
    page = an.post(f"{table}/notes", data={"text": "Bert bluffs"})
    assert ("Bert bluffs" in page.text, "First thought" in page.text) == (True, False)
    for other in (world.signed_in(address("B")), world.signed_in(MASTER), world.client()):
        assert "bluffs" not in other.get(table).text
