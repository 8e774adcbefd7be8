import re
from html import unescape

import pytest

from app.store import remarks
from tests.web.forms import text
from tests.web.seated import by_link
from tests.world import MASTER, address, html, plain_text


@pytest.fixture
def game(world):
    return world.new_game(seats="AB")


@pytest.fixture
def talk(game):
    return f"/games/{game.id}/talk"


def says(game, seat, *texts):
    """A minute later. It is stored directly, since more is said than the rate allows."""
    world = game.world
    world.pass_time(minutes=1)
    person = world.person(address(seat))
    with world.site.database.write() as tx:
        for each in texts:
            remarks.add(tx, game.id, person.id, seat, world.clock(), each)
    world.pass_time(minutes=1)


def test_talk_is_for_the_players_and_the_game_master_and_stays_text(world, talk):
    an, master = world.signed_in(address("A")), world.signed_in(MASTER)
    an.post(talk, data={"text": "<b>Hoi</b>\r\nallemaal\x00"})
    master.post(talk, data={"text": "Veel plezier"})
    read = text(world.signed_in(address("B")).get(talk))
    assert "<b>Hoi</b> allemaal" in read
    assert "Veel plezier" in read
    for outsider in (world.client(), world.signed_in(address("E"))):
        assert outsider.get(talk).status_code == 403
        assert outsider.post(talk, data={"text": "Psst"}).status_code == 403


def test_a_remark_that_is_sent_twice_is_said_once(world, talk):
    an = world.signed_in(address("A"))
    for _ in range(2):
        page = an.post(talk, data={"text": "Goed gespeeld"})
    assert text(page).count("Goed gespeeld") == 1


def test_too_long_a_remark_is_refused_and_kept_in_the_form(world, talk):
    an = world.signed_in(address("A"))
    assert "At most 1000 characters" in text(an.get(talk))
    page = an.post(talk, data={"text": "x" * 1001})
    assert page.status_code == 422
    assert "at most 1000 characters fit" in text(page)
    assert "x" * 1001 in page.text


def test_the_table_counts_new_talk_until_it_is_read_on_any_device(game, talk):
    phone, laptop, table = by_link(game, "B"), by_link(game, "B"), f"/games/{game.id}"
    says(game, "A", "One", "Two")
    says(game, "B", "Mine")
    assert "Talk 2 new remarks" in text(phone.get(table))
    laptop.get(talk)
    assert "new remark" not in text(phone.get(table))
    says(game, "A", "Three")
    assert "Talk 1 new remark" in text(phone.get(table))


def test_older_talk_is_a_page_further(game, talk):
    says(game, "A", *(f"Remark {number}." for number in range(103)))
    bert = by_link(game, "B")
    newest = bert.get(talk)
    assert ("3 earlier remarks" in text(newest), "Remark 2." in text(newest)) == (True, False)
    link = unescape(newest.text.partition('">3 earlier')[0].rpartition('href="')[2])
    older = text(bert.get(link))
    assert ("Remark 2." in older, "Remark 3." in older) == (True, False)


def test_talk_during_my_turn_is_in_my_next_mail_and_in_no_later_one(world, game):
    world.deliver()
    says(game, "B", "<i>Hurry</i>")
    for is_told in (True, False):
        game.pass_turns(2)
        [mail] = world.deliver()
        assert ("<i>Hurry</i>" in plain_text(mail)) is is_told
        assert ("&lt;i&gt;Hurry" in html(mail)) is is_told


def test_a_mail_says_how_much_talk_it_leaves_out(world, game):
    says(game, "B", *(f"Remark {number}." for number in range(12)))
    [mail] = world.deliver()
    for part in (plain_text(mail), html(mail)):
        assert "2 earlier remarks are at the table" in part
        assert ("Remark 1." in part, "Remark 2." in part) == (False, True)


def test_talk_that_a_late_mail_carried_is_not_in_the_next(world, game):
    world.pass_time(hours=1)
    says(game, "B", "Hurry")
    world.pass_time(hours=1)
    assert "Hurry" in plain_text(world.deliver()[0])
    game.pass_turns(2)
    assert "Hurry" not in plain_text(world.deliver()[0])


def test_a_remark_sent_again_from_the_same_page_is_said_once(world, game, talk):
    an = by_link(game, "A")
    for _try in range(2):
        page = an.post(talk, data={"text": "Hurry", "after": 0})
        says(game, "B", "Patience")
        world.pass_time(minutes=5)
    assert text(page).count("Hurry") == 1
    [after] = re.findall(r'name="after" value="(\d+)"', page.text)
    assert text(an.post(talk, data={"text": "Hurry", "after": after})).count("Hurry") == 2


def test_talk_that_the_lobby_shows_counts_as_read(world):
    game = world.new_game(seats="AB", wait_for_all=True)
    says(game, "B", "Hello")
    page = text(by_link(game, "A").get(f"/games/{game.id}"))
    assert ("Hello" in page, "new remark" in page) == (True, False)
