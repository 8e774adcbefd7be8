"""What streams cost, and how soon one tells of a turn that another process has begun."""

import os
import socket
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median

from app.streams.watcher import MOST_FOR_ONE
from tests.api.streams import listening_to, next_of
from tests.parts.pgbouncer import pooling
from tests.parts.ports import LOOPBACK
from tests.parts.server import Server
from tests.trials.benchmark import wire
from tests.world import address

IDLE = 490
TURNS = 100
QUIET_SECONDS = 30


def streams(rig, folder, **_):
    """The streams are on a second server, behind PgBouncer. The moves go to the first."""
    world, url = rig.world, rig.server.environment["TURNPOST_DATABASE_URL"]
    with ExitStack() as stack:
        server = stack.enter_context(Server(folder, database_url=stack.enter_context(pooling(url))))
        server.wait_until_up()
        without = _cpu_share(server), _status(server, "VmRSS")
        for number in range(IDLE):
            line = stack.enter_context(socket.create_connection((LOOPBACK, server.port)))
            headers = world.auth(f"idle{number // MOST_FOR_ONE}@example.org")
            line.sendall(wire.request("/api/v1/events", **headers))
            assert line.recv(4096).startswith(b"HTTP/1.1 200")
        cpu, megabytes = _cpu_share(server), (_status(server, "VmRSS") - without[1]) / 1024
        yield f"CPU with {IDLE} idle streams", f"{cpu:.1%}, against {without[0]:.1%}", "", None
        yield "Memory that they take", f"{megabytes:.0f} MB", "", None
        yield "Threads of that process", str(_status(server, "Threads")), "", None

        events = stack.enter_context(listening_to(server.url, world.auth(address("B"))))
        game, chance, delays = world.new_game("dam", "AB"), Random(1), []
        next(events)
        while len(delays) < TURNS:
            state = game.state()
            if not (seat := state["to_move"]):
                game = world.new_game("dam", "AB")
                continue
            time.sleep(chance.random() / 5)  # Or each move would come just after a look.
            body, began = {"version": state["version"], "moves": ["auto"]}, time.perf_counter()
            headers = world.auth(address(seat))
            after = rig.server.http.post(f"{game.path}/moves", json=body, headers=headers).json()
            if after["to_move"] == "B":
                assert next_of(events, "turn").game == game.id
                delays.append(time.perf_counter() - began)
    figure = f"{1000 * median(delays):.0f} ms, slowest of {TURNS}: {1000 * max(delays):.0f} ms"
    yield "From sending a move to the next player's event", figure, "under 1 s", max(delays) < 1


def _status(server, name):
    lines = Path(f"/proc/{server.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(f"{name}:"))


def _cpu_share(server):
    def seconds():
        fields = Path(f"/proc/{server.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    before = seconds()
    time.sleep(QUIET_SECONDS)
    return (seconds() - before) / QUIET_SECONDS
