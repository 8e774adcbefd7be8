"""Rules that crash when no player is there to be told."""

import pytest

from app.engine.refusals import IllegalMove
from app.game_kit import _
from app.service.accounts.personal_data import erase
from app.service.starting.new_games import Guest
from app.service.table.archive import fault_in
from app.service.upkeep.sweep import retry_frozen
from app.store import entries
from app.store.database import DatabaseAway
from tests.packages.coin import FILES, Coin
from tests.packages.installing import installed
from tests.world import MASTER, address


@pytest.fixture(autouse=True, scope="module")
def _listed():
    with installed(Coin, files=FILES):
        yield


def crash(*_all):
    raise KeyError("the ace of spades")


def refuse(*_all):
    raise IllegalMove(_("the ace of spades"))


def status(world):
    return world.sql("SELECT status FROM games")[0][0]


@pytest.mark.parametrize(
    ("method", "flaw"),
    [("apply", crash), ("view", crash), ("fingerprint", crash), ("apply", refuse)],
)
def test_a_failing_time_out_freezes(small_world, monkeypatch, caplog, method, flaw):
    game = small_world.new_game("coin", "AB")
    small_world.deliver()
    monkeypatch.setattr(Coin, method, flaw)
    small_world.run(days=3)
    assert (status(small_world), game.log()) == ("frozen", [])
    assert "its rules fail" in caplog.text
    assert "spades" not in caplog.text


def test_it_is_told_once_and_goes_on_when_mended(world, monkeypatch, caplog):
    game = world.new_game("coin", "AB")
    world.deliver()
    with monkeypatch.context() as patch:
        patch.setattr(Coin, "cautious_move", crash)
        world.run(days=3)
        assert f"KeyError in {__file__}, line" in caplog.text
        assert world.api.get("/healthz").json()["status"] == "degraded"
        world.restart()
        retry_frozen(world.site)
        assert [mail["To"] for mail in world.deliver()] == [MASTER, address("A"), address("B")]
    retry_frozen(world.site)
    world.run(hours=47)
    assert (status(world), game.log()) == ("playing", [])


def test_verifying_names_the_failure(small_world, monkeypatch):
    game = small_world.new_game("coin", "AB")
    monkeypatch.setattr(Coin, "set_up", crash)
    with small_world.site.database.read() as tx:
        assert fault_in(tx, game.id).startswith("Its rules fail: KeyError in")


def test_erasure_goes_through(small_world, monkeypatch):
    small_world.new_game("coin", "AB")
    small_world.wait(days=3)
    monkeypatch.setattr(Coin, "apply", crash)
    erase(small_world.site, small_world.person(address("B")))
    assert status(small_world) == "frozen"


@pytest.fixture
def computer_first(small_world):
    return small_world.new_game("coin", players=[Guest(computer="easy"), Guest("An", address("A"))])


def test_the_computer_s_failing_turn_freezes(computer_first, small_world, monkeypatch):
    monkeypatch.setattr(Coin, "apply", crash)
    small_world.let_computer_play()
    retry_frozen(small_world.site)
    assert status(small_world) == "frozen"


def test_a_crashing_choice_gives_way_to_the_cautious_one(computer_first, small_world, monkeypatch):
    usual = Coin.read_move
    monkeypatch.setattr(Coin, "easy_moves", lambda *_all: ["flip"])
    monkeypatch.setattr(Coin, "read_move", lambda s, t: crash() if t == "flip" else usual(s, t))
    small_world.let_computer_play()
    assert computer_first.log() == ["pass"]


def test_a_second_fault_waits_for_a_restart(small_world, monkeypatch):
    small_world.new_game("coin", "AB")
    small_world.sql("UPDATE seats SET passes = true WHERE seat = 'B'")
    monkeypatch.setattr(Coin, "idle_move", crash)
    seen = []
    for _try in range(2):
        small_world.run(days=3)
        retry_frozen(small_world.site)
        seen.append(status(small_world))
    assert seen == ["playing", "frozen"]


def test_a_database_error_freezes_nothing(small_world, monkeypatch):
    small_world.new_game("coin", "AB")
    monkeypatch.setattr(entries, "append", lambda tx, _new: tx.exec_driver_sql("NONSENSE"))
    with pytest.raises(DatabaseAway):
        small_world.run(days=3)
    assert status(small_world) == "playing"
