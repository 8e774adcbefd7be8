"""Measures that run on this checkout and on the last release alike.

This is a script, run with either on the path. It reads a measure's name from each line of its
input, and prints its next sample. It may only import what both have.
"""

import sys
import tempfile
import time
from datetime import timedelta
from functools import cache
from itertools import count
from pathlib import Path

from tests.parts.postgres import Cluster
from tests.trials.benchmark import scripts, stock
from tests.trials.benchmark.rig import rigged

GAMES_DUE, TURNS_OLD = 10_000, 15


def cpu_seconds(rig):
    """Of all the server's threads, also those that have ended."""
    return time.clock_gettime(~rig.server.pid << 3 | 2)  # As clock_getcpuclockid(3) makes it.


def _cpu_for(rig, line, sent):
    began = cpu_seconds(rig)
    line.seconds_for(sent)
    while rig.world.sql("SELECT 1 FROM outbox WHERE due_at IS NOT NULL LIMIT 1"):
        time.sleep(0.005)
    return cpu_seconds(rig) - began


def moves(rig):
    """Each move of whole games, with the mail that it causes."""
    for seed in count():
        line, (_table, requests) = rig.line(), scripts.new_game(rig.world, "evolution", seed)
        rig.wait_for_mail()
        for sent in requests:
            yield _cpu_for(rig, line, sent)


def pages(rig, name):
    """The page of the player on turn, before each move of whole games."""
    for seed in count():
        table, requests = scripts.new_game(rig.world, name, seed)
        visits = {seat: rig.page_request(f"/games/{table.id}", seat) for seat in scripts.SEATS}
        line = rig.line()
        rig.wait_for_mail()
        for (seat, _move), sent in zip(scripts.script(name, seed)[1], requests, strict=True):
            yield _cpu_for(rig, line, visits[seat])
            _cpu_for(rig, line, sent)


def deadline(rig):
    """From a deadline that many games share, none of them cached, until the last has it."""
    at = rig.world.clock() + timedelta(days=1)
    rig.world.signed_in()
    table = rig.world.new_game(deadline=at.isoformat())
    table.pass_turns(TURNS_OLD)
    rig.wait_for_mail()
    stock.copy_game(rig.world, table.id, GAMES_DUE - 1, "due")
    now = rig.world.clock()
    rig.world.sql("UPDATE games SET deadline = :now, due_at = :now WHERE deadline > :now", now=now)

    def left():
        return rig.world.sql("SELECT count(*) FROM games WHERE due_at <= :now", now=now)[0][0]

    while left() == GAMES_DUE:  # The wait for the next sweep does not count.
        time.sleep(0.05)
    began = time.perf_counter()
    while left():
        time.sleep(0.2)
    seconds = time.perf_counter() - began
    rig.server.kill()  # Or its mails would slow down whoever is measured next.
    yield seconds


if __name__ == "__main__":
    with (
        Cluster(durable=True) as cluster,
        tempfile.TemporaryDirectory() as folder,
        rigged(cluster, Path(folder)) as rig,
    ):
        samples = cache(lambda name, *arguments: globals()[name](rig, *arguments))
        for asked in sys.stdin:
            print(next(samples(*asked.split())), flush=True)
