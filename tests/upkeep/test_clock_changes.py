from datetime import time, timedelta

import pytest

from app.service import quiet_hours
from app.service.mailing import pace, troubles
from app.service.mailing.causes import Cause
from app.service.starting.new_games import Guest
from app.service.table.computer_turns import lease_turn
from app.service.upkeep.clock_changes import ClockWatch
from app.store import installation, outages
from tests.world import START, World, address

HOUR = timedelta(hours=1)


def set_ahead(world):
    world.sweep()
    world.clock.now += HOUR
    world.sweep()


def set_back(world, then=timedelta(seconds=30)):
    world.clock.now -= HOUR
    ClockWatch(world.site).look()
    world.pass_time(seconds=then.total_seconds())


def test_leases_run_out_as_they_would_have(world):
    set_ahead(world)
    world.new_game()
    game = world.new_game(players=[Guest(computer="easy"), Guest("Bert", address("B"))])
    assert pace.next_attempt(world.site) and lease_turn(world.site)
    set_back(world, then=timedelta())
    assert (world.deliver(), lease_turn(world.site)) == ([], None)
    world.pass_time(seconds=30)
    assert len(world.mails_to("A")) == 1
    world.let_computer_play()
    assert game.state()["to_move"] == "B"


def test_a_back_off_ends(small_world):
    set_ahead(small_world)
    small_world.new_game()
    with small_world.site.database.write() as tx:
        troubles.record(tx, "sender", Cause.UNREACHABLE, "", small_world.clock())
    set_back(small_world)
    assert len(small_world.deliver()) == 1


def test_a_mail_rate_has_room_again(smtp, tmp_path):
    with World(tmp_path, smtp, mail_rate="1/minute") as world:
        set_ahead(world)
        world.new_game()
        world.new_game()
        assert len(world.deliver()) == 1
        set_back(world, then=timedelta(seconds=61))
        assert len(world.deliver()) == 1


def test_the_mailbox_does_not_count_as_read(small_world):
    set_ahead(small_world)
    with small_world.site.database.write() as tx:
        installation.record_poll(tx, small_world.clock())
    set_back(small_world)
    with small_world.site.database.read() as tx:
        assert installation.polled_at(tx) == START


@pytest.mark.parametrize(("down", "is_run_out"), [(0, True), (20, False)])
def test_only_a_real_outage_is_given_back(small_world, down, is_run_out):
    set_ahead(small_world)
    small_world.clock.now = START
    ClockWatch(small_world.site).look()
    game = small_world.new_game(turn_limit=timedelta(minutes=10))
    small_world.deliver()
    small_world.clock.now += timedelta(minutes=down)
    small_world.sweep()
    small_world.pass_time(minutes=10 if is_run_out else 9)
    small_world.sweep()
    assert ("timeout" in game.log()) == is_run_out


def test_a_sweep_in_the_future_is_not_healthy(small_world):
    set_ahead(small_world)
    set_back(small_world)
    assert small_world.api.get("/healthz").status_code == 503
    small_world.sweep()
    assert small_world.api.get("/healthz").json()["status"] == "ok"


def last_beat(world):
    with world.site.database.read() as tx:
        return outages.last_beat(tx)


def test_a_running_process_follows_its_own_clock(small_world):
    watch = ClockWatch(small_world.site, steady=lambda: 0)
    watch.look()
    set_ahead(small_world)
    watch.look()
    small_world.clock.now = START
    watch.look()
    assert last_beat(small_world) == START


def test_another_servers_clock_moves_nothing(small_world):
    watch = ClockWatch(small_world.site, steady=lambda: 0)
    watch.look()
    with small_world.site.database.write() as tx:
        outages.beat(tx, START + HOUR, HOUR)
    watch.look()
    assert last_beat(small_world) == START + HOUR


def test_mail_still_waits_for_the_end_of_quiet_hours(small_world):
    set_ahead(small_world)
    hours = (time((START.hour + later) % 24) for later in (-1, 7))
    quiet_hours.choose(small_world.site, small_world.person(address("A")).id, *hours)
    small_world.new_game()
    small_world.deliver()
    waiting = "SELECT due_at FROM outbox WHERE due_at IS NOT NULL"
    [held] = small_world.sql(waiting)
    set_back(small_world)
    assert small_world.sql(waiting) == [held]
