"""Moves a second, against boardgame.io on the same Postgres."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from tests.parts.ports import free_port, listens
from tests.trials.benchmark import wire

GAMES, MOVES, RUNS = 32, 100, 5


def queues(rig):
    """For each client its moves, which go on in another game when the first is over."""

    def moves():
        sent = []
        while len(sent) < MOVES:
            sent += rig.new_game("evolution")[1]
        return sent[:MOVES]

    return [moves() for _client in range(GAMES)]


@contextmanager
def _peer(cluster, folder):
    """Install and start boardgame.io. Yields a function that measures its moves a second."""
    home = shutil.copytree(Path(__file__).with_name("peer"), folder / "peer", dirs_exist_ok=True)
    subprocess.run(["npm", "install", "--silent", "--ignore-scripts"], cwd=home, check=True)
    port, production = free_port(), os.environ | {"NODE_ENV": "production"}

    def rate():
        command = ["node", "load.js", *map(str, (port, GAMES, MOVES))]
        return float(subprocess.check_output(command, cwd=home, timeout=300))

    with (
        cluster.database() as url,
        subprocess.Popen(
            ["node", "server.js", str(port), url],
            cwd=home,
            env=production,
            stdout=subprocess.DEVNULL,
        ) as server,
    ):
        try:
            while server.poll() is None and not listens(port):
                time.sleep(0.1)
            yield rate
        finally:
            server.kill()


def throughput(rig, cluster, folder):
    """Each takes turns with the other, after one run to warm up."""
    runs = []
    with ExitStack() as stack:
        peer_rate = stack.enter_context(_peer(cluster, folder)) if shutil.which("npm") else None
        for _run in range(1 + RUNS):
            waiting = queues(rig)
            rig.wait_for_mail()
            began = time.perf_counter()
            ours = wire.rate(rig.server.port, waiting)
            rig.wait_for_mail()
            with_mail = GAMES * MOVES / (time.perf_counter() - began)
            runs.append((ours, with_mail, peer_rate() if peer_rate else 0))
    ours, with_mail, theirs = map(median, zip(*runs[1:], strict=True))
    what = f"Moves a second, {GAMES} games at once"
    if not theirs:
        yield what, f"{ours:.0f} (no Node, so no boardgame.io)", "", None
        return
    for row, rate, least in ((what, ours, 1.5), ("Until the last mail is out", with_mail, None)):
        figure = f"{rate / theirs:.2f}× boardgame.io ({rate:.0f} against {theirs:.0f})"
        yield row, figure, f"at least {least}×" if least else "", least and rate / theirs >= least
