"""Changes that wait together are committed together, and none can harm another."""

from concurrent.futures import Future
from threading import Event

import pytest
from sqlalchemy import Engine, event, text

from app.service import batches
from app.service.batches import BatchQueue, Later, result_of
from app.service.notices import game_mails
from app.service.refusals import Busy
from app.service.table.play import play_on
from app.service.writer import transaction
from app.service.writer.transaction import Job, write_together
from app.store import outbox, seats


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    monkeypatch.setattr(transaction, "_LONGEST_WORK_SECONDS", 60)


def moving(world, game, move="auto", **more):
    return Job(game.id, lambda changes: play_on(world.site, changes, "A", 0, [move]), **more)


def on_turn(*games):
    return [game.state("A")["to_move"] for game in games]


def test_moves_in_several_games_take_one_commit(world):
    games, commits = [world.new_game() for _ in range(3)], []
    world.deliver()
    event.listen(Engine, "commit", note := lambda _tx: commits.append(1))
    try:
        write_together(world.site, [moving(world, game) for game in games])
    finally:
        event.remove(Engine, "commit", note)
    assert (len(commits), on_turn(*games)) == (1, ["B"] * 3)
    assert [mail["To"] for mail in world.deliver()] == ["Bert <bert@example.org>"] * 3


def test_failing_jobs_leave_the_others_alone(world):
    first, refused, crashing, bad_sql, diverged, last = (world.new_game() for _ in range(6))
    world.sql("UPDATE games SET digest = 'other' WHERE id = :id", id=diverged.id)

    def crash(changes):
        play_on(world.site, changes, "A", 0, ["auto"])
        raise KeyError

    twice = text("INSERT INTO installation (id, signing_key) SELECT id, '' FROM installation")
    jobs = [
        moving(world, first),
        moving(world, refused, "nonsense"),
        Job(crashing.id, crash),
        Job(bad_sql.id, lambda changes: changes.tx.execute(twice)),
        moving(world, diverged),
        Job("no such id"),
        moving(world, last),
    ]
    kinds = [type(each).__name__ for each in write_together(world.site, jobs)]
    failures = [
        "MoveRefused",
        "KeyError",
        "IntegrityError",
        "Frozen",
        "NotFound",
    ]
    assert kinds == ["NoneType", *failures, "NoneType"]
    assert on_turn(first, refused, crashing, bad_sql, last) == list("BAAAB")


def test_a_second_job_for_a_game_is_for_the_next_commit(small_world):
    game = small_world.new_game()
    jobs = [moving(small_world, game), moving(small_world, game, "eat")]
    assert write_together(small_world.site, jobs) == [None, Later()]


def test_a_costly_job_ends_its_batch(small_world, monkeypatch):
    monkeypatch.setattr(transaction, "_LONGEST_WORK_SECONDS", -1)
    jobs = [moving(small_world, small_world.new_game()) for _ in range(2)]
    assert write_together(small_world.site, jobs) == [None, Later()]


def test_the_answer_comes_after_the_commit(world):
    game = world.new_game()
    job = moving(world, game, "eat", answer=lambda _: world.sql("SELECT move FROM entries"))
    assert write_together(world.site, [job]) == [[("eat",)]]


def test_a_column_that_one_game_changes_is_left_alone_in_another(world):
    one, other = world.new_game(), world.new_game()

    def new_key(changes):
        changes.players["A"].link_key = "new"

    def revoked_meanwhile(changes):
        changes.players["A"].missed = 1
        seats.revoke_links(changes.tx, changes.players["A"].person_id)
        return changes.players["A"].link_key

    _, old = write_together(world.site, [Job(one.id, new_key), Job(other.id, revoked_meanwhile)])
    assert world.sql("SELECT 1 FROM seats WHERE link_key = :old", old=old) == []


def test_any_text_survives_in_the_facts_of_notices(world):
    game, odd = world.new_game(), 'a\0"\\\ud800é'
    job = Job(game.id, lambda changes: changes.tell_all(game_mails.news, odd=odd))
    write_together(world.site, [job])
    with world.site.database.read() as tx:
        assert outbox.facts_told(tx, game.id, "news") == [{"odd": odd}] * 4


class Gate:
    """A handler whose first batch lasts until the gate is opened."""

    def __init__(self):
        self.reached, self.opened, self.batches = Event(), Event(), []

    def __call__(self, items):
        self.batches.append(items)
        if items == ["first"]:
            self.reached.set()
            self.opened.wait(60)
        return items


def behind_a_gate(*items):
    queue = BatchQueue(gate := Gate())
    queue.submit("first")
    assert gate.reached.wait(60)
    return gate, [queue.submit(item) for item in items]


def test_all_that_waits_is_in_the_next_batch(monkeypatch):
    monkeypatch.setattr(batches, "STALLED_SECONDS", 60)
    gate, futures = behind_a_gate("a", "b")
    gate.opened.set()
    assert [each.result(60) for each in futures] == ["a", "b"]
    assert gate.batches == [["first"], ["a", "b"]]


def test_a_stalled_batch_holds_up_no_other(monkeypatch):
    monkeypatch.setattr(batches, "STALLED_SECONDS", 0.01)
    gate, [future] = behind_a_gate("a")
    assert future.result(30) == "a"
    gate.opened.set()


def test_what_has_waited_too_long_is_not_begun(monkeypatch):
    monkeypatch.setattr(batches, "_LATEST_START_SECONDS", -1)
    with pytest.raises(Busy):
        result_of(BatchQueue(gate := Gate()).submit("a"))
    assert gate.batches == []


def test_nobody_waits_for_ever_for_a_batch(monkeypatch):
    monkeypatch.setattr(batches, "LONGEST_WAIT_SECONDS", 0)
    with pytest.raises(Busy, match="taking too long"):
        result_of(Future())
