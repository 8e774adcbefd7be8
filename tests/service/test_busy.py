"""A busy game is no verdict on a request, and what is sent again is done once."""

import re
import time
from concurrent.futures import Future
from contextlib import contextmanager
from datetime import timedelta

import pytest

from app.games.refereed.refereeing import ROLLED
from app.service import batches, retries
from app.service.accounts import personal_data
from app.service.refusals import Busy, FieldProblems, about_field, too_busy, unconfirmed
from app.service.table import play, talk
from app.service.writer import queue
from app.store.waits import Locked
from tests.world import MASTER, address


@pytest.fixture
def answers_lost(monkeypatch):
    """In its block, each change is committed just after its caller has given up."""

    def give_up(future):
        batches.result_of(future)
        raise unconfirmed(future)

    @contextmanager
    def block():
        with monkeypatch.context() as patch:
            patch.setattr(queue, "result_of", give_up)
            yield

    return block


def raising(error):
    def act(*_arguments, **_options):
        raise error

    return act


def hidden(page, name):
    return re.search(rf'name="{name}" value="(\w+)"', page.text)[1]


def test_a_ruling_that_is_sent_again_is_made_once(small_world, answers_lost):
    game = small_world.new_game(turn_limit=timedelta(days=1))
    master, path = small_world.signed_in(MASTER), f"/games/{game.id}/desk/nudge?seat=A"
    with answers_lost():
        page = master.post(path, data={"reason": "Wake up", "request": "first"})
    assert (page.status_code, "Wake up" in page.text) == (503, True)
    again = master.post(path, data={"reason": "Wake up", "request": hidden(page, "request")})
    assert (again.status_code, len(small_world.sql("SELECT 1 FROM rulings"))) == (200, 1)


def test_a_roll_that_is_sent_again_is_made_once(small_world, answers_lost):
    game = small_world.new_game("refereed")
    master, path = small_world.signed_in(MASTER), f"/games/{game.id}/referee/draw"
    first = hidden(master.get(f"/games/{game.id}"), "request")
    with answers_lost():
        page = master.post(path, data={"dice": "2d6", "request": first})
    again = master.post(path, data={"dice": "2d6", "request": hidden(page, "request")})
    assert (page.status_code, again.status_code) == (503, 200)
    assert small_world.sql("SELECT count(*) FROM entries WHERE event = :e", e=ROLLED) == [(1,)]


def test_a_plan_stays_in_its_form(small_world, monkeypatch):
    game, bert = small_world.new_game(), small_world.signed_in(address("B"))
    monkeypatch.setattr(queue, "start", raising(too_busy()))
    page = bert.post(f"/games/{game.id}/plan", data={"version": 0, "moves": "eat"})
    assert (page.status_code, hidden(page, "moves")) == (503, "eat")


def test_a_move_leads_back_to_the_table(small_world, monkeypatch):
    game, an = small_world.new_game(), small_world.signed_in(address("A"))
    monkeypatch.setattr(play, "start", raising(too_busy()))
    page = an.post(f"/games/{game.id}/moves", data={"version": 0, "move": "eat"})
    assert (page.status_code, hidden(page, "version"), "too busy" in page.text) == (503, "0", True)


def test_a_remark_stays_in_its_form(small_world, monkeypatch):
    game, an = small_world.new_game(), small_world.signed_in(address("A"))
    monkeypatch.setattr(talk, "find_game", raising(Locked()))
    page = an.post(f"/games/{game.id}/talk", data={"text": "Anyone there"})
    assert (page.status_code, "Anyone there</textarea>" in page.text) == (503, True)


def test_the_reason_to_cancel_a_frozen_game_stays_in_its_form(small_world, monkeypatch):
    game, master = small_world.new_game(), small_world.signed_in(MASTER)
    small_world.sql("UPDATE games SET status = 'frozen'")
    monkeypatch.setattr(queue, "start", raising(too_busy()))
    page = master.post(f"/games/{game.id}/cancel", data={"reason": "Beyond repair"})
    assert (page.status_code, "Beyond repair" in page.text, "too busy" in page.text) == (503, 1, 1)


@pytest.mark.parametrize("checking", [about_field, FieldProblems().checking])
def test_it_is_no_mistake_in_a_field(checking):
    with pytest.raises(Busy), checking("name"):
        raise too_busy()


@pytest.mark.parametrize("has_failed", [False, True])
def test_a_request_stays_in_hand_until_its_outcome_is_known(small_world, has_failed):
    site, outcome, acts = small_world.site, Future(), []
    with pytest.raises(Busy):
        retries.once(site, "tag", raising(unconfirmed(outcome)))
    with pytest.raises(retries.StillInHand):
        retries.once(site, "tag", lambda: acts.append(1))
    outcome.set_exception(too_busy()) if has_failed else outcome.set_result(None)
    give_up = time.monotonic() + 30
    while small_world.sql("SELECT 1 FROM requests WHERE NOT is_done"):
        assert time.monotonic() < give_up
        time.sleep(0.01)
    retries.once(site, "tag", lambda: acts.append(1))
    assert len(acts) == has_failed


@pytest.mark.parametrize("asks", [False, True])
def test_the_sweep_sees_to_the_seat_of_someone_erased(small_world, monkeypatch, asks):
    game = small_world.new_game(wait_for_all=asks)
    monkeypatch.setattr(personal_data, "bring_up_to_date", raising(too_busy()))
    personal_data.erase(small_world.site, small_world.person(address("A")))
    small_world.sweep()
    assert small_world.sql("SELECT game_id FROM entries WHERE event = 'left'") == [(game.id,)]
