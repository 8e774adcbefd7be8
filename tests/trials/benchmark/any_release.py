"""Measures that run on this checkout and on the last release alike.

This is a script, run with either on the path. It reads a measure's name from each line of its
input, and prints the seconds. It may only import what both have.
"""

import statistics
import sys
import tempfile
import time
from datetime import timedelta
from itertools import count
from pathlib import Path

from tests.parts.postgres import Cluster
from tests.trials.benchmark import scripts, stock
from tests.trials.benchmark.rig import rigged

GAMES_DUE, TURNS_OLD = 10_000, 15
_seeds = count()


def cpu_seconds(rig):
    """Of all the server's threads, also those that have ended."""
    return time.clock_gettime(~rig.server.pid << 3 | 2)  # As clock_getcpuclockid(3) makes it.


def moves(rig, average):
    """A whole game, one move at a time. The median move causes no mail; the mean has its share."""
    line, seconds = rig.line(), []
    for sent in scripts.new_game(rig.world, "evolution", next(_seeds))[1]:
        rig.wait_for_mail()
        began = cpu_seconds(rig)
        line.seconds_for(sent)
        rig.wait_for_mail()
        seconds.append(cpu_seconds(rig) - began)
    return getattr(statistics, average)(seconds)


def page(rig, name):
    """The mean for the page of the player on turn, before each move of a whole game."""
    line, seed, seconds = rig.line(), next(_seeds), 0
    table, requests = scripts.new_game(rig.world, name, seed)
    visits = {seat: rig.page_request(f"/games/{table.id}", seat) for seat in scripts.SEATS}
    for (seat, _move), sent in zip(scripts.script(name, seed)[1], requests, strict=True):
        rig.wait_for_mail()
        began = cpu_seconds(rig)
        line.seconds_for(visits[seat])
        seconds += cpu_seconds(rig) - began
        line.seconds_for(sent)
    return seconds / len(requests)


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
    return seconds


if __name__ == "__main__":
    with (
        Cluster(durable=True) as cluster,
        tempfile.TemporaryDirectory() as folder,
        rigged(cluster, Path(folder)) as rig,
    ):
        for name, *arguments in map(str.split, sys.stdin):
            print(globals()[name](rig, *arguments), flush=True)
