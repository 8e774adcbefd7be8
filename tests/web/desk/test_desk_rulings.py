"""The desk's forms."""

import re

import pytest

from app.service.table import own_seat
from app.service.visitors import Visitor
from tests.web.at_desk import Master, seat_link
from tests.web.forms import Page, text
from tests.web.seated import by_link
from tests.world import MASTER, address, plain_text


@pytest.fixture
def table(small_world):
    return small_world.new_game(seats="AB", deadline="in 3 weeks")


@pytest.fixture
def master(table):
    return Master(table)


def allow_moves(table, seat="A"):
    world = table.world
    own_seat.let_master_move(world.site, table.id, Visitor(world.person(address(seat))), True)


def on_the_game(master):
    return [offer for offer in master.offers() if "?" not in offer]


def test_rulings_show_in_the_public_log_with_who_and_why(small_world, table, master):
    small_world.signed_in(MASTER).post("/profile", data={"name": "Jo"})
    master.rule("deadline", "Easter <b>break</b>", when="30 april 20u")
    master.rule("pause", "Exams", when="tomorrow 9:00")
    master.rule("resume", "Passed")
    allow_moves(table)
    master.rule("move?seat=A", "Posted on the forum", moves="auto")
    log = text(small_world.client().get(f"/games/{table.id}/log"))
    for ruling, reason in {
        "deadline was moved to Saturday 30 April 2022 at 20:00 (Brussels)": "Easter <b>break</b>",
        "game was paused until Monday 21 March 2022 at 09:00 (Brussels)": "Exams",
        "move for An was entered": "Posted on the forum",
    }.items():
        assert f"{ruling} by game master Jo. Reason: “{reason}”" in log
    assert table.state()["to_move"] == "B"


def test_a_typed_time_counts_only_as_it_was_echoed_in_the_games_zone(small_world):
    table = small_world.new_game(timezone="America/New_York")
    master = Master(table)
    asked = master.send(master.form("deadline"), when="tomorrow 9:00", reason="Late")
    assert "The deadline will be Monday 21 March 2022 at 09:00 (New York)." in text(asked)
    asked = master.send(asked, when="in 2 hours")
    assert "The deadline will be Sunday 20 March 2022 at 10:00 (New York)." in text(asked)
    assert table.log() == []
    small_world.pass_time(minutes=10)
    assert "moved to Sunday 20 March 2022 at 10:00" in text(master.send(asked))


def test_an_echoed_time_that_has_passed_is_echoed_afresh(small_world, table, master):
    asked = master.send(master.form("pause"), when="in 1 hour", reason="Lunch")
    small_world.pass_time(hours=2)
    assert "until Sunday 20 March 2022 at 16:00 (Brussels). Is that right?" in text(
        master.send(asked)
    )
    assert table.log() == []


@pytest.mark.parametrize("ruling", ["cancel", "last-round", "nudge?seat=A", "computer?seat=B"])
def test_a_double_tap_rules_once(table, master, ruling):
    form = master.form(ruling)
    first, second = (master.send(form, reason="Twice") for _tap in range(2))
    assert (first.status_code, first.text) == (200, second.text)
    assert len(table.log()) == 1


def test_going_back_to_a_form_and_answering_otherwise_rules_again(master):
    form = master.form("address?seat=A")
    for email in ("ann@example.org", "anne@example.org"):
        assert email in text(master.send(form, email=email, reason="Typo"))


@pytest.mark.parametrize(
    ("ruling", "typed", "why"),
    [
        ("pause", {"when": "1 January 2020", "reason": "Rest"}, "past"),
        ("address?seat=A", {"email": "an.example.org", "reason": "Typo"}, "not an e-mail address"),
        ("address?seat=A", {"email": MASTER, "reason": "Mine"}, "your own address"),
        ("person?seat=A", {"name": "Els", "email": address("B"), "reason": "Gone"}, "two hands"),
        ("person?seat=A", {"name": "Els", "email": address("E"), "reason": " "}, "Give a reason"),
    ],
)
def test_a_refused_form_keeps_what_was_typed_and_says_why(table, master, ruling, typed, why):
    refused = master.send(master.form(ruling), **typed)
    assert refused.status_code in (409, 422)
    assert why in text(refused)
    assert typed.items() <= Page(refused, refused.url.path).fields.items()
    assert table.log() == []


def test_a_move_needs_the_players_leave_and_a_refused_one_never_passes_for_done(table, master):
    assert "An has not allowed you to enter moves." in text(master.desk())
    assert master.client.get(f"{master.path}/move?seat=A").url.path == master.path
    allow_moves(table)
    form, typed = master.form("move?seat=A"), {"moves": "attack A5 B5", "reason": "Forum"}
    shown = master.send(form, **typed)
    refused, tapped_again = master.send(shown, **typed), master.send(shown, **typed)
    assert "Move 1 was refused" in text(refused)
    assert "attack A5 B5</textarea>" in refused.text
    assert "and a move was refused" in text(tapped_again)
    assert "notice done" not in tapped_again.text
    assert master.send(refused, **typed).status_code == 422


def test_a_move_meant_for_an_earlier_turn_is_not_played_for_the_next_seat(table, master):
    for seat in "AB":
        allow_moves(table, seat)
    form = master.send(master.form("move?seat=A"), moves="auto", reason="Forum")
    table.pass_turns(1)
    for _try in range(2):
        form = master.send(form, moves="auto", reason="Forum")
        assert (form.status_code, table.state()["to_move"]) == (409, "B")


def test_a_nudge_comes_with_a_reason_in_the_games_language(small_world):
    master = Master(small_world.new_game(language="nl"))
    small_world.deliver()
    master.send(master.form("nudge?seat=A"))
    [mail] = small_world.deliver()
    for words in ("geeft je een por.", "We wachten op je zet.", "Speel je beurt:"):
        assert words in plain_text(mail)


def test_revoked_links_stop_working_and_the_new_one_works(small_world, master):
    old = seat_link(small_world, "A")
    master.rule("revoke?seat=A")
    new = seat_link(small_world, "A")
    assert [small_world.client().get(link).status_code for link in (old, new)] == [403, 200]


def test_the_desk_offers_what_applies_now(master):
    assert on_the_game(master) == ["pause", "deadline", "no-deadline", "last-round", "cancel"]
    master.rule("no-deadline")
    master.rule("pause", when="tomorrow")
    assert on_the_game(master) == ["resume", "pause", "deadline", "last-round", "cancel"]
    assert "nudge?seat=A" not in master.offers()
    assert "You cannot undo this." in text(master.form("last-round"))
    master.rule("last-round")
    assert on_the_game(master) == ["resume", "pause", "cancel"]
    master.rule("cancel")
    assert master.offers() == []


def test_before_the_start_a_seat_can_be_opened_and_filling_the_last_starts_the_game(small_world):
    master = Master(small_world.new_game(seats="AB", wait_for_all=True))
    assert on_the_game(master) == ["deadline", "cancel"]
    assert "Seat B Nobody has taken this seat yet" in text(master.rule("open?seat=B"))
    master.rule("computer?seat=B", level="strong")
    master.rule("person?seat=A", name="Me", email=MASTER)
    assert "Waiting for A Me" in text(master.desk())
    assert small_world.sql("SELECT computer FROM seats WHERE seat = 'B'") == [("strong",)]
    assert not [offer for offer in master.offers() if offer.startswith("open")]


def test_an_unknown_seat_or_an_empty_form_changes_nothing(table, master):
    assert master.client.post(f"{master.path}/nudge?seat=Z").status_code == 404
    for ruling in master.offers():
        assert master.client.post(f"{master.path}/{ruling}").status_code == 422
    assert table.log() == []


def test_an_open_move_form_is_refused_once_the_player_is_away(table, master):
    allow_moves(table)
    form = master.form("move?seat=A")
    by_link(table, "A").post(f"/games/{table.id}/away")
    refused = master.send(form, moves="auto", reason="Posted")
    assert (refused.status_code, table.log()) == (409, ["away"])
    assert "while the computer stands in" in text(refused)


def test_a_partly_refused_form_keeps_only_the_unplayed_moves(small_world):
    table = small_world.new_game("dam", "AB")
    table.pass_turns(table.state()["to_move"] != "A")
    allow_moves(table)
    master = Master(table)
    typed = {"moves": "draw, swap E, draw", "reason": "Posted"}
    refused = master.send(master.send(master.form("move?seat=A"), **typed), **typed)
    assert re.search(r"<textarea[^>]*>(.*?)</textarea>", refused.text, re.S)[1] == "swap E\ndraw"


def test_an_open_form_does_not_act_on_the_seat_s_next_player(small_world):
    game = small_world.new_game()
    master = Master(game)
    form = master.form("computer?seat=B")
    game.rule("person", "B", name="Els", email=address("E"))
    refused = master.send(form, reason="Bert has left")
    assert (refused.status_code, game.state()["computer"]) == (409, {})
    assert "has changed hands" in refused.text
    master.send(refused)
    assert game.state()["computer"] == {"B": "easy"}


def test_an_open_form_asks_no_confirmation_once_the_game_is_cancelled(small_world):
    game = small_world.new_game()
    master = Master(game)
    form = master.form("deadline")
    game.rule("cancel")
    assert master.send(form, when="in 3 days", reason="Later").status_code == 409
