"""A locked row, a frozen server or a hung database hurts only whoever asks for it."""

import os
import signal
import sqlite3
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress

import psycopg
import pytest
from sqlalchemy.exc import DBAPIError, PendingRollbackError

from app.service import locked_games
from app.service.writer import alarms
from app.service.writer.queue import start
from app.service.writer.transaction import Job
from app.store import games, waits
from app.store.database import sqlite_file
from app.store.waits import Breaker, DatabaseAway, LockWaits, Silent
from tests.parts.pgbouncer import pooling
from tests.web.forms import text
from tests.world import World, address


@pytest.fixture
def database_url(postgres_url):
    return postgres_url


@pytest.fixture
def short_lock_waits(monkeypatch):
    monkeypatch.setattr(waits, "LOCK_SECONDS", 0.02)


@contextmanager
def locked(url, game):
    with psycopg.connect(url) as other:
        other.execute("SELECT 1 FROM games WHERE id = %s FOR UPDATE", [game.id])
        yield


def test_a_locked_game_refuses_only_its_own_moves(world, database_url, short_lock_waits):
    stuck, free, an = world.new_game(), world.new_game(), world.signed_in(address("A"))
    stuck.state("A")
    with locked(database_url, stuck):
        problem = stuck.send("A", "auto", version=0)
        page = an.post(f"/games/{stuck.id}/moves", data={"version": 0, "move": "auto"})
        assert (problem.status_code, problem.headers["Retry-After"]) == (503, "5")
        assert (page.status_code, "nothing was changed" in text(page)) == (503, True)
        assert an.get(f"/games/{stuck.id}").status_code == 200
        assert free.play("A", "auto")["to_move"] == "B"
    assert stuck.play("A", "auto")["to_move"] == "B"


def test_other_clocks_run_while_a_due_game_is_locked(world, database_url):
    stuck, free = world.new_game(deadline="in 2 hours"), world.new_game(deadline="in 3 hours")
    world.pass_time(hours=4)
    passed = "SELECT game_id FROM entries WHERE event = 'deadline' ORDER BY at"
    with locked(database_url, stuck):
        world.sweep()
        assert world.sql(passed) == [(free.id,)]
    world.sweep()
    assert sorted(world.sql(passed)) == sorted([(free.id,), (stuck.id,)])


def test_a_game_that_the_database_gives_up_on_stops_no_other_clock(world, monkeypatch):
    slow, other = world.new_game(deadline="in 2 hours"), world.new_game(deadline="in 3 hours")
    catch_up = alarms.catch_up

    def too_slow(changes):
        if changes.game.id == slow.id:
            changes.tx.exec_driver_sql("SET LOCAL statement_timeout = 1")
            changes.tx.exec_driver_sql("SELECT pg_sleep(60)")
        catch_up(changes)

    monkeypatch.setattr(alarms, "catch_up", too_slow)
    world.pass_time(hours=4)
    world.sweep()
    assert (slow.log(), other.log()) == ([], ["deadline"])


def test_only_three_jobs_wait_long_for_locked_games(monkeypatch):
    monkeypatch.setattr(locked_games, "_SHORT_WAIT_SECONDS", -1)
    monkeypatch.setattr(waits, "LOCK_SECONDS", 60)
    waiting = locked_games.LockedGames()
    verdicts = [waiting.is_worth_waiting_for("game", job) for job in "abcda"]
    assert verdicts == [True, True, True, False, True]


def test_a_change_waits_for_a_lock_that_ends_soon(world, database_url, monkeypatch):
    monkeypatch.setattr(waits, "LOCK_SECONDS", 60)
    stuck, free = world.new_game(), world.new_game()
    with locked(database_url, stuck):
        waiting = start(world.site, Job(stuck.id, lambda changes: changes.game.id))
        free.play("A", "auto")
        assert not waiting.done()
    assert waiting.result(30) == stuck.id


def test_a_wait_for_any_other_lock_ends_too(world, database_url, short_lock_waits):
    game, an = world.new_game(), world.signed_in(address("A"))
    game.state("A")
    with locked(database_url, game):
        page = an.post(f"/games/{game.id}/talk", data={"text": "Hallo"})
    assert (page.status_code, "Try again in a moment" in text(page)) == (503, True)


@pytest.mark.parametrize("is_pooled", [False, True])
def test_a_frozen_server_loses_its_locks(world, database_url, tmp_path, monkeypatch, is_pooled):
    game = world.new_game()
    with (
        (pooling if is_pooled else nullcontext)(database_url) as url,
        World(tmp_path, None, database_url=f"{url}?pgbouncer=true") as frozen,
        suppress(DatabaseAway, PendingRollbackError),
        ExitStack() as held,
    ):
        with monkeypatch.context() as patch:
            patch.setattr(waits, "IDLE_SECONDS", 0.3)
            tx = held.enter_context(frozen.site.database.write())
        with suppress(DBAPIError):  # On a slow machine, the limit may come even sooner.
            games.find(tx, game.id, lock=True)
        game.send("A", "auto", version=0)
    assert game.state("B")["to_move"] == "B"


def test_a_hung_database_gets_a_503(world, database_url, monkeypatch):
    game = world.new_game()
    game.state("A")
    monkeypatch.setattr(waits, "PAUSE_SECONDS", 0)
    ours = "datname = current_database() AND backend_type = 'client backend'"
    stopped = world.sql(f"SELECT pid FROM pg_stat_activity WHERE {ours}")
    with monkeypatch.context() as patch, ExitStack() as resuming:
        patch.setattr(waits, "ANSWER_SECONDS", 0.1)
        for (pid,) in stopped:
            os.kill(pid, signal.SIGSTOP)
            resuming.callback(os.kill, pid, signal.SIGCONT)
        problem = game.send("A", "auto", version=0)
    assert problem.status_code == 503
    assert game.play("A", "auto")["to_move"] == "B"


def test_a_locked_sqlite_file_gets_a_503(small_world, monkeypatch):
    game = small_world.new_game()
    game.state("A")
    monkeypatch.setattr(waits, "ANSWER_SECONDS", 0.1)
    with closing(sqlite3.connect(sqlite_file(small_world.settings))) as other:
        other.execute("BEGIN IMMEDIATE")
        assert game.send("A", "auto", version=0).status_code == 503


def test_a_sql_ascii_database_works(postgres_cluster, tmp_path):
    postgres_cluster.administer("CREATE DATABASE ascii ENCODING 'SQL_ASCII' TEMPLATE template0")
    with World(tmp_path, None, database_url=f"{postgres_cluster.url}/ascii") as world:
        game = world.new_game(title="Eén ✕")
        assert game.play("A", "auto")["title"] == "Eén ✕"


class TestBreaker:
    @pytest.fixture(autouse=True)
    def _clock(self, monkeypatch):
        self.now = 100.0
        monkeypatch.setattr(waits, "monotonic", lambda: self.now)
        self.breaker = Breaker()

    def fall_silent(self):
        with pytest.raises(Silent), self.breaker:
            raise Silent

    def admits(self):
        try:
            with self.breaker:
                return True
        except DatabaseAway:
            return False

    def test_it_lets_one_try_after_a_pause(self):
        self.fall_silent()
        assert not self.admits()
        self.now += waits.PAUSE_SECONDS
        with self.breaker:
            assert not self.admits()
        assert self.admits()

    def test_one_slow_query_stops_no_other(self):
        assert self.admits()
        self.fall_silent()
        assert self.admits()


def test_few_wait_long_after_a_lock_wait_has_run_out():
    lock_waits = LockWaits()
    lock_waits.hurry()
    with ExitStack() as waiting:
        limits = [waiting.enter_context(lock_waits.limit()) for _ in range(4)]
    with lock_waits.limit() as afterwards:
        assert (limits, afterwards) == ([3, 3, 3, 0.1], 3)


def test_talk_can_be_read_while_its_game_is_locked(world, database_url):
    game, an, bert = world.new_game(), *(world.signed_in(address(seat)) for seat in "AB")
    game.state("B")
    an.post(f"/games/{game.id}/talk", data={"text": "Hallo"})
    with locked(database_url, game):
        assert "Hallo" in text(bert.get(f"/games/{game.id}/talk"))


def test_a_dead_connection_leaks_no_other(world):
    game, database = world.new_game(), world.site.database
    with database.read() as in_use:
        driver = in_use.connection.driver_connection
        with pytest.raises(DatabaseAway), database.read() as doomed:
            pid = doomed.connection.driver_connection.info.backend_pid
            in_use.exec_driver_sql(f"SELECT pg_terminate_backend({pid}, 5000)")
            games.find(doomed, game.id)
    with database.read(), database.read(), database.read():
        assert driver.closed
