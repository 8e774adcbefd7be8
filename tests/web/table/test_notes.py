import pytest

from tests.web.forms import Page, text
from tests.web.seated import by_link
from tests.world import MASTER


@pytest.fixture
def game(world):
    return world.new_game()


@pytest.fixture
def notes(game):
    return f"/games/{game.id}/notes"


def save(client, page, typed):
    form = Page(page, "/notes")
    return client.post(form.action, data=form.fields | {"text": typed})


def test_notes_are_their_writers_alone(world, game, notes):
    an = by_link(game, "A")
    an.post(notes, data={"text": "First thought"})
    page = an.post(notes, data={"text": "Bert bluffs"})
    assert ("Bert bluffs" in page.text, "First thought" in page.text) == (True, False)
    for other in (by_link(game, "B"), world.signed_in(MASTER), world.client()):
        assert "bluffs" not in other.get(notes).text


def test_saving_says_so_also_for_a_double_tap(game, notes):
    an = by_link(game, "A")
    page = an.get(notes)
    assert "saved" not in text(page)
    for _tap in range(2):
        assert "Your notes are saved" in text(save(an, page, "Bert bluffs"))


def test_notes_from_two_devices_are_both_kept(game, notes):
    phone, laptop = by_link(game, "A"), by_link(game, "A")
    save(phone, phone.get(notes), "Shared")
    left_open = laptop.get(notes)
    save(phone, phone.get(notes), "Shared\nFrom the phone")
    asked = save(laptop, left_open, "Shared\r\nFrom the laptop")
    both = "Shared\nFrom the phone\nFrom the laptop"
    assert (asked.status_code, f">{both}<" in asked.text) == (409, True)
    assert "laptop" not in phone.get(notes).text
    save(laptop, asked, both)
    assert both in phone.get(notes).text


def test_notes_that_were_too_long_still_overwrite_nothing(game, notes):
    phone, laptop = by_link(game, "A"), by_link(game, "A")
    left_open = laptop.get(notes)
    assert "At most 5000 characters" in text(left_open)
    save(phone, phone.get(notes), "From the phone")
    refused = save(laptop, left_open, "x" * 5001)
    assert (refused.status_code, "x" * 5001 in refused.text) == (422, True)
    assert save(laptop, refused, "x").status_code == 409
