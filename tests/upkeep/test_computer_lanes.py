import os
import threading
from contextlib import closing, contextmanager

import pytest

from app.computer import process
from app.computer.process import ComputerProcesses
from app.computer.thinking import MoveRequest, NoAnswer
from app.service.starting.creation import create_practice_game
from app.service.starting.new_games import Guest
from app.service.table import computer_lanes
from app.service.table.computer_lanes import ComputerLanes
from app.service.table.computer_turns import lease_turn
from app.store.computer_queue import Lane
from app.store.tables import games
from tests.world import Table, address

PATIENCE = 30


def computer_first(world, level, game="dam"):
    return world.new_game(game, players=[Guest(computer=level), Guest("Bert", address("B"))])


def person_first(world, level, game="dam"):
    table = world.new_game(game, players=[Guest("An", address("A")), Guest(computer=level)])
    table.play("A", "auto")
    return table


@contextmanager
def hanging_in_evolution(world):
    """Play in lanes. Yields a function that waits until the computer is asked about Dam."""
    freed, asked = threading.Event(), threading.Event()

    def think(request):
        asked.set() if request.game == "dam" else freed.wait()
        return ["auto"]

    playing = threading.Thread(target=ComputerLanes(world.site, think).play)
    playing.start()
    try:
        yield lambda: asked.wait(PATIENCE)
    finally:
        freed.set()
        playing.join()


def test_each_turn_has_its_lane(world):
    practice = create_practice_game(world.site, world.person(address("A")), "dam", "easy", "en")
    if (table := Table(world, practice.game.id)).state("A")["to_move"] == "A":
        table.play("A", "auto")
    lanes = {table.id: Lane.WATCHED_EASY, person_first(world, "strong").id: Lane.STRONG}
    world.pass_time(minutes=3)
    away, slow = world.new_game(seats="AB"), computer_first(world, "easy")
    away.decide("A", "away")
    lanes |= {away.id: Lane.WATCHED_EASY, slow.id: Lane.SLOW}
    lanes[computer_first(world, "easy").id] = Lane.EASY
    lanes[person_first(world, "strong").id] = Lane.WATCHED_STRONG
    assert dict(iter(lambda: lease_turn(world.site, slow=[slow.id]), None)) == lanes


@pytest.mark.parametrize(("start", "level"), [(computer_first, "easy"), (person_first, "strong")])
def test_a_cheap_or_watched_turn_passes_a_queue_of_strong_ones(small_world, start, level):
    queue = [computer_first(small_world, "strong", "evolution") for _ in range(4)]
    small_world.pass_time(seconds=1)
    start(small_world, level)
    with hanging_in_evolution(small_world) as dam_is_played:
        assert dam_is_played()
    assert [game.state()["to_move"] for game in queue] == ["B"] * 4


def test_the_newest_turn_is_found_behind_a_long_queue(small_world):
    first = computer_first(small_world, "strong")
    with small_world.site.database.write() as tx:
        row = tx.execute(games.select().where(games.c.id == first.id)).mappings().one()
        tx.execute(games.insert(), [{**row, "id": str(number)} for number in range(200)])
    small_world.pass_time(seconds=1)
    last = computer_first(small_world, "easy")
    assert lease_turn(small_world.site, [Lane.EASY]) == (last.id, Lane.EASY)


def test_a_turn_that_hangs_is_overtaken(small_world, monkeypatch):
    monkeypatch.setattr(computer_lanes, "_OVERTAKEN_SECONDS", 0.02)
    computer_first(small_world, "easy", "evolution")
    small_world.pass_time(seconds=1)
    computer_first(small_world, "easy")
    with hanging_in_evolution(small_world) as dam_is_played:
        assert dam_is_played()


def test_games_that_were_slow_leave_the_lane_to_others(small_world, monkeypatch):
    monkeypatch.setattr(computer_lanes, "_SLOW_SECONDS", 0)
    hangs, freed, asked = threading.Event(), threading.Event(), threading.Event()

    def think(request):
        asked.set() if request.game == "dam" else hangs.is_set() and freed.wait()
        return ["auto"]

    lanes = ComputerLanes(small_world.site, think)
    slow = [person_first(small_world, "easy", "evolution") for _ in range(3)]
    lanes.play()
    hangs.set()
    for game in slow:
        game.play("A", "auto")
    small_world.pass_time(seconds=1)
    person_first(small_world, "easy")
    playing = threading.Thread(target=lanes.play)
    playing.start()
    was_asked = asked.wait(PATIENCE)
    freed.set()
    playing.join()
    assert was_asked


class Arriving:
    """A view that makes a call in the process where it arrives."""

    def __init__(self, call, *arguments):
        self.reduced = call, arguments

    def __reduce__(self):
        return self.reduced


def test_a_worker_that_hangs_or_dies_is_replaced(monkeypatch):
    def failure(view):
        with pytest.raises(NoAnswer) as raised:
            processes.think(MoveRequest("dam", 1, "easy", view, None))
        return str(raised.value)

    with closing(ComputerProcesses()) as processes:
        with monkeypatch.context() as patch:
            patch.setattr(process, "_LONGEST_THOUGHT_SECONDS", 0.01)
            assert failure(Arriving(sum, range(10**18))) == "no move in 0.01 s"
        assert failure("a hidden card") == "AttributeError"
        assert failure(Arriving(os._exit, 1)) == "the end of its process"
