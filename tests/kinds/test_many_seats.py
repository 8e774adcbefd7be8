"""Tables of more than five, in forms, mails and posts."""

import re

import pytest
from lxml.html import fromstring

from app.language import Voice
from app.service.notices import posts
from app.service.starting.new_games import Guest
from app.service.table.looking import look
from app.service.visitors import SPECTATOR
from tests.kinds.playing import ALL_SEATS, page, play
from tests.web.forms import Page, text
from tests.world import MASTER, NAMES, Table, address, html

FORM = "/games/new"


def listed(seats):
    return "\r\n".join(f"{NAMES[seat]} <{address(seat)}>" for seat in seats)


@pytest.fixture
def send(small_world):
    client = small_world.signed_in(MASTER)

    def send(earlier=None, **typed):
        fields = Page(earlier or client.get(FORM), FORM).fields
        return client.post(FORM, data=fields | {"game": "pig"} | typed)

    return send


def test_a_pasted_list_is_shown_first(send, small_world):
    assert "there are 3 players: An, Bert and Carla." in text(send(list=listed("ABC")))
    assert small_world.sql("SELECT id FROM games") == []


def test_a_pasted_list_fills_26_seats(send, small_world):
    started = send(send(list=listed(ALL_SEATS)))
    state = Table(small_world, started.url.path.rpartition("/")[2]).state()
    assert [seat["name"] for seat in state["seats"]] == [NAMES[seat] for seat in ALL_SEATS]


def test_a_pasted_list_follows_the_rows(send):
    fields = Page(send(list=listed("B"), **{"players.0.kind": "easy"}), FORM).fields
    assert (fields["players.0.kind"], fields["players.1.name"]) == ("easy", "Bert")


def test_a_list_and_a_deadline_are_confirmed_at_once(send):
    shown = send(list=listed("AB"), deadline="in 3 days")
    assert "The deadline will be" in text(shown)
    assert send(shown).url.path != FORM


def test_a_list_that_is_too_long_is_kept(send):
    refused = send(list=listed(ALL_SEATS), **{"players.0.kind": "easy"})
    assert "A game has at most 26 players." in text(refused)
    assert "zeger@example.org" in refused.text


def test_a_listed_name_needs_an_address(send):
    assert 'id="problem-players.1.email"' in send(list=listed("A") + "\nBert").text


def test_a_small_game_refuses_a_long_list(send):
    assert "players, not 8." in text(send(game="evolution", list=listed("ABCDEFGH")))


@pytest.fixture
def crowd(small_world):
    return small_world.new_game("snowballs", ALL_SEATS)


def test_each_token_in_a_mail_has_a_colour(crowd):
    [mail] = crowd.world.mails_to("A")
    coloured = re.findall(r"<span[^>]*background: ?#[^>]*>([A-Z])</span>", html(mail))
    assert set(coloured) == set(ALL_SEATS)


def test_the_chat_names_a_crowd_in_one_line(crowd):
    play(crowd, "volley")
    seen = look(crowd.world.site, crowd.id, SPECTATOR)
    [line] = posts._who_is_on_turn(seen)
    assert "Bert, Carla, Dirk and 22 others are on turn" in Voice("en").say(line)


def test_the_chart_follows_the_reader_and_the_best(small_world):
    game = small_world.new_game("snowballs", "ABCDEFGH", options={"rounds": 1})
    play(game, "throw H", "stand", "throw A", "stand")
    game.finish()
    assert re.findall(r'<g class="seat-(\w)', page(game, "H").text) == list("HBCDE")


def test_the_status_has_the_reserves_that_matter(small_world):
    game = small_world.new_game("pig", ALL_SEATS, reserve_seconds=5 * 3600)
    assert "Reserve: An 5 hours · Els 5 hours A" in text(page(game, "E"))


def test_long_names_get_wide_cells_in_a_mail(reply_world):
    names = [f"Marie-Christine Vandamme {seat}" for seat in "ABCDEF"]
    reply_world.new_game("pig", players=[*map(Guest, names, map(address, "ABCDEF"))])
    mail = fromstring(html(reply_world.mails_to("A")[0]))
    assert [len(row) for row in mail.xpath("//tr[td[@valign='top']/bdi]")] == [2, 2, 2]
